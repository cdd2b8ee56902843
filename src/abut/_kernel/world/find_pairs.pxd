from libc.stdint cimport int64_t, uint64_t

from abut._kernel.base.buffer cimport Buffer
from abut._kernel.base.simd cimport FloatBox, WideNode
from abut._kernel.base.threads cimport part_start
from abut._kernel.broadphase.body_store cimport BodyStore
from abut._kernel.broadphase.tree_walk cimport TreeWalk
from abut._kernel.broadphase.wide_node cimport Bvh, lane_box
from abut._kernel.overlap.early_out cimport MAX_PAIR_TESTS, PairTest
from abut._kernel.shape.body cimport Body
from abut._kernel.world.layer_summary cimport LayerSummary
from abut._kernel.world.pair_rule cimport LayerSets, PairRule

cdef enum:
    MAX_PAIRS = 1 << 25
    # The candidates that layers may rule out, for each body and each candidate that they keep, before it is a waste.
    WASTED_PER_BODY = 8

cdef struct Candidate:
    Body* a
    Body* b

cdef struct PairFinder:
    # One thread's part of a search.
    int part
    int parts
    Buffer keys
    PairRule rule
    LayerSummary* summary  # or NULL
    int64_t patience  # how many more candidates it may waste; once it is negative, the finder gives up
    int slot_bits
    int waiting
    # Candidates wait in a queue, so that they are fetched from memory, and tested, side by side.
    Candidate[MAX_PAIR_TESTS] queue
    PairTest[MAX_PAIR_TESTS] tests
    uint64_t[MAX_PAIR_TESTS] untested_keys  # of the tests, without their kinds

cdef struct PairSearch:
    BodyStore* store
    PairRule rule
    LayerSummary* summary
    PairFinder* finders
    int parts

cdef struct Leaf:
    FloatBox box
    WideNode* lanes
    Body** bodies
    WideNode* level_above
    int number

cdef struct Share:
    int start
    int count


cdef inline Share share_of_finder(PairFinder* finder, int items) noexcept nogil:
    cdef int start = <int>part_start(items, finder.part, finder.parts)
    return Share(start, <int>part_start(items, finder.part + 1, finder.parts) - start)

cdef inline Leaf leaf_of(Bvh* tree, int leaf) noexcept nogil:
    """The tree must have two levels or more."""
    return Leaf(lane_box(tree.levels[1], leaf), &tree.levels[0][leaf], &tree.items[8 * leaf], tree.levels[1], leaf)

cdef void find_pairs(BodyStore* store, PairRule rule, Buffer* keys) noexcept nogil

cdef bint was_wasteful(PairSearch* search) noexcept nogil
cdef void search_again_by_layers(PairSearch* search) noexcept nogil
cdef void gather_keys(PairSearch* search, Buffer* keys) noexcept nogil
cdef void find_part(void* context, int part, int parts) noexcept nogil
cdef void pair_within(PairFinder* finder, Bvh* tree) noexcept nogil
cdef void pair_by_leaves(PairFinder* finder, Bvh* smaller, Bvh* larger) noexcept nogil
cdef void pair_by_bodies(PairFinder* finder, Bvh* smaller, Bvh* larger) noexcept nogil
cdef bint may_meet_under(PairFinder* finder, LayerSets own, Bvh* tree, int level, int lane) noexcept nogil
cdef void pair_in_leaf(PairFinder* finder, Bvh* tree, int leaf) noexcept nogil
cdef void pair_leaf(PairFinder* finder, Bvh* tree, int leaf, TreeWalk walk) noexcept nogil
cdef void pair_leaves(PairFinder* finder, Leaf leaf, Leaf other) noexcept nogil
cdef unsigned lanes_that_miss(Leaf leaf, Leaf other, unsigned near) noexcept nogil
cdef void enqueue_all(PairFinder* finder, Body** bodies, Body** others, uint64_t met) noexcept nogil
cdef void enqueue(PairFinder* finder, Body* a, Body* b) noexcept nogil
cdef void test_queue(PairFinder* finder) noexcept nogil
cdef bint has_stopped(PairFinder* finder) noexcept nogil

from libc.stdint cimport uint64_t

from abut._kernel.base.buffer cimport Buffer
from abut._kernel.broadphase.body_store cimport BodyStore
from abut._kernel.broadphase.wide_node cimport Bvh
from abut._kernel.overlap.early_out cimport MAX_PAIR_TESTS, PairTest
from abut._kernel.shape.body cimport Body
from abut._kernel.world.pair_rule cimport PairRule

cdef enum:
    MAX_PAIRS = 1 << 25

cdef struct Candidate:
    Body* a
    Body* b

cdef struct PairFinder:
    Buffer keys
    PairRule rule
    int slot_bits
    int waiting
    # Candidates wait in a queue, so that they are fetched from memory, and tested, side by side.
    Candidate[MAX_PAIR_TESTS] queue
    PairTest[MAX_PAIR_TESTS] tests
    uint64_t[MAX_PAIR_TESTS] untested_keys  # of the tests, without their kinds

cdef struct PairSearch:
    BodyStore* store
    PairRule rule
    PairFinder* finders

cdef void find_pairs(BodyStore* store, PairRule rule, Buffer* keys) noexcept nogil

cdef void find_part(void* context, int part, int parts) noexcept nogil
cdef void pair_within(PairFinder* finder, Bvh* tree, int part, int parts) noexcept nogil
cdef void pair_in_leaf(PairFinder* finder, Bvh* tree, int leaf) noexcept nogil
cdef void pair_by_leaves(PairFinder* finder, Bvh* a, Bvh* b, int part, int parts) noexcept nogil
cdef void pair_leaves(PairFinder* finder, Bvh* tree, int leaf, Bvh* other_tree, int other) noexcept nogil
cdef void pair_across(PairFinder* finder, Bvh* a, Bvh* b, int part, int parts) noexcept nogil
cdef void enqueue(PairFinder* finder, Body* a, Body* b) noexcept nogil
cdef void test_queue(PairFinder* finder) noexcept nogil
cdef bint has_stopped(PairFinder* finder) noexcept nogil

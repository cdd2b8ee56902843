from abut._kernel.base.buffer cimport Buffer
from abut._kernel.base.threads cimport part_start
from abut._kernel.broadphase.body_store cimport BodyStore
from abut._kernel.broadphase.tree_walk cimport TreeWalk
from abut._kernel.broadphase.wide_node cimport Bvh
from abut._kernel.world.layer_summary cimport LayerSummary
from abut._kernel.world.pair_finder cimport PairFinder
from abut._kernel.world.pair_rule cimport LayerSets, PairRule

cdef enum:
    MAX_PAIRS = 1 << 25
    BRANCH_BOXES = 2  # the level whose lanes bound the branches

cdef struct PairSearch:
    BodyStore* store
    PairRule rule
    LayerSummary* summary
    PairFinder* finders
    int parts

cdef struct Share:
    int start
    int stop


cdef inline Share share_of_finder(PairFinder* finder, int items) noexcept nogil:
    return Share(<int>part_start(items, finder.part, finder.parts), <int>part_start(items, finder.part + 1, finder.parts))

cdef void find_pairs(BodyStore* store, PairRule rule, Buffer* keys) noexcept nogil

cdef bint was_wasteful(PairSearch* search) noexcept nogil
cdef void search_again_by_layers(PairSearch* search) noexcept nogil
cdef void gather_keys(PairSearch* search, Buffer* keys) noexcept nogil
cdef void find_part(void* context, int part, int parts) noexcept nogil
cdef void pair_by_branches(PairFinder* finder, Bvh* first, Bvh* second) noexcept nogil
cdef void pair_branch(PairFinder* finder, int branch, TreeWalk walk) noexcept nogil
cdef void pair_by_bodies(PairFinder* finder, Bvh* smaller, Bvh* larger) noexcept nogil
cdef bint may_meet_under(PairFinder* finder, LayerSets own, Bvh* tree, int level, int lane) noexcept nogil
cdef bint has_stopped(PairFinder* finder) noexcept nogil

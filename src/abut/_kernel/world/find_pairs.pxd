from abut._kernel.base.threads cimport part_start
from abut._kernel.store.body_store cimport BodyStore
from abut._kernel.world.pair_finder cimport PairFinder
from abut._kernel.world.pair_rule cimport PairRule

cdef enum:
    MAX_PAIRS = 1 << 25
    BRANCH_BOXES = 2  # the level whose lanes bound the branches

cdef struct PairSearch:
    BodyStore* store
    PairRule rule
    bint by_layers
    PairFinder* finders
    int parts

cdef struct Share:
    int start
    int stop


cdef inline Share share_of_finder(PairFinder* finder, int items) noexcept nogil:
    return Share(<int>part_start(items, finder.part, finder.parts), <int>part_start(items, finder.part + 1, finder.parts))

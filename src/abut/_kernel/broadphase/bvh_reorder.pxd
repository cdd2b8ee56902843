from abut._kernel.broadphase.body_store cimport MOVING, OVERFLOW_TREE, SECOND_TREE, BodyStore, Reordering, tree_of
from abut._kernel.broadphase.float_boxes cimport FloatBox
from abut._kernel.broadphase.wide_node cimport Bvh, Key
from abut._kernel.shape.body cimport Body

cdef enum:
    # The phases of a reordering.
    IDLE = 0
    GATHERING = 1
    SORTING = 2
    MIGRATING = 3

cdef enum:
    # Credit is counted in about a nanosecond's work. What each step costs for one body:
    GATHER_COST = 15
    SPLIT_COST = 4
    MIGRATE_COST = 130  # with the cost of searching two main trees meanwhile
    REBUILD_COST = 200  # all the steps, with a split for each halving
    # A body that comes to the overflow tree pays for rebuilding 8, so at most an eighth of them come before the end.
    ARRIVAL_CREDIT = 8 * REBUILD_COST
    QUERY_CREDIT = 7
    LEAST_CREDIT = 200000  # less than this is saved up, so that most calls do no such work at all
    LONGEST_SORTED_AT_ONCE = 512
    MOST_REBUILT_AT_ONCE = 24000  # bodies: it takes less work in all than a spread rebuild, and a few milliseconds


# `mobility` is MOVING or STATIC.

cdef inline Reordering* reordering_of(BodyStore* store, int mobility) noexcept nogil:
    return &store.reorderings[mobility != MOVING]

cdef inline int old_tag(BodyStore* store, int mobility) noexcept nogil:
    return mobility + reordering_of(store, mobility).main

cdef inline int new_tag(BodyStore* store, int mobility) noexcept nogil:
    return mobility + SECOND_TREE - reordering_of(store, mobility).main

cdef inline int count_indexed(BodyStore* store, int mobility) noexcept nogil:
    cdef int tag, count = 0
    for tag in range(mobility, mobility + OVERFLOW_TREE + 1):
        count += tree_of(store, tag).count - tree_of(store, tag).holes
    return count

cdef bint reorder(BodyStore* store, int mobility) noexcept nogil
cdef bint rebuild_overflow(BodyStore* store, int mobility) noexcept nogil
cdef bint move_to_overflow(BodyStore* store, int mobility, Body* body, FloatBox box) noexcept nogil

cdef bint rebuild_at_once(BodyStore* store, int mobility) noexcept nogil
cdef bint start_reordering(BodyStore* store, int mobility) noexcept nogil
cdef void end_reordering(Reordering* reordering) noexcept nogil
cdef void gather_lanes(Reordering* reordering, Bvh* tree, int start, int stop) noexcept nogil
cdef void gather_step(Reordering* reordering, Bvh* tree) noexcept nogil
cdef void sort_step(Reordering* reordering) noexcept nogil
cdef bint migrate_step(BodyStore* store, int mobility) noexcept nogil
cdef void prefetch_entries(BodyStore* store, Reordering* reordering, int index) noexcept nogil
cdef Body* body_of_key(BodyStore* store, Key* key) noexcept nogil
cdef void migrate_body(BodyStore* store, int mobility, Body* body, FloatBox bounds) noexcept nogil

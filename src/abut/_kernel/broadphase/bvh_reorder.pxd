from abut._kernel.store.body_store cimport MOVING, OVERFLOW_TREE, SECOND_TREE, BodyStore, Reordering, tree_of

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

"""Union-find over an array of parents. The root of a set is its lowest member, so no parent follows its child."""


cdef inline int find_set(int* parents, int member) noexcept nogil:
    """Halves the path as it goes, which keeps a series of calls to logarithmic time each."""
    while parents[member] != member:
        parents[member] = parents[parents[member]]
        member = parents[member]
    return member

cdef inline bint join_sets(int* parents, int first, int second) noexcept nogil:
    """False if they were in one set already."""
    first, second = find_set(parents, first), find_set(parents, second)
    parents[max(first, second)] = min(first, second)
    return first != second

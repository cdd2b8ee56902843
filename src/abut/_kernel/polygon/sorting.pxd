cdef enum:
    FIRST_RUN = 8  # items, sorted by insertion before any merge

cdef struct Keyed:
    double major
    double minor
    int index  # of whatever is being sorted


cdef inline bint sorts_before(Keyed* a, Keyed* b) noexcept nogil:
    return a.major < b.major or (a.major == b.major and a.minor < b.minor)

cdef inline bint same_keys(Keyed* a, Keyed* b) noexcept nogil:
    return a.major == b.major and a.minor == b.minor

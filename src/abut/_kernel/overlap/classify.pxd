cdef struct KindQuery:
    int kind
    int max_kind

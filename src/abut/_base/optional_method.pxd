cdef class OptionalMethod:
    cdef str _name
    cdef object _find

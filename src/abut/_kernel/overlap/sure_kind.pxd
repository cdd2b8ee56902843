from libc.stdint cimport int64_t


cdef enum:
    OUT_OF_STEPS = -2

cdef struct SureQuery:
    int kind
    int64_t steps_left

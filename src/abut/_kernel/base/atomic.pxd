"""The declarations of atomic.h, which documents them."""

cdef extern from "abut/_kernel/base/atomic.h" nogil:
    int shared_load(int* place)
    void shared_store(int* place, int value)
    bint shared_replace(int* place, int expected, int value)

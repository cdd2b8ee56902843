"""The declarations of frame_kinds.h, which documents them."""

from libc.stdint cimport int64_t

cdef extern from "abut/_kernel/overlap/frame_kinds.h" nogil:
    void frame_kinds(const void* firsts, const void* seconds, int count, double tolerance, int64_t* kinds)

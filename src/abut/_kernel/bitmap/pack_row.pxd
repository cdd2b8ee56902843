"""The declarations of pack_row.h, which documents them."""

from libc.stdint cimport uint8_t

cdef extern from "abut/_kernel/bitmap/pack_row.h" nogil:
    void pack_row(const uint8_t* values, Py_ssize_t stride, int count, int threshold, Py_ssize_t ahead, uint8_t* bits)

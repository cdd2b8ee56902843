"""The declarations of overlay.h, which documents them."""

from libc.stdint cimport uint8_t

cdef extern from "abut/_kernel/bitmap/overlay.h" nogil:
    ctypedef struct Overlay:
        const uint8_t* own
        const uint8_t* other
        Py_ssize_t own_stride
        Py_ssize_t other_stride
        int strips
        int rows
        int first
        int other_strips
        int shift

    bint overlay_overlaps(const Overlay* overlay)

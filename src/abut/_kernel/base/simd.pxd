"""The declarations of simd.h, which documents them."""

from libc.stdint cimport uint8_t, uint64_t

cdef extern from "abut/_kernel/base/simd.h" nogil:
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

    ctypedef struct FloatBox:
        float min_x
        float min_y
        float max_x
        float max_y

    ctypedef struct WideNode:
        float[8] min_x
        float[8] min_y
        float[8] max_x
        float[8] max_y

    const uint64_t EACH_BYTE
    int lowest_bit(uint64_t bits)
    int highest_bit(uint64_t bits)
    int count_bits(uint64_t bits)
    void prefetch(const void* address)
    void pack_row(const uint8_t* values, Py_ssize_t stride, int count, int threshold, Py_ssize_t ahead, uint8_t* bits)
    bint overlay_overlaps(const Overlay* overlay)
    unsigned overlapping_lanes(const WideNode* lanes, const FloatBox* box)

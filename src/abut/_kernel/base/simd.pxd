"""The declarations of simd.h, which documents them."""

from libc.stdint cimport uint64_t

cdef extern from "abut/_kernel/base/simd.h" nogil:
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
    unsigned overlapping_lanes(const WideNode* lanes, const FloatBox* box)

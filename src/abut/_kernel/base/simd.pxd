"""The declarations of simd.h, which documents them."""

from libc.stdint cimport uint8_t, uint64_t

cdef extern from "abut/_kernel/base/simd.h" nogil:
    const uint64_t EACH_BYTE
    int lowest_bit(uint64_t bits)
    int highest_bit(uint64_t bits)
    int count_bits(uint64_t bits)
    uint64_t spread_bits(uint8_t bits)
    void prefetch(const void* address)

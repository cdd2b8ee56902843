from libc.stdint cimport uint64_t

from abut._kernel.base.simd cimport highest_bit
from abut._kernel.store.body_store cimport BodyStore

cdef enum:
    KIND_BITS = 2
    MOST_DIGIT_BITS = 12

cdef struct RadixCounts:
    int[1 << MOST_DIGIT_BITS] starts


cdef inline int slot_bits_of(BodyStore* store) noexcept nogil:
    return highest_bit(store.used | 1) + 1

cdef inline uint64_t key_of_slots(int first, int second, int slot_bits) noexcept nogil:
    """The kind is yet to be added."""
    return (<uint64_t>first << slot_bits | <uint64_t>second) << KIND_BITS

cdef inline int first_slot(uint64_t key, int slot_bits) noexcept nogil:
    return <int>(key >> (slot_bits + KIND_BITS))

cdef inline int second_slot(uint64_t key, int slot_bits) noexcept nogil:
    return <int>((key >> KIND_BITS) & ((<uint64_t>1 << slot_bits) - 1))

cdef inline int key_kind(uint64_t key) noexcept nogil:
    return <int>(key & ((1 << KIND_BITS) - 1))

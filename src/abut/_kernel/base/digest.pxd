"""A 64-bit hash, built up a word at a time, that is the same on every machine. It finds accidents, not forgeries."""

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from abut._kernel.base.vec cimport Vec


cdef inline uint64_t with_word(uint64_t digest, uint64_t word) noexcept nogil:
    """One round of SplitMix64, which is one-to-one, so a change of any one word always shows."""
    digest = (digest ^ word) + <uint64_t>0x9E3779B97F4A7C15ULL
    digest = (digest ^ (digest >> 30)) * <uint64_t>0xBF58476D1CE4E5B9ULL
    digest = (digest ^ (digest >> 27)) * <uint64_t>0x94D049BB133111EBULL
    return digest ^ (digest >> 31)

cdef inline uint64_t digest_of(uint64_t word) noexcept nogil:
    return with_word(0, word)

cdef inline uint64_t with_number(uint64_t digest, double number) noexcept nogil:
    """Adding zero turns -0.0 into 0.0, which no caller can tell from it."""
    cdef uint64_t word = 0
    number += 0.0
    memcpy(&word, &number, sizeof(word))
    return with_word(digest, word)

cdef inline uint64_t with_vec(uint64_t digest, Vec vector) noexcept nogil:
    return with_number(with_number(digest, vector.x), vector.y)

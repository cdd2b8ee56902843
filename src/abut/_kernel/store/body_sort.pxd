"""Sorting up to a few hundred bodies by slot, several times faster than qsort does."""

from libc.string cimport memset

from abut._kernel.shape.body cimport Body

cdef enum:
    MOST_SORTED_BY_RADIX = 512


cdef inline void radix_sort_bodies(Body** bodies, Py_ssize_t count) noexcept nogil:
    """One stable pass for each byte, from the lowest up to the highest that any slot uses."""
    cdef Body* unsorted[MOST_SORTED_BY_RADIX]
    cdef int[256] run_ends  # of the bodies that have each value of the byte
    cdef int bits_in_use = 0, shift = 0, end, byte
    cdef Py_ssize_t index
    for index in range(count):
        bits_in_use |= bodies[index].slot
    while bits_in_use > 0:
        memset(run_ends, 0, sizeof(run_ends))
        for index in range(count):
            unsorted[index] = bodies[index]
            run_ends[(bodies[index].slot >> shift) & 255] += 1
        end = 0
        for byte in range(256):
            end += run_ends[byte]
            run_ends[byte] = end
        for index in range(count - 1, -1, -1):
            byte = (unsorted[index].slot >> shift) & 255
            run_ends[byte] -= 1
            bodies[run_ends[byte]] = unsorted[index]
        bits_in_use >>= 8
        shift += 8

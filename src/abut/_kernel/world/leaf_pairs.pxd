from libc.stdint cimport uint64_t


cdef enum:
    LEAST_WORTH_CULLING = 5  # candidates from two leaves


cdef inline uint64_t later_lanes() noexcept nogil:
    """In a node that is paired with itself, the bits of the pairs whose second lane follows the first."""
    return 0x0080C0E0F0F8FCFEULL

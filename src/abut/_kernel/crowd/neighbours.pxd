from libc.stdint cimport uint32_t

from abut._kernel.base.buffer cimport Buffer
from abut._kernel.base.vec cimport Vec
from abut._kernel.crowd.members cimport MemberPair, Members

cdef enum:
    GRID_LEVELS = 24  # members under 2^-23 of the largest one's size all share the finest
    LEAST_BUCKETS = 64
    BUCKETS_PER_MEMBER = 2

cdef struct GridEntry:
    Vec center
    Vec half  # of its box, with the margin
    int member
    int slot  # of its body
    bint is_round
    int level  # 0 is the coarsest
    uint32_t bucket

cdef struct Neighbours:
    # The pairs found: those of two circles, and all others.
    Buffer round_pairs
    Buffer shaped_pairs
    # The grid.
    Members* members
    GridEntry* unsorted
    GridEntry* entries  # by bucket
    int* near  # the places of the entries that meet the latest
    int near_count
    int* bucket_starts  # and after the last, the number of entries
    uint32_t bucket_mask
    uint32_t row_stride
    uint32_t levels_in_use  # a bit for each
    double[GRID_LEVELS] cells_per_unit


cdef inline MemberPair* pairs_in(Buffer* pairs) noexcept nogil:
    return <MemberPair*>pairs.items

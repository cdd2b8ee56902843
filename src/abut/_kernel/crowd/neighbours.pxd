from libc.stdint cimport uint32_t

from abut._kernel.base.arena cimport Arena
from abut._kernel.base.buffer cimport Buffer
from abut._kernel.base.vec cimport Vec
from abut._kernel.crowd.members cimport MemberPair, Members
from abut._kernel.shape.body cimport Body

cdef enum:
    GRID_LEVELS = 24  # members under 2^-23 of the largest one's size all share the finest
    LEAST_BUCKETS = 64
    BUCKETS_PER_MEMBER = 2

cdef struct GridEntry:
    Vec center
    Vec half  # of its box, with the margin
    int member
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
    int* bucket_starts  # and after the last, the number of entries
    uint32_t bucket_mask
    uint32_t row_stride
    uint32_t levels_in_use  # a bit for each
    double[GRID_LEVELS] cells_per_unit


cdef inline MemberPair* pairs_in(Buffer* pairs) noexcept nogil:
    return <MemberPair*>pairs.items

cdef void neighbours_open(Neighbours* grid, Members* members, Arena* arena) noexcept nogil
cdef void neighbours_close(Neighbours* grid) noexcept nogil
cdef int find_neighbours(Neighbours* grid, double margin_share) noexcept nogil

cdef void fill_grid(Neighbours* grid, double margin_share) noexcept nogil
cdef void sort_by_bucket(Neighbours* grid) noexcept nogil
cdef uint32_t bucket_of(Neighbours* grid, Vec point, int level) noexcept nogil
cdef uint32_t cell_of(double coordinate) noexcept nogil
cdef void search_around(Neighbours* grid, int place) noexcept nogil
cdef void search_buckets(Neighbours* grid, GridEntry* entry, int level, uint32_t first, uint32_t count) noexcept nogil
cdef void search_entries(Neighbours* grid, GridEntry* entry, int level, int start, int end) noexcept nogil
cdef void add_pair(Neighbours* grid, GridEntry* first, GridEntry* second) noexcept nogil
cdef bint may_be_neighbours(Body* a, Body* b) noexcept nogil

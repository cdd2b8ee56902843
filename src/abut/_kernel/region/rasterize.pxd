from libc.stdint cimport uint64_t

from abut._kernel.base.simd cimport EACH_BYTE
from abut._kernel.base.vec cimport Vec
from abut._kernel.shape.piece cimport Piece

cdef enum:
    BATCH_BLOCKS = 16  # the rows of blocks that are scanned before any is painted
    BATCH_ROWS = 128

cdef struct Scan:
    # One convex piece of a brush, over a mask. Places are in world units, along the mask's rows and down its columns.
    Piece* brush
    Vec corner  # of the mask's frame, in the world
    Vec across  # the world direction of the mask's rows
    Vec down
    Vec pixel  # its size
    int width
    int top  # the rows that the piece may cover
    int bottom

cdef struct Crossings:
    # How far along each row of a batch it enters the piece and leaves it.
    int top
    int bottom
    double[BATCH_ROWS] enter
    double[BATCH_ROWS] leave

cdef struct Spans:
    # What the piece covers of each row in a batch. A row that it misses ends before it starts.
    int[BATCH_ROWS] left
    int[BATCH_ROWS] right

cdef struct BandReach:
    # Of eight rows: the columns that any covers, and those that all cover.
    int any_left
    int any_right
    int all_left
    int all_right

cdef struct BandReaches:
    BandReach[BATCH_BLOCKS] items


cdef inline double place_among_centers(double coordinate, double size) noexcept nogil:
    """From 0 to the size, and whole at a pixel's centre. NaN gives 0."""
    cdef double place = coordinate - 0.5
    place = place if place > 0 else 0.0
    return place if place < size else size

cdef inline int rounded_up(double place) noexcept nogil:
    """Of a number that is not negative. Unlike `ceil`, it needs no call to libm on any processor."""
    cdef double whole = <int>place
    return <int>(whole + (1.0 if whole < place else 0.0))

cdef inline uint64_t bits_before(int* ends, int x) noexcept nogil:
    """Of the block that starts at column x: the bits that lie before a given column in each of its rows."""
    cdef uint64_t word = 0, one = 1
    cdef int y
    for y in range(8):
        word += (one << 8 * y) << min(max(ends[y] - x, 0), 8)
    return word - EACH_BYTE

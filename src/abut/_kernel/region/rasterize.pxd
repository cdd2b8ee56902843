from libc.stdint cimport uint64_t

from abut._kernel.base.buffer cimport Buffer
from abut._kernel.base.vec cimport Vec, clamped
from abut._kernel.bitmap.layout cimport Bitmap, PixelRect
from abut._kernel.midphase.traversal cimport Traversal
from abut._kernel.region.edits cimport Edit
from abut._kernel.shape.piece cimport Piece, PiecePair
from abut._kernel.shape.posed_shape cimport Pose, PosedShape

cdef enum:
    BATCH_BLOCKS = 16  # the rows of blocks that are scanned before any is painted
    BATCH_ROWS = 128

cdef struct Scan:
    # One convex piece of a brush, over a mask.
    Pose pose  # the mask's
    Piece* brush
    Vec across  # the world direction of the mask's rows
    int width
    int top  # the rows that the piece may cover
    int bottom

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


cdef inline int centers_before(double coordinate, int size) noexcept nogil:
    """How many of a row's or column's pixel centres lie before a coordinate. It rounds up without a call to libm."""
    cdef double place = clamped(coordinate - 0.5, 0, size), nearest = <int>place
    return <int>(nearest + (1.0 if nearest < place else 0.0))

cdef inline uint64_t span_word(int* left, int* right, int x) noexcept nogil:
    """The bits of the block that starts at column x, given its eight spans."""
    cdef uint64_t word = 0
    cdef int y
    for y in range(8):
        word |= <uint64_t>((255 << min(max(left[y] - x, 0), 8)) & (255 >> min(max(x + 8 - right[y], 0), 8))) << (8 * y)
    return word

cdef bint paint_brush(PosedShape* mask, PosedShape* brush, bint solid, PixelRect* changed) noexcept nogil

cdef Scan start_scan(PosedShape* mask, Piece* brush) noexcept nogil
cdef void scan_rows(Scan* scan, int top, int count, int* left, int* right) noexcept nogil
cdef void scan_disc(Scan* scan, int top, int count, int* left, int* right) noexcept nogil
cdef void paint_convex(Edit* edit, PosedShape* mask, PosedShape* brush) noexcept nogil
cdef void paint_spans(Edit* edit, Spans* spans, int first_row, int rows) noexcept nogil
cdef BandReach band_reach(int* left, int* right) noexcept nogil
cdef bint paint_pieces(Edit* edit, PosedShape* mask, PosedShape* brush) noexcept nogil
cdef bint visit_runs(Traversal* traversal, PiecePair* pair) noexcept nogil

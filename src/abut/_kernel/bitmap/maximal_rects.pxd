from libc.stdint cimport int16_t, uint8_t, uint64_t

from abut._kernel.base.simd cimport highest_bit, lowest_bit
from abut._kernel.bitmap.cover_layout cimport BOTTOM, LEFT, MAX_TILE_RECTS, RIGHT, TILE_SIDE, TOP, TileRect, TileRects

cdef enum:
    BANDS = 16  # of eight rows, in a tile
    STRIPS = 16  # of eight columns

cdef struct TileStrips:
    uint8_t[STRIPS * TILE_SIDE] rows  # all those of one strip, and then of the next

cdef struct Row:
    # The pixels of one row of a tile, the leftmost in the lowest bit.
    uint64_t low
    uint64_t high

cdef struct RectFinder:
    Row[TILE_SIDE + 2] padded_rows  # with a clear row above and below
    Row[BANDS] bands  # the pixels that are solid in all of eight rows
    Row[TILE_SIDE] ground  # those that are solid from a row right down to the bottom
    TileRects* found
    # The rectangles found so far, chained by their left sides, the latest first. -1 ends a chain.
    int16_t[TILE_SIDE] latest
    int16_t[MAX_TILE_RECTS] earlier


cdef inline Row row_at(RectFinder* finder, int y) noexcept nogil:
    return finder.padded_rows[y + 1]

cdef inline Row in_both(Row a, Row b) noexcept nogil:
    return Row(a.low & b.low, a.high & b.high)

cdef inline Row without(Row a, Row b) noexcept nogil:
    return Row(a.low & ~b.low, a.high & ~b.high)

cdef inline bint is_clear(Row row) noexcept nogil:
    return (row.low | row.high) == 0

cdef inline bint are_equal(Row a, Row b) noexcept nogil:
    return is_clear(Row(a.low ^ b.low, a.high ^ b.high))

cdef inline bint holds(Row row, Row run) noexcept nogil:
    return is_clear(without(run, row))

cdef inline Row links_of(Row row) noexcept nogil:
    """The solid pixels whose right neighbours are solid too."""
    return in_both(row, Row(row.low >> 1 | row.high << 63, row.high >> 1))

cdef inline Row first_run(Row row) noexcept nogil:
    """Adding its lowest bit to a row carries through its first run, and clears just that."""
    cdef uint64_t low = row.low + (row.low & (~row.low + 1))
    cdef uint64_t carry = <uint64_t>(low < row.low) if row.low else row.high & (~row.high + 1)
    return without(row, Row(low, row.high + carry))

cdef inline TileRect tile_rect(int left, int top, int right, int bottom) noexcept nogil:
    cdef TileRect rect
    rect.sides[LEFT], rect.sides[TOP] = <uint8_t>left, <uint8_t>top
    rect.sides[RIGHT], rect.sides[BOTTOM] = <uint8_t>right, <uint8_t>bottom
    return rect

cdef inline TileRect run_rect(Row run, int top, int bottom) noexcept nogil:
    cdef int left = lowest_bit(run.low) if run.low else <int>(64 + lowest_bit(run.high))
    cdef int last = <int>(64 + highest_bit(run.high)) if run.high else highest_bit(run.low)
    return tile_rect(left, top, last + 1, bottom)

cdef inline void add_rect(RectFinder* finder, TileRect rect) noexcept nogil:
    """Past the limit it only counts."""
    cdef int index = finder.found.count
    finder.found.count += 1
    if index < MAX_TILE_RECTS:
        finder.found.items[index] = rect
        finder.earlier[index] = finder.latest[rect.sides[LEFT]]
        finder.latest[rect.sides[LEFT]] = <int16_t>index

"""How a mask is stored: one bit a pixel, in words of 8 x 8, under a pyramid of tight boxes.

Byte y of a word is its row y, and bit x of that byte its column x. Words run down each column of blocks,
so that a strip 8 pixels wide is one byte a row, and can be read from any row on.
"""

from libc.stdint cimport int16_t, int64_t, uint8_t, uint16_t, uint64_t

from abut._kernel.base.simd cimport EACH_BYTE, highest_bit, lowest_bit
from abut._kernel.base.vec cimport Aabb, Vec

cdef enum:
    # A side of 65,535 pixels is 2^13 blocks, so the pyramid has levels 1 to 13 over the blocks.
    MAX_LEVEL = 13
    KDOP_SIDES = 32  # not adjustable: `kdop` and `early_out` count in its halves and quarters
    KDOP_WINDOW = 12  # the sides that `early_out` tests. A ring of sides repeats this many, so that a window never wraps
    INNER_DISCS = 8  # one to a lane
    DISC_UNITS = 64  # to a pixel

cdef struct PixelRect:
    # The pixels from (left, top) up to, and not including, (right, bottom).
    int left
    int top
    int right
    int bottom

cdef struct PyramidNode:
    # The tight box round the solid pixels of 2^level x 2^level blocks; `right` is 0 if there are none.
    uint16_t left
    uint16_t top
    uint16_t right
    uint16_t bottom
    uint16_t solid  # the box is filled

cdef struct Bitmap:
    uint64_t* words
    PyramidNode* nodes
    int64_t count
    int width
    int height
    int columns  # of blocks; at least 1, as are the rows
    int rows
    int top_level  # has one node
    PixelRect content  # the top node's box
    # The middle of the content when the k-DOP was last measured, and until then of the frame.
    float center_x
    float center_y
    float squared_radius  # of a circle round the solid pixels, about the centre
    int disc_state  # see `inner_discs`
    int16_t[3 * INNER_DISCS] discs  # from the centre: all the x, then all the y, then all the radii
    float[KDOP_SIDES + KDOP_WINDOW] kdop  # no solid pixel reaches farther from the centre, in each of these directions
    bint kdop_is_measured  # no edit has followed, so it depends on the pixels alone
    int[MAX_LEVEL] level_start  # from level 1
    int cover_state  # see `cover`, which builds the cover of rectangles when a query first needs it
    void* cover
    Py_ssize_t cover_bytes
    void* history  # what saved states share of the pixels; NULL in a new bitmap and in a copy


cdef inline bint is_empty(PixelRect area) noexcept nogil:
    return area.left >= area.right or area.top >= area.bottom

cdef inline PixelRect rect_union(PixelRect a, PixelRect b) noexcept nogil:
    if is_empty(a):
        return b
    return PixelRect(min(a.left, b.left), min(a.top, b.top), max(a.right, b.right), max(a.bottom, b.bottom))

cdef inline PixelRect rect_intersection(PixelRect a, PixelRect b) noexcept nogil:
    return PixelRect(max(a.left, b.left), max(a.top, b.top), min(a.right, b.right), min(a.bottom, b.bottom))

cdef inline PixelRect rect_moved(PixelRect area, int x, int y) noexcept nogil:
    return PixelRect(area.left + x, area.top + y, area.right + x, area.bottom + y)

cdef inline int64_t rect_area(PixelRect area) noexcept nogil:
    return <int64_t>(area.right - area.left) * (area.bottom - area.top)

cdef inline Aabb rect_aabb(PixelRect area) noexcept nogil:
    return Aabb(Vec(area.left, area.top), Vec(area.right, area.bottom))

cdef inline PixelRect node_rect(PyramidNode* node) noexcept nogil:
    return PixelRect(node.left, node.top, node.right, node.bottom)

cdef inline int nodes_across(int blocks, int level) noexcept nogil:
    return ((blocks - 1) >> level) + 1

cdef inline PyramidNode* pyramid_node(Bitmap* bitmap, int level, int column, int row) noexcept nogil:
    return bitmap.nodes + bitmap.level_start[level - 1] + column * nodes_across(bitmap.rows, level) + row

cdef inline uint64_t* word_at(Bitmap* bitmap, int column, int row) noexcept nogil:
    return bitmap.words + <Py_ssize_t>column * bitmap.rows + row

cdef inline uint8_t* byte_at(Bitmap* bitmap, int column, int y) noexcept nogil:
    return <uint8_t*>word_at(bitmap, column, 0) + y

cdef inline bint in_frame(Bitmap* bitmap, Py_ssize_t x, Py_ssize_t y) noexcept nogil:
    return (<size_t>x < <size_t>bitmap.width) & (<size_t>y < <size_t>bitmap.height)

cdef inline bint is_solid(Bitmap* bitmap, Py_ssize_t x, Py_ssize_t y) noexcept nogil:
    """False outside the frame. There it reads the first byte instead, which spares a branch."""
    cdef int inside = in_frame(bitmap, x, y)
    return inside & (byte_at(bitmap, <int>(x >> 3) & -inside, <int>y & -inside)[0] >> (x & 7))

cdef inline uint64_t rect_word(PixelRect area) noexcept nogil:
    """The bits of an area that is not empty, in a block's own coordinates."""
    cdef uint64_t row = (1 << area.right) - (1 << area.left), everything = ~(<uint64_t>0)
    return (row * EACH_BYTE) & (everything << (8 * area.top)) & (everything >> (64 - 8 * area.bottom))

cdef inline uint64_t solid_columns(uint64_t word) noexcept nogil:
    """Bit x is set if column x has a pixel."""
    word |= word >> 32
    word |= word >> 16
    return (word | (word >> 8)) & 255

cdef inline uint64_t row_flags(uint64_t word) noexcept nogil:
    """Byte y is 1 if row y has a pixel, and otherwise 0."""
    word |= word >> 4
    word |= word >> 2
    return (word | (word >> 1)) & EACH_BYTE

cdef inline int gather_flags(uint64_t flags) noexcept nogil:
    """Bit y is byte y, which is 0 or 1. The product gathers them all into its top byte."""
    return <int>((flags * <uint64_t>0x0102040810204080) >> 56)

cdef inline int solid_rows(uint64_t word) noexcept nogil:
    """Bit y is set if row y has a pixel."""
    return gather_flags(row_flags(word))

cdef inline PixelRect word_rect(uint64_t word) noexcept nogil:
    """The tight box of a word that is not zero, in the block's own coordinates."""
    cdef uint64_t columns = solid_columns(word)
    return PixelRect(lowest_bit(columns), lowest_bit(word) >> 3, highest_bit(columns) + 1, (highest_bit(word) >> 3) + 1)

cdef inline uint64_t block_part(PixelRect area, int column, int row) noexcept nogil:
    """The bits of a block that lie in an area, which must reach into it."""
    return rect_word(rect_intersection(rect_moved(area, -8 * column, -8 * row), PixelRect(0, 0, 8, 8)))

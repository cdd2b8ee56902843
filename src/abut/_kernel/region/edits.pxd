from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcpy

from abut._kernel.base.simd cimport EACH_BYTE, count_bits, highest_bit, lowest_bit
from abut._kernel.bitmap.layout cimport Bitmap, PixelRect, byte_at

cdef struct Edit:
    Bitmap* bitmap
    bint may_add  # it may make pixels solid, so the k-DOP must follow
    PixelRect changed
    PixelRect stale  # the changes that the pyramid has yet to see
    int64_t stale_area  # the sum of the areas that `stale` is the box of

cdef struct StripEdit:
    # The changes to one column of blocks.
    uint64_t* words
    uint64_t flips  # of all its words, ORed
    int gain  # in solid pixels
    int top
    int bottom


cdef inline Edit start_edit(Bitmap* bitmap, bint may_add) noexcept nogil:
    return Edit(bitmap, may_add, PixelRect(0, 0, 0, 0), PixelRect(0, 0, 0, 0), 0)

cdef inline StripEdit start_strip(Bitmap* bitmap, int column) noexcept nogil:
    return StripEdit(<uint64_t*>byte_at(bitmap, column, 0), 0, 0, bitmap.height, 0)

cdef inline void put_word(StripEdit* strip, int row, uint64_t word) noexcept nogil:
    """Rows come from the top down."""
    cdef uint64_t flips = strip.words[row] ^ word
    if flips:
        strip.gain += count_bits(word) - count_bits(strip.words[row])
        strip.words[row] = word
        strip.flips |= flips
        strip.top = min(strip.top, <int>(8 * row + (lowest_bit(flips) >> 3)))
        strip.bottom = 8 * row + (highest_bit(flips) >> 3) + 1

cdef inline uint64_t eight_rows(Bitmap* bitmap, int column, int y) noexcept nogil:
    """Of one column of blocks, from any row on. All is clear outside the frame."""
    cdef int within = <int>min(max(y, 0), 8 * bitmap.rows - 8)
    cdef uint64_t word = 0
    if 0 <= column < bitmap.columns and -8 < y - within < 8:
        memcpy(&word, byte_at(bitmap, column, within), 8)
        return word >> (8 * (y - within)) if y >= within else word << (8 * (within - y))
    return 0

cdef inline uint64_t window_at(Bitmap* bitmap, int x, int y) noexcept nogil:
    """The 8 x 8 pixels from any corner on, as a word."""
    cdef int shift = x & 7
    cdef uint64_t left_part = (255 >> shift) * EACH_BYTE
    return (((eight_rows(bitmap, x >> 3, y) >> shift) & left_part)
            | ((eight_rows(bitmap, (x >> 3) + 1, y) << (8 - shift)) & ~left_part))

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from abut._kernel.base.vec cimport Vec
from abut._kernel.bitmap.layout cimport Bitmap, PixelRect, byte_at
from abut._kernel.shape.piece cimport PiecePair

cdef enum:
    FRACTION_BITS = 12  # of a place among the other mask's pixels, which has 32 bits for each coordinate
    PLACE_BIAS = 64  # pixels added to a place, so that none in a block that reaches the frame is negative
    BLOCK_REACH = 7  # the farthest that a window of a block's pixel is from that of its middle, in the other's pixels
    # The steps that the traversal gets before a scan takes over. A step costs as much as some eight pixels.
    LEAST_STEPS = 24
    PIXELS_PER_STEP = 96
    MOST_SCANNED_SHARE = 2  # times the pixels that those steps stand for: a longer scan is not worth its risk

cdef extern from *:
    """
    static const uint32_t abut_left_of_window[8] = {
        0x070707, 0x0E0E0E, 0x1C1C1C, 0x383838, 0x707070, 0xE0E0E0, 0xC0C0C0, 0x808080};
    static const uint32_t abut_right_of_window[8] = {0, 0, 0, 0, 0, 0, 0x010101, 0x030303};
    """
    # For a window that starts so many pixels into a strip: its bits in three rows of that strip, and of the next.
    const uint32_t* LEFT_OF_WINDOW "abut_left_of_window"
    const uint32_t* RIGHT_OF_WINDOW "abut_right_of_window"

cdef struct PixelScan:
    PiecePair pair  # a pixel of the scanned mask, and one of the other
    Bitmap* scanned
    Bitmap* other
    PixelRect blocks  # of the scanned mask: those that may meet the other
    # Among the other's pixels: the centre of the scanned pixel (0, 0), a step to each neighbour, and a pixel's reach.
    Vec zero
    Vec step_x
    Vec step_y
    Vec reach
    uint64_t[64] offsets  # of each pixel of a block from its first, as places


cdef inline uint64_t place_of(Vec point) noexcept nogil:
    """Both coordinates in fixed point. Places can be added, even negative ones, if the sum is not negative."""
    return (<uint64_t><int64_t>(point.y * (1 << FRACTION_BITS)) << 32) + <uint64_t><int64_t>(point.x * (1 << FRACTION_BITS))

cdef inline int place_x(uint64_t place) noexcept nogil:
    return <int>(<uint32_t>place >> FRACTION_BITS) - PLACE_BIAS

cdef inline int place_y(uint64_t place) noexcept nogil:
    return <int>(place >> (32 + FRACTION_BITS)) - PLACE_BIAS

cdef inline uint32_t window_bits(Bitmap* bitmap, int x, int y) noexcept nogil:
    """Not zero if any of the 3 x 3 pixels from (x, y) on is solid. The pixel at (x, y) is in the frame.

    At the frame's far edges it reads the next strip or the pyramid instead, which can only raise a false alarm.
    """
    cdef uint8_t* left = byte_at(bitmap, x >> 3, y)
    cdef uint32_t left_rows, right_rows
    memcpy(&left_rows, left, 4)
    memcpy(&right_rows, left + 8 * <Py_ssize_t>bitmap.rows, 4)
    return (left_rows & LEFT_OF_WINDOW[x & 7]) | (right_rows & RIGHT_OF_WINDOW[x & 7])

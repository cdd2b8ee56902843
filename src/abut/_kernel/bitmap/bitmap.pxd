from libc.stdint cimport uint8_t, uint16_t, uint64_t

from abut._kernel.bitmap.layout cimport PixelRect, PyramidNode

cdef enum:
    MAX_SIDE = 65535  # pixels
    BAND_WIDTH = 512  # pixels
    BAND_STRIPS = 64  # of eight pixels

cdef struct AlphaView:
    # A caller's bytes, one a pixel. The strides are in bytes and may be negative.
    const uint8_t* values
    Py_ssize_t row_stride
    Py_ssize_t column_stride

cdef struct Band:
    uint8_t[8 * BAND_STRIPS] bits  # of eight rows


cdef inline uint64_t band_word(Band* band, int strip) noexcept nogil:
    cdef uint8_t* bits = band.bits + strip
    cdef uint64_t word = 0
    cdef int y
    for y in range(8):
        word |= <uint64_t>bits[BAND_STRIPS * y] << (8 * y)
    return word

cdef inline PyramidNode node_with(PixelRect box, bint solid) noexcept nogil:
    return PyramidNode(<uint16_t>box.left, <uint16_t>box.top, <uint16_t>box.right, <uint16_t>box.bottom, <uint16_t>solid)

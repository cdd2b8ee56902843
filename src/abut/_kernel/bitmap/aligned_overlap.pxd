from abut._kernel.bitmap.layout cimport Bitmap, PixelRect
from abut._kernel.bitmap.overlay cimport Overlay

cdef enum:
    LARGEST_OVERLAY = 36864  # pixels: 192 x 192 take less time to AND than to trim and halve

cdef struct Alignment:
    Bitmap* a
    Bitmap* b
    # Where b's corner lies among a's pixels.
    int x
    int y

cdef bint share_a_pixel(Bitmap* a, Bitmap* b, int x, int y) noexcept nogil
cdef bint overlap_in(Alignment* pair, PixelRect area) noexcept nogil
cdef Overlay overlay_of(Alignment* pair, PixelRect area) noexcept nogil
cdef PixelRect trimmed(Bitmap* bitmap, PixelRect area) noexcept nogil

from abut._kernel.base.simd cimport Overlay
from abut._kernel.bitmap.layout cimport Bitmap, PixelRect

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

from abut._kernel.bitmap.layout cimport Bitmap, PixelRect
from abut._kernel.shape.posed_shape cimport PosedShape
from abut._shapes.shape cimport Shape

cdef class Mask(Shape):
    cdef Bitmap _bitmap

    cdef void _load(self, object plane, int threshold, int y_axis) except *
    cdef void _adopt_bitmap(self) noexcept
    cdef PixelRect _pixel(self, object key) except *
    cdef void _require_idle(self) except *
    cdef object _paint(self, PosedShape* posed, PosedShape* brush, bint solid)

cdef object pixel_readers()
cdef object plain_surface_alpha(object source)

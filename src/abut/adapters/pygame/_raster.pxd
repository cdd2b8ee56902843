from libc.stdint cimport uint32_t

from abut._kernel.base.vec cimport Vec
from abut._kernel.bitmap.layout cimport PixelRect
from abut._shapes.images.planes cimport BytePlane
from abut.adapters._outlines cimport Pen

cdef class SurfacePen(Pen):
    cdef BytePlane _pixels
    cdef PixelRect _clip
    cdef Vec _offset
    cdef public uint32_t ink

    cdef void _line(self, Vec start, Vec end) except *

cdef void plot(SurfacePen pen, int x, int y) noexcept
cdef int pixel_at(double coordinate, int low, int high) noexcept
cdef void copy_pixel(void* target, void* source, Py_ssize_t pixel_bytes) noexcept

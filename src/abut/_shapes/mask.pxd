from libc.stdint cimport int64_t

from abut._kernel.bitmap.layout cimport Bitmap, PixelRect
from abut._kernel.region.anchors cimport Anchors
from abut._kernel.shape.posed_shape cimport PosedShape
from abut._shapes.shape cimport Shape

cdef class Mask(Shape):
    cdef Bitmap _bitmap
    cdef object _history

    cdef void _load(self, object plane, int threshold) except *
    cdef void _adopt_bitmap(self) noexcept
    cdef PixelRect _pixel(self, object key) except *
    cdef void _require_idle(self) except *
    cdef Mask _pixel_copy(self, object kind)
    cdef void _prepare_edit(self) except *
    cdef PixelRect _paint(self, PosedShape* posed, PosedShape* brush, bint solid) except *
    cdef list _islands(self, PixelRect region, int64_t max_area, bint spare_largest, Anchors* anchors)
    cdef void _take_out(self, list islands) except *

cdef list pixel_numbers

cdef Mask unmade_mask(object kind)
cdef Mask unfinished_mask(object kind, int width, int height)
cdef int read_length(object value, str name) except -1
cdef Mask read_source(object source)
cdef object blank_report()
cdef object report_change(object report, PixelRect area)
cdef void put_number(object report, int place, int value) except *
cdef object pixel_readers()

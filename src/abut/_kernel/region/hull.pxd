from abut._kernel.base.arena cimport Arena
from abut._kernel.base.vec cimport Vec
from abut._kernel.bitmap.layout cimport Bitmap
from abut._kernel.polygon.rings cimport Corner

cdef struct Hull:
    Corner* corners
    int count

cdef struct Enclosure:
    # A circle.
    Vec center
    double squared_radius

cdef Hull find_hull(Bitmap* bitmap, Arena* arena) noexcept nogil
cdef Vec smallest_circle_center(Hull hull) noexcept nogil

cdef bint is_outside(Enclosure circle, Vec point) noexcept nogil
cdef Enclosure circle_on(Vec a, Vec b) noexcept nogil
cdef Enclosure circle_through(Vec a, Vec b, Vec c) noexcept nogil

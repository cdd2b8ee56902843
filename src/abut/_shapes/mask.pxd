from abut._kernel.blocks cimport Area, Grid
from abut._kernel.figure cimport Figure
from abut._shapes.shape cimport Shape

cdef class Mask(Shape):
    cdef Grid _grid

    cdef void _load(self, object plane, int threshold, int y_axis) except *
    cdef void _adopt_grid(self) noexcept
    cdef Area _pixel(self, object key) except *
    cdef void _require_idle(self) except *
    cdef object _stamp(self, Figure* figure, Figure* brush, bint solid)

cdef object pixel_readers()
cdef object plain_surface_alpha(object source)

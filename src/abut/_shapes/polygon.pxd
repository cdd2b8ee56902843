from abut._kernel.vec cimport Rect
from abut._shapes.shape cimport Shape

cdef class Polygon(Shape):
    cdef tuple _points
    cdef tuple _holes
    cdef Py_ssize_t _branch_count

    cdef void _hold(self, list points, list rows) except *
    cdef list _ring(self, int first, int count)

cdef tuple read_ring(object points, str name)
cdef Rect rect_of(object bounds) except *

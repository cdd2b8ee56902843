from libc.stdint cimport uint64_t

from abut._kernel.base.vec cimport Aabb
from abut._shapes.shape cimport Shape

cdef class Polygon(Shape):
    cdef tuple _points
    cdef tuple _holes
    cdef Py_ssize_t _part_node_count
    cdef uint64_t _digest

    cdef void _hold(self, list points, list rows) except *
    cdef list _ring(self, int first, int count)

cdef tuple read_ring(object points, str name)
cdef Aabb aabb_of(object bounds) except *
cdef int chords_per_half_turn(double radius, double tolerance) except -1

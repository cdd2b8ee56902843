from libc.stdint cimport uint64_t

from abut._kernel.base.vec cimport Vec
from abut._kernel.polygon.rings cimport Verdict
from abut._shapes.shape cimport Shape

cdef class Polygon(Shape):
    cdef tuple _points
    cdef tuple _holes
    cdef uint64_t _digest
    cdef int _part_node_count

    cdef Verdict _partition(self, tuple rings, int total) except *
    cdef list _ring(self, int first, int count)

cdef Polygon fan_polygon(Vec* ring, Py_ssize_t count)
cdef tuple read_ring(object points, str name)
cdef object error_of(Verdict verdict, tuple rings)
cdef int chords_per_half_turn(double radius, double tolerance) except -1

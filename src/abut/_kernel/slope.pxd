from abut._kernel.descent cimport Descent
from abut._kernel.figure cimport Figure
from abut._kernel.piece cimport PiecePair
from abut._kernel.vec cimport Vec

cdef struct Average:
    double radius
    Vec total
    double weight  # of all sides, whichever way they face

cdef bint average_normal(Figure* figure, Vec point, double radius, Vec* normal) noexcept nogil
cdef bint note_sides(Descent* descent, PiecePair* pair) noexcept nogil
cdef double side_weight(double radius, double height, double start, double end) noexcept nogil

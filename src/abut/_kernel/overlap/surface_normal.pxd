from abut._kernel.base.vec cimport Vec
from abut._kernel.midphase.traversal cimport Traversal
from abut._kernel.shape.piece cimport PiecePair
from abut._kernel.shape.posed_shape cimport PosedShape

cdef struct Average:
    double radius
    Vec total
    double weight  # of all sides, whichever way they face

cdef bint average_normal(PosedShape* shape, Vec point, double radius, Vec* normal) noexcept nogil
cdef bint visit_edges(Traversal* traversal, PiecePair* pair) noexcept nogil
cdef double edge_weight(double radius, double height, double start, double end) noexcept nogil

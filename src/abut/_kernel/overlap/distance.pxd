from abut._kernel.midphase.traversal cimport Traversal
from abut._kernel.shape.piece cimport PiecePair
from abut._kernel.shape.posed_shape cimport PosedShape

cdef double shapes_distance(PosedShape* a, PosedShape* b, double limit) noexcept nogil
cdef bint visit_gap(Traversal* traversal, PiecePair* pair) noexcept nogil
cdef bint visit_and_aim(Traversal* traversal, PiecePair* pair) noexcept nogil
cdef bint take_gap(Traversal* traversal, double gap) noexcept nogil

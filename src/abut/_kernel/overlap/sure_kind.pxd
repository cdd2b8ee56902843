from libc.stdint cimport int64_t

from abut._kernel.midphase.nodes cimport Node
from abut._kernel.midphase.traversal cimport Traversal
from abut._kernel.shape.piece cimport PiecePair
from abut._kernel.shape.posed_shape cimport PosedShape

cdef enum:
    OUT_OF_STEPS = -2

cdef struct SureQuery:
    int kind
    int64_t steps_left

cdef int sure_kind(PosedShape* a, PosedShape* b, int64_t steps) noexcept nogil
cdef int sure_kind_of(PiecePair* pair) noexcept nogil

cdef double counting_bound(Traversal* traversal, Node* a, Node* b) noexcept nogil
cdef bint visit_sure(Traversal* traversal, PiecePair* pair) noexcept nogil

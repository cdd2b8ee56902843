from abut._kernel.base.vec cimport Aabb, Vec
from abut._kernel.midphase.nodes cimport Node
from abut._kernel.shape.posed_shape cimport PosedShape

cdef Aabb tight_aabb(PosedShape* shape) noexcept nogil
cdef double diagonal(PosedShape* shape) noexcept nogil
cdef double extent(PosedShape* shape, Vec direction) noexcept nogil
cdef double extent_past(PosedShape* shape, Node* node, Vec direction, double farthest) noexcept nogil
cdef double node_extent(PosedShape* shape, Node* node, Vec direction) noexcept nogil

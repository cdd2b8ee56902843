from abut._kernel.midphase.nodes cimport Node
from abut._kernel.midphase.traversal cimport Traversal

cdef double gap_bound(Traversal* traversal, Node* a, Node* b) noexcept nogil
cdef double toi_bound(Traversal* traversal, Node* a, Node* b, double gap, double reach) noexcept nogil

cdef bint has_shaped_leaf(Traversal* traversal, Node* a, Node* b) noexcept nogil
cdef double exact_toi(Traversal* traversal, Node* a, Node* b, double gap, double reach) noexcept nogil

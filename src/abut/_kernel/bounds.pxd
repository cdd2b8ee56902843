from abut._kernel.descent cimport Descent
from abut._kernel.nodes cimport Node

cdef double gap_bound(Descent* descent, Node* a, Node* b) noexcept nogil
cdef double travel_bound(Descent* descent, Node* a, Node* b, double gap, double reach) noexcept nogil

cdef bint has_shaped_leaf(Descent* descent, Node* a, Node* b) noexcept nogil
cdef double exact_travel(Descent* descent, Node* a, Node* b, double gap, double reach) noexcept nogil

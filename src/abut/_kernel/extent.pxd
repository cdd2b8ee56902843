from abut._kernel.figure cimport Figure
from abut._kernel.nodes cimport Node
from abut._kernel.vec cimport Rect, Vec

cdef Rect tight_bounds(Figure* figure) noexcept nogil
cdef double diagonal(Figure* figure) noexcept nogil
cdef double extent(Figure* figure, Vec direction) noexcept nogil
cdef double extent_past(Figure* figure, Node* node, Vec direction, double farthest) noexcept nogil
cdef double node_extent(Figure* figure, Node* node, Vec direction) noexcept nogil

from abut._kernel.base.vec cimport Vec
from abut._kernel.cast.motion cimport Moment, Motion
from abut._kernel.midphase.nodes cimport Node
from abut._kernel.midphase.traversal cimport Traversal
from abut._kernel.shape.posed_shape cimport PosedShape

cdef struct NodeBox:
    # A node's box in world units. Its centre is measured from its shape's position, along that shape's own axes.
    Node* node
    Vec center
    Vec half

cdef NodeBox turning_node_box(PosedShape* shape, Node* node) noexcept nogil
cdef double boxes_step(
    NodeBox* a, NodeBox* b, PosedShape* obstacle, Motion* motion, Moment* moment, double least_gap
) noexcept nogil
cdef double node_ring_step(Traversal* traversal, Node* a, Node* b, Motion* motion, double least_gap) noexcept nogil

cdef double slab_step(double offset, double extent, double rate, double spread, double acceleration) noexcept nogil
cdef double radius_under(PosedShape* shape, Node* node, Vec center, bint bridges, double sign, double best) noexcept nogil

from abut._kernel.base.vec cimport Vec
from abut._kernel.midphase.nodes cimport Node

cdef struct NodeBox:
    # A node's box in world units. Its centre is measured from its shape's position, along that shape's own axes.
    Node* node
    Vec center
    Vec half

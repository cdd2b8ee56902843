from abut._kernel.shape.body cimport Body
from abut._kernel.store.body_store cimport BodyStore
from abut._kernel.tree.float_boxes cimport WideNode

cdef enum:
    VICINITY_SIZE = 64  # bodies: a root and its leaves

cdef struct Vicinity:
    BodyStore store  # which has nothing but one tree
    WideNode root
    WideNode[8] leaves
    Body* bodies[VICINITY_SIZE]

from abut._kernel.base.vec cimport Vec
from abut._kernel.shape.posed_shape cimport PartNode

cdef struct FanBuilder:
    Vec* points
    int point_count
    PartNode* leaves  # in order round the centre
    int leaf_count
    PartNode* nodes
    int node_count

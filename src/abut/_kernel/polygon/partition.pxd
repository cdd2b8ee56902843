from abut._kernel.base.buffer cimport Buffer
from abut._kernel.polygon.rings cimport Corner
from abut._kernel.polygon.sorting cimport Keyed
from abut._kernel.shape.posed_shape cimport PartNode

cdef enum:
    MAX_CORNERS = 24  # of a part. A traversal may test one part against many nodes, each time walking all its corners
    CAP_CORNERS = 8  # about this many are cut at a time from the rim of a larger face
    # Two parts and the ends of their seam, of which each of two cuts could at worst make half as many again.
    MAX_BRIDGE_CORNERS = 128
    FLAT_FACE = -2  # in place of a part

cdef struct Flank:
    # The part that a half-edge bounds, and its first corner from the half-edge's end on.
    int part
    int corner

cdef struct Pieces:
    # The parts, and then the bridges and segments.
    Buffer points
    Buffer leaves

cdef struct SmallRing:
    int count
    Corner[MAX_BRIDGE_CORNERS] corners

cdef struct TreeBuilder:
    PartNode* leaves
    PartNode* nodes
    int node_count
    Keyed* by_x  # the leaves in the order of their centres. The leaves under a node are one stretch of both lists
    Keyed* by_y
    Keyed* spare
    int* is_first  # of each leaf: whether it goes to the first child of the node being split

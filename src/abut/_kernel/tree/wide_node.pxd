"""Boxes in single precision, rounded outward, and the 8-wide tree that holds them."""

from libc.stdint cimport uint64_t

from abut._kernel.base.tolerances cimport INFINITY, TOLERANCE
from abut._kernel.base.vec cimport Aabb, Vec
from abut._kernel.shape.body cimport Body, Layers
from abut._kernel.tree.float_boxes cimport FloatBox, WideNode

cdef enum:
    # 8^10 lanes are more than twice MAX_BODIES, the most that bodies and holes together can fill.
    MAX_HEIGHT = 10
    NO_TREE = 0  # the tag of a body that is in no tree

cdef struct Bvh:
    # Implicit: lane i of level 0 is the box of items[i], and lane i of a higher level bounds node i of the one below.
    WideNode* levels[MAX_HEIGHT]
    Body** items  # NULL where a body has left
    FloatBox* drift_bounds  # for each leaf node, how far its bodies' centres may wander before they spoil the tree
    Layers* layers  # under each node, during a call that has summarised them; else NULL
    int count
    int capacity
    int height  # the top level has one node
    int holes
    int disorder  # bodies added, or strayed from their leaf's drift bounds, since the tree was last put in order
    double waste  # what that disorder has cost queries so far

cdef struct Key:
    # What a box is sorted by, and a number that tells whose box it is.
    float[2] center
    int source

cdef struct KeyRange:
    int start
    int count


cdef inline FloatBox no_box() noexcept nogil:
    """It meets no finite box, and every box holds it."""
    return FloatBox(<float>INFINITY, <float>INFINITY, <float>-INFINITY, <float>-INFINITY)

cdef inline FloatBox float_box(Aabb rect) noexcept nogil:
    """The margins are twice the rounding to single precision, and enough that Touching bodies' boxes meet."""
    cdef double across = max(-rect.low.x, rect.high.x) * 1.2e-7 + TOLERANCE
    cdef double down = max(-rect.low.y, rect.high.y) * 1.2e-7 + TOLERANCE
    return FloatBox(<float>(rect.low.x - across), <float>(rect.low.y - down),
                    <float>(rect.high.x + across), <float>(rect.high.y + down))

cdef inline bint box_holds(FloatBox outer, FloatBox inner) noexcept nogil:
    return ((outer.min_x <= inner.min_x) & (outer.min_y <= inner.min_y)
            & (inner.max_x <= outer.max_x) & (inner.max_y <= outer.max_y))

cdef inline FloatBox box_center(FloatBox box) noexcept nogil:
    cdef float x = (box.min_x + box.max_x) * <float>0.5, y = (box.min_y + box.max_y) * <float>0.5
    return FloatBox(x, y, x, y)

cdef inline FloatBox box_union(FloatBox a, FloatBox b) noexcept nogil:
    return FloatBox(min(a.min_x, b.min_x), min(a.min_y, b.min_y), max(a.max_x, b.max_x), max(a.max_y, b.max_y))

cdef inline FloatBox lane_box(WideNode* level, int index) noexcept nogil:
    cdef WideNode* node = level + (index >> 3)
    return FloatBox(node.min_x[index & 7], node.min_y[index & 7], node.max_x[index & 7], node.max_y[index & 7])

cdef inline Aabb lane_aabb(WideNode* level, int index) noexcept nogil:
    cdef FloatBox box = lane_box(level, index)
    return Aabb(Vec(box.min_x, box.min_y), Vec(box.max_x, box.max_y))

cdef inline void set_lane(WideNode* level, int index, FloatBox box) noexcept nogil:
    cdef WideNode* node = level + (index >> 3)
    node.min_x[index & 7] = box.min_x
    node.min_y[index & 7] = box.min_y
    node.max_x[index & 7] = box.max_x
    node.max_y[index & 7] = box.max_y

cdef inline FloatBox node_box(WideNode* node) noexcept nogil:
    cdef FloatBox box = lane_box(node, 0)
    cdef int lane
    for lane in range(1, 8):
        box = box_union(box, lane_box(node, lane))
    return box

cdef inline Py_ssize_t node_number(Bvh* tree, int level, int node) noexcept nogil:
    """Its place among the nodes of all levels."""
    return tree.levels[level] - tree.levels[0] + node

cdef inline Layers* layers_of_node(Bvh* tree, int level, int node) noexcept nogil:
    return tree.layers + node_number(tree, level, node)

cdef inline int nodes_for(int lanes) noexcept nogil:
    return (lanes + 7) >> 3

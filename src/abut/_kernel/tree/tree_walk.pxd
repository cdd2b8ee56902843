"""A depth-first walk over the lanes of a tree whose boxes meet a given box.

The tree is implicit, so the walk's whole stack is one set of waiting lanes for each level. Each step takes a lane out
of a set, and a set is filled only on entering its node, so no lane comes twice.
"""

from abut._kernel.base.simd cimport lowest_bit
from abut._kernel.tree.float_boxes cimport FloatBox, overlapping_lanes
from abut._kernel.tree.wide_node cimport MAX_HEIGHT, Bvh

cdef struct TreeWalk:
    Bvh* tree
    FloatBox box
    int level
    int node
    unsigned waiting  # a bit for each lane of that node that meets the box, and has not been given yet
    unsigned* waiting_above  # the same for the node's ancestors, by level

cdef struct WalkStack:
    # Kept apart from the walk, so that the compiler can hold the walk itself in registers.
    unsigned[MAX_HEIGHT] waiting


cdef inline unsigned lanes_met(TreeWalk* walk, int level, int node) noexcept nogil:
    cdef FloatBox box = walk.box
    return overlapping_lanes(&walk.tree.levels[level][node], &box)

cdef inline unsigned lanes_after(unsigned lanes, int lane) noexcept nogil:
    """Of a node's set of lanes, those that follow one of them."""
    return lanes & (<unsigned>0xFE << (lane & 7))

cdef inline TreeWalk walk_from_root(Bvh* tree, FloatBox box, WalkStack* stack) noexcept nogil:
    """The tree must not be empty."""
    cdef TreeWalk walk = TreeWalk(tree, box, tree.height - 1, 0, 0, &stack.waiting[0])
    walk.waiting = lanes_met(&walk, walk.level, 0)
    return walk

cdef inline TreeWalk walk_after(Bvh* tree, FloatBox box, int level, int lane, WalkStack* stack) noexcept nogil:
    """A walk that is taken up at a lane of one of the tree's levels, and so reaches only what comes later."""
    cdef TreeWalk walk = TreeWalk(tree, box, level, lane >> 3, 0, &stack.waiting[0])
    cdef int above
    for above in range(level, tree.height):
        stack.waiting[above] = lanes_after(lanes_met(&walk, above, lane >> 3), lane)
        lane >>= 3
    walk.waiting = stack.waiting[level]
    return walk

cdef inline int next_lane(TreeWalk* walk) noexcept nogil:
    """The next lane, which is on `walk.level`, or -1 at the end. What is under it is skipped unless it is entered."""
    while walk.waiting == 0:
        walk.level += 1
        if walk.level >= walk.tree.height:
            return -1
        walk.node >>= 3
        walk.waiting = walk.waiting_above[walk.level]
    cdef int lane = 8 * walk.node + lowest_bit(walk.waiting)
    walk.waiting &= walk.waiting - 1
    return lane

cdef inline void enter_lane(TreeWalk* walk, int lane) noexcept nogil:
    """Goes down into the node that the latest lane bounds."""
    walk.waiting_above[walk.level] = walk.waiting
    walk.level -= 1
    walk.node = lane
    walk.waiting = lanes_met(walk, walk.level, lane)

cdef inline int next_lane_on(TreeWalk* walk, int level) noexcept nogil:
    """The next lane on one level, entering all above it; or -1."""
    cdef int lane = next_lane(walk)
    while lane >= 0 and walk.level > level:
        enter_lane(walk, lane)
        lane = next_lane(walk)
    return lane

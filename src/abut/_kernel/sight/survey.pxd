from libc.stdint cimport int64_t

from abut._kernel.base.buffer cimport Buffer
from abut._kernel.base.vec cimport Vec
from abut._kernel.broadphase.bvh_query cimport Filter
from abut._kernel.midphase.nodes cimport Node
from abut._kernel.shape.body cimport Body
from abut._kernel.sight.horizon cimport Horizon
from abut._kernel.tree.wide_node cimport Bvh

cdef enum:
    HIGHEST_SMALL_LEVEL = 2  # of a mask's pyramid. Such a node holds too little to be worth queueing its children

cdef struct QueuedNode:
    # A lane of one of the world's trees, or else a node of a body's own tree.
    Bvh* tree  # NULL for a node
    int level
    int lane
    Body* body  # NULL for a lane above the leaves
    Node node

cdef struct HeapEntry:
    # A node's place in the queue.
    double squared_gap
    int64_t id  # of its body, or -1
    Py_ssize_t place  # in `Survey.queued`

cdef struct Survey:
    Horizon* horizon
    Filter* filter
    Vec eye
    Buffer queued
    Buffer queue  # a binary heap of their entries

cdef struct NearestFirst:
    double[4] squared_gaps
    Node* nodes[4]


cdef inline bint pops_before(HeapEntry* a, HeapEntry* b) noexcept nogil:
    """In a tie, the lanes above the leaves go first. So the order of the bodies does not depend on the trees."""
    if a.squared_gap != b.squared_gap:
        return a.squared_gap < b.squared_gap
    return a.id < b.id or (a.id == b.id and a.place < b.place)

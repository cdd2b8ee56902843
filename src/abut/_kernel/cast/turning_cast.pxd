from abut._kernel.cast.motion cimport Moment, Motion
from abut._kernel.cast.turning_bounds cimport NodeBox
from abut._kernel.convex.separation cimport Separation
from abut._kernel.midphase.nodes cimport Node
from abut._kernel.midphase.traversal cimport Traversal
from abut._kernel.shape.piece cimport Piece, PiecePair
from abut._kernel.shape.posed_shape cimport PosedShape

cdef enum:
    # Two nodes that are not clear after this many steps are split.
    MAX_NODE_STEPS = 6
    # A step costs about a tenth of a ring test, which is tried once in this many.
    STEPS_PER_RING_TEST = 8
    # In any one turn of the mover. A pair takes under ten to hit, and a few dozen to graze.
    MAX_PIECE_STEPS = 4096
    # An ordinary cast splits fewer pairs of nodes than this, and is spared the ring tests.
    SPLITS_BEFORE_RING_TESTS = 200

cdef struct TurningCast:
    Motion motion
    # The share of the depth left before Overlapping that a pair of pieces may sink by, and not be hit.
    double depth_share
    # The outcome: the first pair to sink that far, and when. Its poses are measured from the mover's start.
    double time
    PiecePair pair
    Separation apart
    # While it runs.
    double node_gap  # nodes that keep this gap hold no such pair
    double clear_time  # the leaves being visited keep that gap until then
    int splits

cdef struct TimedBox:
    double time
    NodeBox box

cdef struct TimedBoxes:
    int count
    TimedBox[4] items

cdef bint first_sinking(PosedShape* moving, PosedShape* obstacle, TurningCast* query, double limit) noexcept nogil
cdef bint may_touch_by(PosedShape* moving, PosedShape* obstacle, Motion* motion, double limit) noexcept nogil

cdef void search_nodes(Traversal* traversal, NodeBox* a, NodeBox* b, Moment moment, double time) noexcept nogil
cdef void search_children(Traversal* traversal, NodeBox* a, NodeBox* b, Moment* moment, double time) noexcept nogil
cdef void insert_by_time(TimedBoxes* boxes, TimedBox box) noexcept nogil
cdef double nodes_step(Traversal* traversal, NodeBox* a, NodeBox* b, Moment* moment) noexcept nogil
cdef bint is_shaped_leaf(PosedShape* shape, Node* node) noexcept nogil
cdef double node_size(NodeBox* box) noexcept nogil
cdef bint visit_turning(Traversal* traversal, PiecePair* pair) noexcept nogil
cdef bint is_flat(Piece* piece) noexcept nogil
cdef bint cannot_overlap(PiecePair* pair) noexcept nogil

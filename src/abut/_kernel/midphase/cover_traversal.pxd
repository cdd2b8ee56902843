from abut._kernel.base.vec cimport Vec
from abut._kernel.midphase.cover_side cimport CoverSide
from abut._kernel.midphase.fans cimport Fan
from abut._kernel.midphase.lanes cimport LaneAxes, SpanShift
from abut._kernel.midphase.traversal cimport Traversal
from abut._kernel.shape.piece cimport PiecePair

cdef enum:
    MAX_KEPT_FANS = 48

cdef struct CoverTraversal:
    Traversal* traversal  # gives the shapes, the visitor and the limit
    int scoring
    double radius  # of both shapes, where scores leave it out
    float score_limit  # the traversal's limit, as a score
    float opened_score  # at most that of the pairs being opened
    float noise_score  # the least of those that led to a tile of noise
    LaneAxes axes
    Vec fifth_axis
    int fifth_axis_turns  # how often a visit has changed it
    SpanShift shift  # of shape `a`, from where it was projected
    PiecePair pair
    CoverSide a
    CoverSide b
    # A node is projected once, however often it is met, while there is room to keep its fan.
    Fan whole_a
    Fan whole_b
    int kept_count
    Fan[MAX_KEPT_FANS] kept

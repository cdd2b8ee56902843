from libc.stdint cimport uint64_t

from abut._kernel.base.vec cimport Vec
from abut._kernel.midphase.cover_side cimport CoverSide
from abut._kernel.midphase.fans cimport Fan
from abut._kernel.midphase.lanes cimport LaneAxes, PairScores, SpanShift
from abut._kernel.midphase.traversal cimport Traversal
from abut._kernel.shape.piece cimport PiecePair
from abut._kernel.shape.posed_shape cimport PosedShape

cdef enum:
    MAX_KEPT_FANS = 48

cdef struct CoverTraversal:
    Traversal* traversal  # gives the shapes, the visitor and the limit
    int scoring
    bint is_best_first  # finding the best pair takes time, which is lost if all pairs must be taken anyway
    double radius  # of both shapes, where scores leave it out
    float score_limit  # the traversal's limit, as a score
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

cdef void open_covers(CoverTraversal* covers, Traversal* traversal, int scoring) noexcept nogil
cdef bint run_covers(CoverTraversal* covers) noexcept nogil
cdef bint walk_covers(Traversal* traversal, int scoring) noexcept nogil
cdef bint walk_near_miss(Traversal* traversal) noexcept nogil

cdef Vec own_axis(PosedShape* shape, PosedShape* other) noexcept nogil
cdef void set_axis(CoverTraversal* covers, int index, Vec direction) noexcept nogil
cdef void choose_axes(CoverTraversal* covers) noexcept nogil
cdef void aim_sides(CoverTraversal* covers) noexcept nogil
cdef void set_span_shift(CoverTraversal* covers) noexcept nogil
cdef void set_score_limit(CoverTraversal* covers) noexcept nogil
cdef bint open_larger(CoverTraversal* covers, Fan* waiting, Fan* larger) noexcept nogil
cdef Fan* children_of(CoverTraversal* covers, Fan* parent, int lane, Fan* spare) noexcept nogil
cdef void update_spans(CoverTraversal* covers, Fan* fan) noexcept nogil
cdef bint open_lane(CoverTraversal* covers, Fan* rows, int chosen, Fan* parent, int lane) noexcept nogil
cdef int next_pair(PairScores* scores, uint64_t pairs) noexcept nogil
cdef uint64_t rescore(CoverTraversal* covers, Fan* rows, Fan* columns, uint64_t pairs, PairScores* scores) noexcept nogil
cdef bint visit_pieces(CoverTraversal* covers) noexcept nogil

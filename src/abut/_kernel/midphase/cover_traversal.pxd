from libc.stdint cimport uint64_t

from abut._kernel.base.vec cimport Vec
from abut._kernel.midphase.cover_side cimport CoverSide
from abut._kernel.midphase.fans cimport Fan
from abut._kernel.midphase.lanes cimport LaneAxes, PairScores
from abut._kernel.midphase.traversal cimport Traversal
from abut._kernel.shape.piece cimport PiecePair
from abut._kernel.shape.posed_shape cimport PosedShape

cdef struct CoverTraversal:
    Traversal* traversal  # gives the shapes, the visitor and the limit
    int scoring
    double radius  # of both shapes, where scores leave it out
    Vec viewpoint
    LaneAxes axes
    Vec fifth_axis
    int fifth_axis_turns  # how often a visit has changed it
    PiecePair pair
    CoverSide a
    CoverSide b

cdef void open_covers(CoverTraversal* covers, Traversal* traversal, int scoring) noexcept nogil
cdef bint run_covers(CoverTraversal* covers) noexcept nogil
cdef bint walk_covers(Traversal* traversal, int scoring) noexcept nogil

cdef Vec own_axis(PosedShape* shape, PosedShape* other) noexcept nogil
cdef void set_axis(CoverTraversal* covers, int index, Vec direction) noexcept nogil
cdef void choose_axes(CoverTraversal* covers) noexcept nogil
cdef bint waits_for(Fan* fan, int lane, Fan* other, int other_lane) noexcept nogil
cdef bint open_larger(CoverTraversal* covers, Fan* waiting, Fan* larger) noexcept nogil
cdef bint open_one(CoverTraversal* covers, Fan* waiting, int lanes, Fan* parent, int lane) noexcept nogil
cdef bint open_both(CoverTraversal* covers, Fan* first, int first_lane, Fan* second, int second_lane) noexcept nogil
cdef int next_pair(PairScores* scores, uint64_t pairs, float limit) noexcept nogil
cdef bint take_pair(CoverTraversal* covers, Fan* rows, Fan* columns, int place, uint64_t* pairs) noexcept nogil
cdef bint visit_best_first(CoverTraversal* covers, Fan* rows, Fan* columns, uint64_t pairs) noexcept nogil
cdef uint64_t pairs_of(int rows, int columns) noexcept nogil
cdef float score_limit(CoverTraversal* covers) noexcept nogil
cdef bint visit_pieces(CoverTraversal* covers) noexcept nogil

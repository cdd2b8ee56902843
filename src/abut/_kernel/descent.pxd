from abut._kernel.figure cimport Figure
from abut._kernel.nodes cimport Node
from abut._kernel.piece cimport Piece, PiecePair
from abut._kernel.vec cimport Rect, Vec

# The least that any pair of pieces under two nodes can score: a gap, a distance travelled or an angle.
ctypedef double (*Bound)(Descent* descent, Node* a, Node* b) noexcept nogil
# Given each pair of pieces whose bound is within the limit. It may lower the limit; True ends the descent.
ctypedef bint (*Visit)(Descent* descent, PiecePair* pair) noexcept nogil

cdef struct Descent:
    Figure a
    Figure b
    Bound bound
    Visit visit
    void* query
    double limit
    # Whether pieces that straddle that figure's inner seams are visited too.
    bint bridges_in_a
    bint bridges_in_b

cdef struct Ranking:
    double[4] bounds
    int[4] order

cdef Descent descent_of(Figure* a, Figure* b, Bound bound, Visit visit, void* query, double limit) noexcept nogil
cdef bint bridge_seams(Descent* descent) noexcept nogil
cdef bint descend(Descent* descent) noexcept nogil
cdef bint descend_from(Descent* descent, Node* a, Node* b) noexcept nogil
cdef bint splits_first(Descent* descent, Node* a, Node* b) noexcept nogil
cdef void insert_rank(Ranking* ranking, int child, double bound) noexcept nogil
cdef bint visit_leaves(Descent* descent, Node* a, Node* b) noexcept nogil
cdef bint visit_pixel_bridges(Descent* descent, PiecePair* pair, Figure* mask, Piece* piece) noexcept nogil
cdef bint seam_is_solid(Figure* mask, Rect box, bint downward, int step) noexcept nogil

cdef bint has_shaped_leaf(Descent* descent, Node* a, Node* b) noexcept nogil
cdef double gap_bound(Descent* descent, Node* a, Node* b) noexcept nogil
cdef double travel_bound(Descent* descent, Node* a, Node* b, Vec direction, double gap, double reach) noexcept nogil

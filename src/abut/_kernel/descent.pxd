from abut._kernel.figure cimport Figure, is_convex, is_sharp, seen_from
from abut._kernel.nodes cimport Node
from abut._kernel.piece cimport Piece, PiecePair
from abut._kernel.shadows cimport Axes, Projector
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
    double leaf_bonus  # taken off a leaf's rank when any pair within the limit will do: a leaf is large and sure
    # Set on starting.
    bint boxes_decide  # any pair will do and all the pieces are boxes, so the four axes are the whole bound
    double radius  # of both
    Axes axes
    Projector of_a
    Projector of_b
    # For a bound on travel.
    Vec direction
    double[4] slowness  # the distance travelled for each unit along an axis

cdef struct Rank:
    double key
    double bound
    Node* node

cdef struct Ranking:
    int count
    Rank[4] ranks


cdef inline void start_descent(
    Descent* descent, Figure* a, Figure* b, Bound bound, Visit visit, void* query, double limit
) noexcept nogil:
    """Its pieces are placed as seen from a's position."""
    descent.a = seen_from(a, a.pose.position)
    descent.b = seen_from(b, a.pose.position)
    descent.bound = bound
    descent.visit = visit
    descent.query = query
    descent.limit = limit
    descent.bridges_in_a = descent.bridges_in_b = False
    descent.direction = Vec(0, 0)
    descent.leaf_bonus = 0

cdef inline void start_meeting(
    Descent* descent, Figure* a, Figure* b, Bound bound, Visit visit, void* query, double limit
) noexcept nogil:
    """For the pairs of pieces whose gap is within a limit, in no particular order."""
    start_descent(descent, a, b, bound, visit, query, limit)
    descent.leaf_bonus = 1e6

cdef inline bint is_bridged(Descent* descent) noexcept nogil:
    return descent.bridges_in_a or descent.bridges_in_b

cdef inline bint bridge_seams(Descent* descent) noexcept nogil:
    """Turns bridges on where they are needed, and says if they are.

    A mask's bridges stick out of its nodes: with them, a node may be skipped only if it is not even touched.
    """
    descent.bridges_in_a = not is_convex(&descent.a) and is_sharp(&descent.b)
    descent.bridges_in_b = not is_convex(&descent.b) and is_sharp(&descent.a)
    return is_bridged(descent)

cdef bint descend(Descent* descent) noexcept nogil
cdef void aim(Descent* descent) noexcept nogil
cdef bint descend_from(Descent* descent, Node* a, Node* b) noexcept nogil
cdef bint splits_first(Node* a, Node* b) noexcept nogil
cdef void rank_child(Ranking* ranking, Rank rank) noexcept nogil
cdef bint visit_leaves(Descent* descent, Node* a, Node* b) noexcept nogil
cdef bint visit_pixel_bridges(Descent* descent, PiecePair* pair, Figure* mask, Piece* piece) noexcept nogil
cdef bint seam_is_solid(Figure* mask, Rect box, bint downward, int step) noexcept nogil

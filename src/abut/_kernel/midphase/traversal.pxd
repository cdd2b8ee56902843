from abut._kernel.base.vec cimport Vec
from abut._kernel.midphase.nodes cimport Node
from abut._kernel.midphase.projection cimport Axes, AxisProjector
from abut._kernel.shape.piece cimport PiecePair
from abut._kernel.shape.posed_shape cimport PosedShape, is_convex, is_sharp, relative_to

# The least that any pair of pieces under two nodes can score: a gap, a distance travelled or an angle.
ctypedef double (*LowerBound)(Traversal* traversal, Node* a, Node* b) noexcept nogil
# Given each pair of pieces whose bound is within the limit. It may lower the limit; True ends the traversal.
ctypedef bint (*PieceVisitor)(Traversal* traversal, PiecePair* pair) noexcept nogil

cdef struct Traversal:
    PosedShape a
    PosedShape b
    LowerBound bound
    PieceVisitor visit
    void* query
    double limit
    # Whether pieces that straddle that shape's inner seams are visited too.
    bint bridges_in_a
    bint bridges_in_b
    bint any_hit  # any pair within the limit will do, so a leaf, which is large and sure, goes before a nearer inner node
    # Set on starting.
    bint boxes_decide  # any pair will do, the bound is `gap_bound` and all pieces are boxes: the four axes suffice
    double radius  # of both
    Axes axes
    AxisProjector of_a
    AxisProjector of_b
    # For a bound on travel.
    Vec direction
    double[4] inv_speed  # the distance travelled for each unit along an axis

cdef struct Rank:
    bint is_preferred  # it goes before all that are not, whatever their bounds
    double bound
    Node* node

cdef struct Ranking:
    int count
    Rank[4] ranks


cdef inline void start_traversal(
    Traversal* traversal, PosedShape* a, PosedShape* b, LowerBound bound, PieceVisitor visit, void* query, double limit
) noexcept nogil:
    """Its pieces are placed as seen from a's position."""
    traversal.a = relative_to(a, a.pose.position)
    traversal.b = relative_to(b, a.pose.position)
    traversal.bound = bound
    traversal.visit = visit
    traversal.query = query
    traversal.limit = limit
    traversal.bridges_in_a = traversal.bridges_in_b = False
    traversal.direction = Vec(0, 0)
    traversal.any_hit = False

cdef inline void start_overlap_traversal(
    Traversal* traversal, PosedShape* a, PosedShape* b, LowerBound bound, PieceVisitor visit, void* query, double limit
) noexcept nogil:
    """For the pairs of pieces whose gap is within a limit, in no particular order."""
    start_traversal(traversal, a, b, bound, visit, query, limit)
    traversal.any_hit = True

cdef inline bint goes_before(Rank rank, Rank other) noexcept nogil:
    return rank.is_preferred if rank.is_preferred != other.is_preferred else rank.bound < other.bound

cdef inline bint is_bridged(Traversal* traversal) noexcept nogil:
    return traversal.bridges_in_a or traversal.bridges_in_b

cdef inline bint bridge_seams(Traversal* traversal) noexcept nogil:
    """Turns bridges on where they are needed, and says if they are.

    A mask's bridges stick out of its nodes: with them, a node may be skipped only if it is not even touched.
    """
    traversal.bridges_in_a = not is_convex(&traversal.a) and is_sharp(&traversal.b)
    traversal.bridges_in_b = not is_convex(&traversal.b) and is_sharp(&traversal.a)
    return is_bridged(traversal)

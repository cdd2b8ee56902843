from abut._kernel.base.vec cimport Path, Vec
from abut._kernel.cast.cast_hit cimport CastHit
from abut._kernel.convex.convex_cast cimport ToiInterval
from abut._kernel.midphase.nodes cimport Node
from abut._kernel.midphase.traversal cimport Traversal
from abut._kernel.shape.body cimport Body
from abut._kernel.shape.piece cimport Piece, PiecePair
from abut._kernel.shape.posed_shape cimport PosedShape

cdef enum:
    # Ranks below that of any side that opposes a ray.
    SIDE_ALONG_RAY = -2
    NO_SIDE = -3

cdef struct RayCast:
    Path path
    Body* body
    CastHit hit

cdef struct SideSearch:
    Path path
    bint at_start  # the hit is at the ray's start
    double probe_reach
    double best_rank
    Vec normal

cdef CastHit cast_ray(Body* body, Vec start, Path path, double limit) noexcept nogil
cdef void resolve_ray_normal(CastHit* hit, Vec start, Path path) noexcept nogil

cdef double ray_bound(Traversal* traversal, Node* a, Node* b) noexcept nogil
cdef bint visit_ray(Traversal* traversal, PiecePair* pair) noexcept nogil
cdef bint leads_away(PiecePair* pair, ToiInterval* interval, Path path) noexcept nogil
cdef bint leaves(Vec normal, Path path) noexcept nogil
cdef void land_on_edge(CastHit* hit, ToiInterval* interval, double radius, Vec direction) noexcept nogil
cdef void land_on_corner(CastHit* hit, ToiInterval* interval, double radius, Vec direction) noexcept nogil
cdef double probe_reach(PosedShape* target) noexcept nogil
cdef void find_side(PosedShape* target, Vec point, SideSearch* search) noexcept nogil
cdef bint visit_sides(Traversal* traversal, PiecePair* pair) noexcept nogil
cdef double rank_of_side(SideSearch* search, Vec normal) noexcept nogil
cdef bint is_surface(PosedShape* target, Piece* piece, Vec normal, SideSearch* search) noexcept nogil

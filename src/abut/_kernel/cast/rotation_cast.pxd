from abut._kernel.base.vec cimport Vec
from abut._kernel.convex.separation cimport Separation
from abut._kernel.midphase.nodes cimport Node
from abut._kernel.midphase.traversal cimport Traversal
from abut._kernel.shape.body cimport Body, Obstacles
from abut._kernel.shape.piece cimport Piece, PiecePair
from abut._kernel.shape.posed_shape cimport PosedShape

cdef struct RotationCast:
    # All in degrees. `sign` gives the direction, and the others count along it from `start`.
    double start
    double sign
    double wanted
    double free
    # The pieces that meet after `free`, and the normal between them.
    PiecePair pair
    Vec normal

cdef double cast_rotation(PosedShape* moving, Obstacles* obstacles, double start, double degrees) noexcept nogil
cdef void rotate_against(PosedShape* moving, Obstacles* obstacles, Body* body, RotationCast* query) noexcept nogil
cdef double rotation_bound(Traversal* traversal, Node* a, Node* b) noexcept nogil
cdef bint visit_rotation(Traversal* traversal, PiecePair* pair) noexcept nogil
cdef Separation separation_after(PiecePair* pair, RotationCast* query, double degrees) noexcept nogil
cdef double closing_angle(PiecePair* pair, RotationCast* query, double degrees, Separation penetration) noexcept nogil
cdef double safe_step(PiecePair* pair, RotationCast* query, Separation apart, double least_gap) noexcept nogil
cdef double first_crossing(Piece* piece, Vec normal, double sign, double allowance) noexcept nogil

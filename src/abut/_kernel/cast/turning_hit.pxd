from abut._kernel.base.vec cimport Vec
from abut._kernel.cast.cast_hit cimport CastHit
from abut._kernel.cast.motion cimport Motion
from abut._kernel.cast.turning_cast cimport TurningCast
from abut._kernel.convex.separation cimport Separation
from abut._kernel.midphase.traversal cimport Traversal
from abut._kernel.shape.body cimport Body, Obstacles
from abut._kernel.shape.piece cimport PiecePair
from abut._kernel.shape.posed_shape cimport PosedShape

cdef enum:
    # Running out of either leaves a time at which the shapes are Touching, as any time on the way back is.
    MAX_ROOT_STEPS = 40
    MAX_EARLIER_PAIRS = 256

cdef struct GapSample:
    double time
    double gap

cdef struct DeepPair:
    double gap
    PiecePair pair

cdef double closing_time(PosedShape* moving, PosedShape* obstacle, TurningCast* query, PiecePair* pair) noexcept nogil
cdef CastHit resolve_turning_hit(PosedShape* moving, Body* body, Obstacles* neighbours, TurningCast* query) noexcept nogil
cdef bint find_deep_pair(
    PosedShape* moving, PosedShape* obstacle, Motion* motion, double time, double depth, PiecePair* pair
) noexcept nogil

cdef Vec contact_velocity(PiecePair* pair, Motion* motion, Vec normal) noexcept nogil
cdef double pair_closing_time(PiecePair* pair, Motion* motion, double sunk_time, Separation apart, bint is_hit) noexcept nogil
cdef double root_between(PiecePair* pair, Motion* motion, GapSample early, GapSample late) noexcept nogil
cdef bint visit_deep_pair(Traversal* traversal, PiecePair* pair) noexcept nogil

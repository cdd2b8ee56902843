"""What a ray, a sweep or a turn runs into."""

from abut._kernel.base.tolerances cimport EPSILON, INFINITY, PRUNE_MARGIN
from abut._kernel.base.vec cimport Vec
from abut._kernel.shape.body cimport Body

cdef struct CastHit:
    Body* body  # NULL for a miss
    double distance  # to where the gap closes
    double overlap_distance  # to where the two would be Overlapping
    Vec point
    Vec normal
    bint normal_is_final  # the normal needs no second look, as it does at a corner


cdef inline CastHit no_hit() noexcept nogil:
    return CastHit(NULL, INFINITY, INFINITY, Vec(0, 0), Vec(0, 0), False)

cdef inline bint precedes(double distance, double overlap_distance, CastHit* other) noexcept nogil:
    """The nearer hit leads; of two at one distance, the one that would be penetrated first."""
    if abs(distance - other.distance) <= PRUNE_MARGIN:
        return overlap_distance < other.overlap_distance - EPSILON
    return distance < other.distance

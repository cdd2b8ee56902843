"""What a ray, a sweep or a turn runs into."""

from abut._kernel.body cimport Body
from abut._kernel.tolerances cimport INFINITY, NOISE, SLACK
from abut._kernel.vec cimport Vec

cdef struct Strike:
    Body* body  # NULL for a miss
    double distance  # to where the gap closes
    double sinking  # to where the two would be Overlapping
    Vec point
    Vec normal
    bint plain  # the normal needs no second look, as it does at a corner


cdef inline Strike no_strike() noexcept nogil:
    return Strike(NULL, INFINITY, INFINITY, Vec(0, 0), Vec(0, 0), False)

cdef inline bint precedes(double distance, double sinking, Strike* other) noexcept nogil:
    """The nearer strike leads; of two at one distance, the one that would be penetrated first."""
    if abs(distance - other.distance) <= SLACK:
        return sinking < other.sinking - NOISE
    return distance < other.distance

"""The point nearest an anchor that lies in some half planes, one plane at a time (Seidel's method).

When the nearest point so far breaks a new plane, the new nearest point lies on that plane's edge.
"""

from abut._kernel.base.tolerances cimport ALLOWED_PENETRATION, EPSILON, INFINITY
from abut._kernel.base.vec cimport Vec, clamped, dot, mul_add, perpendicular

cdef struct HalfPlane:
    # The points p with dot(normal, p) >= offset.
    Vec normal
    double offset

cdef struct Edge:
    # The stretch of a plane's edge that other planes allow, measured from the anchor's foot on it.
    Vec foot
    Vec direction
    double low
    double high


cdef inline double shortfall(HalfPlane plane, Vec point) noexcept nogil:
    return plane.offset - dot(plane.normal, point)

cdef inline Edge edge_of(HalfPlane plane, Vec anchor) noexcept nogil:
    return Edge(mul_add(anchor, plane.normal, shortfall(plane, anchor)), perpendicular(plane.normal), -INFINITY, INFINITY)

cdef inline bint narrow(Edge* edge, HalfPlane plane) noexcept nogil:
    """False once nothing is left. The allowance keeps a slot that fits exactly."""
    cdef double rate = dot(plane.normal, edge.direction), needed = shortfall(plane, edge.foot)
    if rate > EPSILON:
        edge.low = max(edge.low, needed / rate)
    elif rate < -EPSILON:
        edge.high = min(edge.high, needed / rate)
    elif needed > ALLOWED_PENETRATION / 2:
        return False
    return edge.low <= edge.high + ALLOWED_PENETRATION / 2

cdef inline Vec nearest_on(Edge* edge) noexcept nogil:
    return mul_add(edge.foot, edge.direction, clamped(0, edge.low, edge.high))

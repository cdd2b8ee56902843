"""The point nearest an anchor that lies in some half planes, one plane at a time (Seidel's method).

When the nearest point so far breaks a new plane, the new nearest point lies on that plane's edge.
"""

from abut._kernel.tolerances cimport INFINITY, NOISE, SKIN
from abut._kernel.vec cimport Vec, along, clamped, dot, perpendicular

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
    return Edge(along(anchor, plane.normal, shortfall(plane, anchor)), perpendicular(plane.normal), -INFINITY, INFINITY)

cdef inline bint narrow(Edge* edge, HalfPlane plane) noexcept nogil:
    """False once nothing is left. The allowance keeps a slot that fits exactly."""
    cdef double rate = dot(plane.normal, edge.direction), needed = shortfall(plane, edge.foot)
    if rate > NOISE:
        edge.low = max(edge.low, needed / rate)
    elif rate < -NOISE:
        edge.high = min(edge.high, needed / rate)
    elif needed > SKIN / 2:
        return False
    return edge.low <= edge.high + SKIN / 2

cdef inline Vec nearest_on(Edge* edge) noexcept nogil:
    return along(edge.foot, edge.direction, clamped(0, edge.low, edge.high))

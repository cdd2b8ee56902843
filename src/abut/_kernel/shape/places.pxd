"""The nine places on a shape's box that an origin can follow. The top is the side with the least y."""

from abut._kernel.base.vec cimport Aabb, Vec, aabb_center, aabb_grown
from abut._kernel.shape.posed_shape cimport Geometry

cdef enum:
    # Checksums hold these numbers.
    NO_PLACE = 0
    AT_CENTER
    AT_TOP_LEFT
    AT_MID_TOP
    AT_TOP_RIGHT
    AT_MID_LEFT
    AT_MID_RIGHT
    AT_BOTTOM_LEFT
    AT_MID_BOTTOM
    AT_BOTTOM_RIGHT


cdef inline Vec origin_on(Geometry* geometry, int place, Vec fixed) noexcept nogil:
    """The origin that a collider has with this geometry. It is `fixed` if it follows no place."""
    if place == NO_PLACE:
        return fixed
    cdef Vec point = aabb_center(geometry.local_aabb)
    cdef Aabb box = aabb_grown(geometry.local_aabb, geometry.radius)
    if place in (AT_TOP_LEFT, AT_MID_LEFT, AT_BOTTOM_LEFT):
        point.x = box.low.x
    elif place in (AT_TOP_RIGHT, AT_MID_RIGHT, AT_BOTTOM_RIGHT):
        point.x = box.high.x
    if place in (AT_TOP_LEFT, AT_MID_TOP, AT_TOP_RIGHT):
        point.y = box.low.y
    elif place in (AT_BOTTOM_LEFT, AT_MID_BOTTOM, AT_BOTTOM_RIGHT):
        point.y = box.high.y
    return point

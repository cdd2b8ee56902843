"""A disc or a box as one kind of shape, a rectangle with a radius, for the closed forms of contacts and casts."""

from abut._kernel.base.vec cimport Vec, aabb_center, add, clamped, inv_rotate, rotate, sub
from abut._kernel.shape.posed_shape cimport BOX, DISC, PosedShape, half_size, offset_to, world_radius

cdef struct RoundedRect:
    Vec center
    Vec rotation
    Vec half  # zero in a disc
    double radius  # zero in a box


cdef inline bint is_disc(PosedShape* shape) noexcept nogil:
    return shape.geometry.shape_type == DISC

cdef inline bint is_disc_or_box(PosedShape* shape) noexcept nogil:
    return shape.geometry.shape_type == DISC or shape.geometry.shape_type == BOX

cdef inline RoundedRect rounded_rect(PosedShape* shape, Vec viewpoint) noexcept nogil:
    cdef Vec center = add(sub(shape.pose.position, viewpoint), offset_to(&shape.pose, aabb_center(shape.geometry.local_aabb)))
    if is_disc(shape):
        return RoundedRect(center, Vec(1, 0), Vec(0, 0), world_radius(shape))
    return RoundedRect(center, shape.pose.rotation, half_size(&shape.pose, shape.geometry.local_aabb), 0)

cdef inline Vec into_rect(RoundedRect* rect, Vec point) noexcept nogil:
    """To the rectangle's own axes, from its centre."""
    return inv_rotate(sub(point, rect.center), rect.rotation)

cdef inline Vec out_of_rect(RoundedRect* rect, Vec local) noexcept nogil:
    return add(rect.center, rotate(local, rect.rotation))

cdef inline Vec nearest_in_rect(RoundedRect* rect, Vec local) noexcept nogil:
    """In its own axes, and without its radius."""
    return Vec(clamped(local.x, -rect.half.x, rect.half.x), clamped(local.y, -rect.half.y, rect.half.y))

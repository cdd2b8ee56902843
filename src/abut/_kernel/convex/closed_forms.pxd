"""Shortcuts for the gap between discs and rectangles. Each agrees with `separation`."""

from abut._kernel.base.vec cimport Aabb, Vec, aabb_center, add, inv_rotate, norm, sub
from abut._kernel.shape.posed_shape cimport Pose, PosedShape, half_size, offset_to, to_world, world_radius

cdef struct RectAxes:
    # For a's x and y, then b's x and y: where a's centre lies from b's, and the sum of their half extents.
    Vec offset_in_a
    Vec half_extent_in_a
    Vec offset_in_b
    Vec half_extent_in_b


cdef inline RectAxes rect_axes(Pose* a, Aabb a_box, Pose* b, Aabb b_box) noexcept nogil:
    cdef Vec offset = sub(to_world(a, aabb_center(a_box)), to_world(b, aabb_center(b_box)))
    cdef Vec a_half = half_size(a, a_box), b_half = half_size(b, b_box), rotation = inv_rotate(b.rotation, a.rotation)
    cdef double cosine = abs(rotation.x), sine = abs(rotation.y)
    return RectAxes(
        inv_rotate(offset, a.rotation),
        Vec(a_half.x + cosine * b_half.x + sine * b_half.y, a_half.y + sine * b_half.x + cosine * b_half.y),
        inv_rotate(offset, b.rotation),
        Vec(b_half.x + cosine * a_half.x + sine * a_half.y, b_half.y + sine * a_half.x + cosine * a_half.y),
    )

cdef inline double widest_axis_gap(RectAxes* axes) noexcept nogil:
    """Exact when negative; else the true gap is up to sqrt(2) times more."""
    return max(max(abs(axes.offset_in_a.x) - axes.half_extent_in_a.x, abs(axes.offset_in_a.y) - axes.half_extent_in_a.y),
               max(abs(axes.offset_in_b.x) - axes.half_extent_in_b.x, abs(axes.offset_in_b.y) - axes.half_extent_in_b.y))

cdef inline double rect_axis_gap(Pose* a, Aabb a_box, Pose* b, Aabb b_box) noexcept nogil:
    cdef RectAxes axes = rect_axes(a, a_box, b, b_box)
    return widest_axis_gap(&axes)

cdef inline double corner_gap(double gap_x, double gap_y) noexcept nogil:
    """The signed distance to a rectangle, from the gaps along its two axes. Adding a magnitude spares a branch."""
    return norm(Vec(gap_x + abs(gap_x), gap_y + abs(gap_y))) / 2 + min(max(gap_x, gap_y), 0.0)

cdef inline double point_rect_gap(Vec point, Pose* pose, Aabb box) noexcept nogil:
    cdef Vec offset = inv_rotate(sub(point, to_world(pose, aabb_center(box))), pose.rotation), half = half_size(pose, box)
    return corner_gap(abs(offset.x) - half.x, abs(offset.y) - half.y)

cdef inline double disc_gap(PosedShape* a, PosedShape* b) noexcept nogil:
    """The same in either order."""
    cdef Vec offsets = sub(offset_to(&b.pose, b.geometry.local_aabb.low), offset_to(&a.pose, a.geometry.local_aabb.low))
    return norm(add(sub(b.pose.position, a.pose.position), offsets)) - (world_radius(a) + world_radius(b))

cdef inline double disc_box_gap(PosedShape* disc, PosedShape* box) noexcept nogil:
    cdef Vec center = add(sub(disc.pose.position, box.pose.position), offset_to(&disc.pose, disc.geometry.local_aabb.low))
    cdef Pose pose = Pose(Vec(0, 0), box.pose.rotation, box.pose.scale, box.pose.origin)
    return point_rect_gap(center, &pose, box.geometry.local_aabb) - world_radius(disc)

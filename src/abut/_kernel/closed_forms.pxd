"""Shortcuts for the gap between discs and rectangles. Each agrees with `separation`."""

from abut._kernel.figure cimport Figure, Pose, arm_to, half_size, to_world, world_radius
from abut._kernel.vec cimport Rect, Vec, add, norm, rect_center, sub, unturned

cdef struct RectAxes:
    # For a's x and y, then b's x and y: where a's centre lies from b's, and the sum of their half extents.
    Vec offset_in_a
    Vec reach_in_a
    Vec offset_in_b
    Vec reach_in_b


cdef inline RectAxes rect_axes(Pose* a, Rect a_box, Pose* b, Rect b_box) noexcept nogil:
    cdef Vec offset = sub(to_world(a, rect_center(a_box)), to_world(b, rect_center(b_box)))
    cdef Vec a_half = half_size(a, a_box), b_half = half_size(b, b_box), turn = unturned(b.turn, a.turn)
    cdef double cosine = abs(turn.x), sine = abs(turn.y)
    return RectAxes(
        unturned(offset, a.turn),
        Vec(a_half.x + cosine * b_half.x + sine * b_half.y, a_half.y + sine * b_half.x + cosine * b_half.y),
        unturned(offset, b.turn),
        Vec(b_half.x + cosine * a_half.x + sine * a_half.y, b_half.y + sine * a_half.x + cosine * a_half.y),
    )

cdef inline double rect_axis_gap(Pose* a, Rect a_box, Pose* b, Rect b_box) noexcept nogil:
    """The widest gap on the four axes. Exact when negative; else the true gap is up to sqrt(2) times more."""
    cdef RectAxes axes = rect_axes(a, a_box, b, b_box)
    return max(max(abs(axes.offset_in_a.x) - axes.reach_in_a.x, abs(axes.offset_in_a.y) - axes.reach_in_a.y),
               max(abs(axes.offset_in_b.x) - axes.reach_in_b.x, abs(axes.offset_in_b.y) - axes.reach_in_b.y))

cdef inline double corner_gap(double gap_x, double gap_y) noexcept nogil:
    """The signed distance to a rectangle, from the gaps along its two axes. Adding a magnitude spares a branch."""
    return norm(Vec(gap_x + abs(gap_x), gap_y + abs(gap_y))) / 2 + min(max(gap_x, gap_y), 0.0)

cdef inline double point_rect_gap(Vec point, Pose* pose, Rect box) noexcept nogil:
    cdef Vec offset = unturned(sub(point, to_world(pose, rect_center(box))), pose.turn), half = half_size(pose, box)
    return corner_gap(abs(offset.x) - half.x, abs(offset.y) - half.y)

cdef inline double disc_gap(Figure* a, Figure* b) noexcept nogil:
    """The same in either order."""
    cdef Vec arms = sub(arm_to(&b.pose, b.geometry.core.low), arm_to(&a.pose, a.geometry.core.low))
    return norm(add(sub(b.pose.position, a.pose.position), arms)) - (world_radius(a) + world_radius(b))

cdef inline double disc_box_gap(Figure* disc, Figure* box) noexcept nogil:
    cdef Vec center = add(sub(disc.pose.position, box.pose.position), arm_to(&disc.pose, disc.geometry.core.low))
    cdef Pose pose = Pose(Vec(0, 0), box.pose.turn, box.pose.scale, box.pose.origin)
    return point_rect_gap(center, &pose, box.geometry.core) - world_radius(disc)

"""Closed forms for two rectangles that do not overlap. Their Minkowski outline has the sides of both."""

from libc.math cimport copysign, sqrt

from abut._kernel.base.tolerances cimport TOLERANCE
from abut._kernel.base.vec cimport Vec, add, clamped, dot, inv_rotate, rotate, scaled
from abut._kernel.convex.closed_forms cimport RectAxes, rect_axes
from abut._kernel.convex.separation cimport Separation
from abut._kernel.shape.piece cimport Piece, PiecePair
from abut._kernel.shape.posed_shape cimport half_size


cdef inline double excess(double value, double half) noexcept nogil:
    return value - clamped(value, -half, half)

cdef inline Vec shorter(Vec first, Vec second) noexcept nogil:
    cdef bint is_first = dot(first, first) <= dot(second, second)
    return Vec(first.x if is_first else second.x, first.y if is_first else second.y)

cdef inline Vec side_middles(Vec other_half, Vec turn) noexcept nogil:
    """In the outline of an upright rectangle and one that is turned, how far along x the middle of the side at +y is,
    and how far along y that of the side at +x. The turned one's farthest corner puts them there."""
    cdef double cosine = abs(turn.x), sine = abs(turn.y), sense = copysign(1, turn.x * turn.y)
    return scaled(Vec(cosine * other_half.x - sine * other_half.y, sine * other_half.x - cosine * other_half.y), sense)

cdef inline Vec offset_from_sides(Vec point, Vec reach, Vec half, Vec middles) noexcept nogil:
    """To a point from the nearer of the two sides of that outline which face it and are the upright rectangle's."""
    cdef Vec sense = Vec(copysign(1, point.x), copysign(1, point.y))
    return shorter(Vec(point.x - sense.x * reach.x, excess(point.y - sense.x * middles.y, half.y)),
                   Vec(excess(point.x - sense.y * middles.x, half.x), point.y - sense.y * reach.y))

cdef inline Separation rect_separation(Piece* a, Piece* b, RectAxes* axes) noexcept nogil:
    cdef Vec a_half = half_size(&a.pose, a.box), b_half = half_size(&b.pose, b.box)
    cdef Vec a_in_b = inv_rotate(a.pose.rotation, b.pose.rotation), b_in_a = Vec(a_in_b.x, -a_in_b.y)
    cdef Vec in_b = offset_from_sides(axes.offset_in_b, axes.half_extent_in_b, b_half, side_middles(a_half, a_in_b))
    cdef Vec in_a = offset_from_sides(axes.offset_in_a, axes.half_extent_in_a, a_half, side_middles(b_half, b_in_a))
    cdef double gap = sqrt(min(dot(in_b, in_b), dot(in_a, in_a)))
    cdef Vec offset = shorter(rotate(in_b, b.pose.rotation), rotate(in_a, a.pose.rotation))
    return Separation(gap, scaled(offset, 1 / gap))

cdef inline int sides_near(Vec point, Vec half, Vec rotation, Vec* normal) noexcept nogil:
    """Counts the sides of a rectangle that a point is outside or within twice TOLERANCE of, and adds up their normals."""
    cdef Vec inner = Vec(half.x - 2 * TOLERANCE, half.y - 2 * TOLERANCE)
    cdef int right = point.x > inner.x, left = point.x < -inner.x, down = point.y > inner.y, up = point.y < -inner.y
    normal[0] = add(normal[0], rotate(Vec(right - left, down - up), rotation))
    return right + left + down + up

cdef inline bint find_lone_side(PiecePair* pair, Vec* normal) noexcept nogil:
    """Whether two Touching rectangles are well away from every corner of their Minkowski outline; if so, which way."""
    cdef RectAxes axes = rect_axes(&pair.a.pose, pair.a.box, &pair.b.pose, pair.b.box)
    cdef Vec turn = inv_rotate(pair.a.pose.rotation, pair.b.pose.rotation)
    normal[0] = Vec(0, 0)
    cdef int count = sides_near(axes.offset_in_b, axes.half_extent_in_b, pair.b.pose.rotation, normal)
    if turn.x * turn.y != 0:
        count += sides_near(axes.offset_in_a, axes.half_extent_in_a, pair.a.pose.rotation, normal)
    return count == 1

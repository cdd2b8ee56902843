"""Closed forms for two rectangles that do not overlap. Their gap is that between one and a corner of the other."""

from libc.math cimport sqrt

from abut._kernel.base.tolerances cimport INFINITY, TOLERANCE
from abut._kernel.base.vec cimport Vec, add, dot, inv_rotate, negated, perpendicular, rotate, scaled, sub
from abut._kernel.convex.closed_forms cimport RectAxes, rect_axes
from abut._kernel.convex.separation cimport Separation
from abut._kernel.shape.piece cimport Piece, PiecePair
from abut._kernel.shape.posed_shape cimport half_size


cdef inline Vec nearer_offset(Vec best, Vec point, Vec half) noexcept nogil:
    """The shorter of `best` and the offset to a point from the upright rectangle with those half sides."""
    cdef Vec offset = Vec(point.x - min(max(point.x, -half.x), half.x), point.y - min(max(point.y, -half.y), half.y))
    cdef bint is_nearer = dot(offset, offset) < dot(best, best)
    return Vec(offset.x if is_nearer else best.x, offset.y if is_nearer else best.y)

cdef inline Vec offset_to_corners(Vec half, Vec center, Vec rotation, Vec other_half) noexcept nogil:
    """From an upright rectangle at (0, 0) to the nearest corner of another."""
    cdef Vec across = scaled(rotation, other_half.x), down = scaled(perpendicular(rotation), other_half.y)
    cdef Vec best = nearer_offset(Vec(INFINITY, 0), add(add(center, across), down), half)
    best = nearer_offset(best, sub(add(center, across), down), half)
    best = nearer_offset(best, add(sub(center, across), down), half)
    return nearer_offset(best, sub(sub(center, across), down), half)

cdef inline Separation rect_separation(Piece* a, Piece* b) noexcept nogil:
    cdef RectAxes axes = rect_axes(&a.pose, a.box, &b.pose, b.box)
    cdef Vec a_half = half_size(&a.pose, a.box), b_half = half_size(&b.pose, b.box)
    cdef Vec b_in_a = inv_rotate(b.pose.rotation, a.pose.rotation), a_in_b = Vec(b_in_a.x, -b_in_a.y)
    cdef Vec to_a = offset_to_corners(b_half, axes.offset_in_b, a_in_b, a_half)
    cdef Vec to_b = offset_to_corners(a_half, negated(axes.offset_in_a), b_in_a, b_half)
    cdef double gap = sqrt(min(dot(to_a, to_a), dot(to_b, to_b)))
    cdef Vec offset = rotate(to_a, b.pose.rotation) if dot(to_a, to_a) <= dot(to_b, to_b) else rotate(negated(to_b), a.pose.rotation)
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

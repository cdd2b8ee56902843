"""A piece is a posed convex outline plus a radius. Every shape is made of them."""

from abut._kernel.base.vec cimport Aabb, Vec, dot, inv_rotate, negated, perpendicular, rotate, sub, unit
from abut._kernel.shape.posed_shape cimport BOX, CONVEX, Pose, PosedShape, stretched, to_world, world_radius

cdef struct Piece:
    Pose pose
    Vec* points  # NULL for a single point or a rectangle, which `box` gives
    Aabb box
    int count
    bint is_bridge  # of a polygon; its square ends are no surface
    double radius  # in world units

cdef struct PiecePair:
    Piece a
    Piece b


cdef inline Piece rect_piece(Pose* pose, Aabb box) noexcept nogil:
    return Piece(pose[0], NULL, box, 4, False, 0)

cdef inline Piece whole_piece(PosedShape* shape) noexcept nogil:
    """The one piece of a convex shape."""
    cdef int shape_type = shape.geometry.shape_type
    cdef int count = shape.geometry.point_count if shape_type == CONVEX else 4 if shape_type == BOX else 1
    return Piece(shape.pose, shape.geometry.points, shape.geometry.local_aabb, count, False, world_radius(shape))

cdef inline bint is_rect(Piece* piece) noexcept nogil:
    return piece.points == NULL and piece.count == 4

cdef inline int next_corner(Piece* piece, int index) noexcept nogil:
    return <int>(index + 1 if index + 1 < piece.count else 0)

cdef inline Vec local_corner(Piece* piece, int index) noexcept nogil:
    """Corners are numbered so that they wind from +x toward +y in the world, mirrored or not."""
    cdef bint mirror_x = piece.pose.scale.x < 0, mirror_y = piece.pose.scale.y < 0
    if piece.points != NULL:
        return piece.points[piece.count - 1 - index if mirror_x != mirror_y else index]
    return Vec(piece.box.high.x if (index == 1 or index == 2) != mirror_x else piece.box.low.x,
               piece.box.high.y if (index >= 2) != mirror_y else piece.box.low.y)

cdef inline Vec corner(Piece* piece, int index) noexcept nogil:
    return to_world(&piece.pose, local_corner(piece, index))

cdef inline Vec edge_direction(Piece* piece, int index) noexcept nogil:
    """The direction from a corner to the next, from local coordinates so that short edges keep their precision."""
    cdef Vec edge
    if piece.points == NULL:
        edge = perpendicular(piece.pose.rotation) if index & 1 else piece.pose.rotation
        return negated(edge) if index & 2 else edge
    edge = sub(local_corner(piece, next_corner(piece, index)), local_corner(piece, index))
    return rotate(unit(stretched(&piece.pose, edge)), piece.pose.rotation)

cdef inline Vec farthest_box_corner(Piece* piece, Vec direction) noexcept nogil:
    cdef Vec local = stretched(&piece.pose, inv_rotate(direction, piece.pose.rotation))
    return to_world(&piece.pose, Vec(piece.box.high.x if local.x > 0 else piece.box.low.x,
                                     piece.box.high.y if local.y > 0 else piece.box.low.y))

cdef inline double support(Piece* piece, Vec direction) noexcept nogil:
    """How far the piece reaches along a unit direction."""
    if is_rect(piece):
        return dot(farthest_box_corner(piece, direction), direction) + piece.radius
    cdef double farthest = dot(corner(piece, 0), direction)
    cdef int index
    for index in range(1, piece.count):
        farthest = max(farthest, dot(corner(piece, index), direction))
    return farthest + piece.radius

cdef inline double gap_along(Piece* a, Piece* b, Vec normal) noexcept nogil:
    """The gap across the plane that `normal`, out of `b`, defines."""
    return -support(a, negated(normal)) - support(b, normal)

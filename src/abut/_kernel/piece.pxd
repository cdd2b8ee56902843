"""A piece is a posed convex outline plus a radius. Every shape is made of them."""

from abut._kernel.figure cimport BOX, CONVEX, Figure, Pose, stretched, to_world, world_radius
from abut._kernel.vec cimport Rect, Vec, dot, negated, perpendicular, sub, turned, unit

cdef struct Piece:
    Pose pose
    Vec* points  # NULL for a single point or a rectangle, which `box` gives
    Rect box
    int count
    double radius  # in world units

cdef struct PiecePair:
    Piece a
    Piece b


cdef inline Piece rect_piece(Pose* pose, Rect box) noexcept nogil:
    return Piece(pose[0], NULL, box, 4, 0)

cdef inline Piece whole_piece(Figure* figure) noexcept nogil:
    """The one piece of a convex figure."""
    cdef int form = figure.geometry.form
    cdef int count = figure.geometry.point_count if form == CONVEX else 4 if form == BOX else 1
    return Piece(figure.pose, figure.geometry.points, figure.geometry.core, count, world_radius(figure))

cdef inline bint is_rect(Piece* piece) noexcept nogil:
    return piece.points == NULL and piece.count == 4

cdef inline int next_corner(Piece* piece, int index) noexcept nogil:
    return index + 1 if index + 1 < piece.count else 0

cdef inline Vec local_corner(Piece* piece, int index) noexcept nogil:
    """Corners are numbered so that they wind from +x toward +y in the world, mirrored or not."""
    cdef bint mirror_x = piece.pose.scale.x < 0, mirror_y = piece.pose.scale.y < 0
    if piece.points != NULL:
        return piece.points[piece.count - 1 - index if mirror_x != mirror_y else index]
    return Vec(piece.box.high.x if (index == 1 or index == 2) != mirror_x else piece.box.low.x,
               piece.box.high.y if (index >= 2) != mirror_y else piece.box.low.y)

cdef inline Vec corner(Piece* piece, int index) noexcept nogil:
    return to_world(&piece.pose, local_corner(piece, index))

cdef inline Vec heading(Piece* piece, int index) noexcept nogil:
    """The direction from a corner to the next, from local coordinates so that short edges keep their precision."""
    cdef Vec edge
    if piece.points == NULL:
        edge = perpendicular(piece.pose.turn) if index & 1 else piece.pose.turn
        return negated(edge) if index & 2 else edge
    edge = sub(local_corner(piece, next_corner(piece, index)), local_corner(piece, index))
    return turned(unit(stretched(&piece.pose, edge)), piece.pose.turn)

cdef inline double support(Piece* piece, Vec direction) noexcept nogil:
    """How far the piece reaches along a unit direction."""
    cdef double farthest = dot(corner(piece, 0), direction)
    cdef int index
    for index in range(1, piece.count):
        farthest = max(farthest, dot(corner(piece, index), direction))
    return farthest + piece.radius

cdef inline double gap_along(Piece* a, Piece* b, Vec normal) noexcept nogil:
    """The gap across the plane that `normal`, out of `b`, defines."""
    return -support(a, negated(normal)) - support(b, normal)

"""A walk round the Minkowski difference b - a of two pieces' outlines: the shifts of `a` at which they meet.

Its sides are those of both pieces merged by heading, so its normals are the separating axes of the pair.
Unshifted, `a` stands at (0, 0); the radii grow the outline by their sum. The walk is linear and stores nothing.
"""

from abut._kernel.base.tolerances cimport INFINITY
from abut._kernel.base.vec cimport Vec, cross, dot, negated, sub
from abut._kernel.shape.piece cimport Piece, corner, edge_direction, next_corner

cdef struct Cursor:
    int index
    int edges_left
    Vec corner
    Vec direction

cdef struct MinkowskiWalk:
    Piece* a
    Piece* b
    Cursor on_a  # its heading is reversed, as `a` is subtracted
    Cursor on_b
    # The current side. Before the first, and for two points, `end` is the first corner.
    Vec start
    Vec end
    Vec direction
    Vec normal


cdef inline bint in_first_half_circle(Vec reference, Vec direction) noexcept nogil:
    cdef double sine = cross(reference, direction)
    return sine > 0 or (sine == 0 and dot(reference, direction) > 0)

cdef inline int first_edge_from(Piece* piece, Vec reference) noexcept nogil:
    """The side whose heading comes first, turning on from `reference`.

    Headings decide, since a tiny side's ends cannot be told apart. Rounding can fake the crossing on the far
    side of the piece, or hide it in a flat one: then the corner's place decides.
    """
    cdef bint was_first = in_first_half_circle(reference, edge_direction(piece, piece.count - 1)), is_first, found = False
    cdef double reach, best_reach = -INFINITY
    cdef int index, best = 0
    for index in range(piece.count):
        is_first = in_first_half_circle(reference, edge_direction(piece, index))
        if is_first and not was_first:
            reach = cross(corner(piece, index), reference)
            if not found or reach > best_reach:
                best, best_reach, found = index, reach, True
        was_first = is_first
    if not found:
        for index in range(piece.count):
            reach = cross(corner(piece, index), reference)
            if reach > best_reach:
                best, best_reach = index, reach
    return best

cdef inline Cursor cursor_at(Piece* piece, int index) noexcept nogil:
    if piece.count == 1:
        return Cursor(0, 0, corner(piece, 0), Vec(1, 0))
    return Cursor(index, piece.count, corner(piece, index), edge_direction(piece, index))

cdef inline void advance(Cursor* cursor, Piece* piece) noexcept nogil:
    cursor.index = next_corner(piece, cursor.index)
    cursor.edges_left -= 1
    cursor.corner = corner(piece, cursor.index)
    cursor.direction = edge_direction(piece, cursor.index)

cdef inline void start_walk(MinkowskiWalk* walk, Piece* a, Piece* b) noexcept nogil:
    walk.a = a
    walk.b = b
    walk.on_b = cursor_at(b, 0)
    walk.direction = walk.on_b.direction
    walk.on_a = cursor_at(a, first_edge_from(a, negated(walk.direction)) if a.count > 1 and b.count > 1 else 0)
    walk.on_a.direction = negated(walk.on_a.direction)
    walk.end = sub(walk.on_b.corner, walk.on_a.corner)

cdef inline bint b_goes_first(MinkowskiWalk* walk) noexcept nogil:
    if walk.on_a.edges_left == 0 or walk.on_b.edges_left == 0:
        return walk.on_a.edges_left == 0
    if dot(walk.on_a.direction, walk.on_b.direction) > 0:
        return cross(walk.on_b.direction, walk.on_a.direction) >= 0
    # The cross product cannot order opposite headings; both are within a half turn of the last one.
    return dot(walk.on_b.direction, walk.direction) >= dot(walk.on_a.direction, walk.direction)

cdef inline bint next_edge(MinkowskiWalk* walk) noexcept nogil:
    if walk.on_a.edges_left == 0 and walk.on_b.edges_left == 0:
        return False
    if b_goes_first(walk):
        walk.direction = walk.on_b.direction
        advance(&walk.on_b, walk.b)
    else:
        walk.direction = walk.on_a.direction
        advance(&walk.on_a, walk.a)
        walk.on_a.direction = negated(walk.on_a.direction)
    walk.start = walk.end
    walk.end = sub(walk.on_b.corner, walk.on_a.corner)
    walk.normal = Vec(walk.direction.y, -walk.direction.x)
    return True

cdef inline double edge_separation(MinkowskiWalk* walk) noexcept nogil:
    """How far (0, 0) lies outside the line of the current side."""
    return -dot(walk.start, walk.normal)

"""A walk round the Minkowski difference b - a of two pieces' outlines: the shifts of `a` at which they meet.

Its sides are those of both pieces merged by heading, so its normals are the separating axes of the pair.
Unshifted, `a` stands at (0, 0); the radii grow the outline by their sum. The walk is linear and stores nothing.
"""

from abut._kernel.piece cimport Piece, corner, heading, next_corner
from abut._kernel.tolerances cimport INFINITY
from abut._kernel.vec cimport Vec, cross, dot, negated, sub

cdef struct Cursor:
    int index
    int sides_left
    Vec corner
    Vec heading

cdef struct Outline:
    Piece* a
    Piece* b
    Cursor on_a  # its heading is reversed, as `a` is subtracted
    Cursor on_b
    # The current side. Before the first, and for two points, `end` is the first corner.
    Vec start
    Vec end
    Vec heading
    Vec normal


cdef inline bint in_first_half_turn(Vec reference, Vec direction) noexcept nogil:
    cdef double sine = cross(reference, direction)
    return sine > 0 or (sine == 0 and dot(reference, direction) > 0)

cdef inline int first_side_from(Piece* piece, Vec reference) noexcept nogil:
    """The side whose heading comes first, turning on from `reference`.

    Headings decide, since a tiny side's ends cannot be told apart. Rounding can fake the crossing on the far
    side of the piece, or hide it in a flat one: then the corner's place decides.
    """
    cdef bint was_first = in_first_half_turn(reference, heading(piece, piece.count - 1)), is_first, found = False
    cdef double reach, best_reach = -INFINITY
    cdef int index, best = 0
    for index in range(piece.count):
        is_first = in_first_half_turn(reference, heading(piece, index))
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
    return Cursor(index, piece.count, corner(piece, index), heading(piece, index))

cdef inline void advance(Cursor* cursor, Piece* piece) noexcept nogil:
    cursor.index = next_corner(piece, cursor.index)
    cursor.sides_left -= 1
    cursor.corner = corner(piece, cursor.index)
    cursor.heading = heading(piece, cursor.index)

cdef inline void start_outline(Outline* outline, Piece* a, Piece* b) noexcept nogil:
    outline.a = a
    outline.b = b
    outline.on_b = cursor_at(b, 0)
    outline.heading = outline.on_b.heading
    outline.on_a = cursor_at(a, first_side_from(a, negated(outline.heading)) if a.count > 1 and b.count > 1 else 0)
    outline.on_a.heading = negated(outline.on_a.heading)
    outline.end = sub(outline.on_b.corner, outline.on_a.corner)

cdef inline bint b_goes_first(Outline* outline) noexcept nogil:
    if outline.on_a.sides_left == 0 or outline.on_b.sides_left == 0:
        return outline.on_a.sides_left == 0
    if dot(outline.on_a.heading, outline.on_b.heading) > 0:
        return cross(outline.on_b.heading, outline.on_a.heading) >= 0
    # The cross product cannot order opposite headings; both are within a half turn of the last one.
    return dot(outline.on_b.heading, outline.heading) >= dot(outline.on_a.heading, outline.heading)

cdef inline bint next_side(Outline* outline) noexcept nogil:
    if outline.on_a.sides_left == 0 and outline.on_b.sides_left == 0:
        return False
    if b_goes_first(outline):
        outline.heading = outline.on_b.heading
        advance(&outline.on_b, outline.b)
    else:
        outline.heading = outline.on_a.heading
        advance(&outline.on_a, outline.a)
        outline.on_a.heading = negated(outline.on_a.heading)
    outline.start = outline.end
    outline.end = sub(outline.on_b.corner, outline.on_a.corner)
    outline.normal = Vec(outline.heading.y, -outline.heading.x)
    return True

cdef inline double side_height(Outline* outline) noexcept nogil:
    """How far (0, 0) lies outside the line of the current side."""
    return -dot(outline.start, outline.normal)

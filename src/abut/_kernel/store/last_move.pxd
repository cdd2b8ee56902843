from abut._kernel.shape.body cimport PLACED, UNCHANGED, Body


cdef inline void note_reshaping(Body* body) noexcept nogil:
    """Comes before a change of its shape, scale, angle or origin. The caller tells the body's own store."""
    if body.attached or body.since_move == UNCHANGED or body.since_move == PLACED:
        remember_sides(body)

cdef inline void note_placing(Body* body) noexcept nogil:
    """Comes before an assignment of its position. To the body that it is a part of, that is a change of shape."""
    if body.since_move == UNCHANGED:
        body.since_move = PLACED
        body.last_move.position = body.shape.pose.position
    if body.attached:
        note_part_changing(body)

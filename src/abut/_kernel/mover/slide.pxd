from abut._kernel.mover.mover cimport MoveHit, Mover

cdef enum:
    # Each leg passes a corner of some blocker. A slide with more legs than this stops where it has got to.
    MAX_LEGS = 16384
    # A hit at no distance repeats one of this many before it, if it has the same normal. No corner has more sides.
    RECENT_HITS = 4


cdef inline MoveHit* hit_at(Mover* mover, Py_ssize_t index) noexcept nogil:
    return <MoveHit*>mover.hits.items + index

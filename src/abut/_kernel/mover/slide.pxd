from abut._kernel.mover.mover cimport MoveHit, Mover
from abut._kernel.shape.body cimport Body

cdef enum:
    # Each leg passes a corner of some blocker. A slide with more legs than this stops where it has got to.
    MAX_LEGS = 16384
    # A hit at no distance repeats one of this many before it, if it has the same normal. No corner has more sides.
    RECENT_HITS = 4
    # Once this many bodies have refused to give way, a slide shoves no more.
    MAX_JAMMED = 16

ctypedef Body* BodyPointer

cdef struct Jammed:
    int count
    BodyPointer[MAX_JAMMED] bodies


cdef inline MoveHit* hit_at(Mover* mover, Py_ssize_t index) noexcept nogil:
    return <MoveHit*>mover.hits.items + index

from abut._kernel.base.vec cimport Vec
from abut._kernel.mover.glide cimport Glide
from abut._kernel.mover.mover cimport MoveHit, Mover

cdef enum:
    # Each leg passes a corner of some blocker. A slide with more legs than this stops where it has got to.
    MAX_LEGS = 16384
    # A hit at no distance repeats one of this many before it, if it has the same normal. No corner has more sides.
    RECENT_HITS = 4

cdef struct Slide:
    Vec delta  # a bounce or a ceiling may turn it
    double left  # the share of it that is unspent
    Vec step  # the next leg, if it spends all that is left
    Vec aim  # where that ends
    int stalls  # the surfaces met in a row without moving, after the first; -1 before any
    Py_ssize_t first_here  # the first of the hits that were met where the mover now is
    Vec last_normal  # of the surface met last, if it is certain
    Vec slipped_at  # where the last side-step began
    bint is_stopped  # a surface has left it no way to go
    double longest_leg  # a stride, along a smooth mask; otherwise infinity
    Glide glide


cdef inline MoveHit* hit_at(Mover* mover, Py_ssize_t index) noexcept nogil:
    return <MoveHit*>mover.hits.items + index

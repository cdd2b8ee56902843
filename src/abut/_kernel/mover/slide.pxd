from abut._kernel.base.vec cimport Vec
from abut._kernel.cast.cast_hit cimport CastHit
from abut._kernel.mover.mover cimport MoveHit, Mover
from abut._kernel.overlap.contact_faces cimport ContactFaces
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

cdef double slide(Mover* mover, Vec delta, double left) noexcept nogil
cdef Vec free_step(Mover* mover, Vec rest) noexcept nogil
cdef void record_hit(Mover* mover, CastHit* hit, double fraction, int surface_kind) noexcept nogil
cdef void stand_on(Mover* mover, CastHit* hit) noexcept nogil

cdef void forget_tied_walls(Mover* mover, Py_ssize_t first, Vec delta) noexcept nogil
cdef void name_owner(Mover* mover, CastHit* hit) noexcept nogil
cdef bint is_repeat(Mover* mover, CastHit* hit) noexcept nogil
cdef bint may_give_way(Mover* mover, Jammed* jammed, Body* body) noexcept nogil
cdef bint gives_way(Mover* mover, Jammed* jammed, CastHit* hit, Vec rest) noexcept nogil
cdef void keep_unyielding(Mover* mover, Jammed* jammed) noexcept nogil
cdef bint is_cornered(Mover* mover, Vec rest, CastHit* hit, Vec other) noexcept nogil
cdef Vec next_step(Mover* mover, Vec rest, CastHit* hit, int surface_kind, int stalls) noexcept nogil
cdef Vec best_free_step(Mover* mover, Vec rest, ContactFaces* faces, bint last_resort) noexcept nogil
cdef double steady(double aim, double position, double step) noexcept nogil

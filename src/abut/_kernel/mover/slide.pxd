from abut._kernel.base.vec cimport Vec
from abut._kernel.cast.cast_hit cimport CastHit
from abut._kernel.mover.mover cimport MoveHit, Mover
from abut._kernel.overlap.contact_faces cimport ContactFaces

cdef enum:
    # Each leg passes a corner of some blocker. A move with more legs than this stops where it has got to.
    MAX_LEGS = 16384


cdef inline MoveHit* hit_at(Mover* mover, Py_ssize_t index) noexcept nogil:
    return <MoveHit*>mover.hits.items + index

cdef double slide(Mover* mover, Vec delta, double left, bint keep_sliding) noexcept nogil
cdef Vec free_step(Mover* mover, Vec rest) noexcept nogil
cdef int record_hit(Mover* mover, CastHit* hit, double fraction) noexcept nogil

cdef Vec next_step(Mover* mover, Vec rest, CastHit* hit, int surface_kind, bint stalled) noexcept nogil
cdef Vec best_free_step(Mover* mover, Vec rest, ContactFaces* faces, bint last_resort) noexcept nogil
cdef double steady(double aim, double position, double step) noexcept nogil

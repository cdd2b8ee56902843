from abut._kernel.base.vec cimport Vec
from abut._kernel.mover.mover cimport Mover

cdef struct MoveOutcome:
    bint stuck  # it started inside blockers and could not be pushed out, so it has not moved
    double unspent  # the share of the delta that is left

cdef MoveOutcome move_body(Mover* mover, Vec delta, bint keep_sliding, double slip) noexcept nogil

cdef bint leave_blockers(Mover* mover) noexcept nogil
cdef double slide_with_slip(Mover* mover, Vec delta, double slip) noexcept nogil

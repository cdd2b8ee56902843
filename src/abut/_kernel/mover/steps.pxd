from abut._kernel.base.vec cimport Vec
from abut._kernel.cast.cast_hit cimport CastHit
from abut._kernel.cast.shape_cast cimport ShapeCast
from abut._kernel.mover.mover cimport Mover

cdef CastHit move_and_step(Mover* mover, Vec delta, bint was_on_floor) noexcept nogil
cdef bint met_surface_kind(Mover* mover, int least, int most) noexcept nogil

cdef bint climb_steps(Mover* mover, Vec start, double sideways) noexcept nogil
cdef bint climb_step(Mover* mover, double sideways) noexcept nogil
cdef double height_ahead(Mover* mover, double sideways) noexcept nogil
cdef bint step_up(Mover* mover, double sideways, double rise) noexcept nogil
cdef bint is_wedged(Mover* mover) noexcept nogil
cdef double go_straight(Mover* mover, Vec delta) noexcept nogil
cdef void forget_walls(Mover* mover) noexcept nogil
cdef CastHit snap_to_floor(Mover* mover, double fall, double snap) noexcept nogil
cdef bint cast_down(Mover* mover, double reach, ShapeCast* sweep) noexcept nogil
cdef bint land_within(Mover* mover, double reach, ShapeCast* sweep) noexcept nogil

from abut._kernel.base.vec cimport Vec
from abut._kernel.cast.cast_hit cimport CastHit
from abut._kernel.cast.shape_cast cimport ShapeCast
from abut._kernel.mover.character_state cimport Ground
from abut._kernel.mover.mover cimport Mover
from abut._kernel.shape.body cimport Body

cdef struct Landing:
    CastHit hit  # no hit in the air
    int surface_kind  # WALL if it is wedged

cdef void set_footing(Mover* mover, Body* floor, Vec delta) noexcept nogil
cdef Landing walk(Mover* mover, Body* floor, Vec delta, double snap) noexcept nogil
cdef void displace(Mover* mover, Vec delta) noexcept nogil
cdef Landing snap_to_floor(Mover* mover, double fall, double snap) noexcept nogil
cdef Ground ground_at(Mover* mover, Landing* landing, Body* floor) noexcept nogil
cdef bint met_surface_kind(Mover* mover, int least, int most) noexcept nogil

cdef double sideways_left(Mover* mover, Vec start, double sideways) noexcept nogil
cdef bint climb_steps(Mover* mover, Vec start, double sideways) noexcept nogil
cdef bint climb_step(Mover* mover, double sideways) noexcept nogil
cdef double height_ahead(Mover* mover, double sideways) noexcept nogil
cdef bint step_up(Mover* mover, double sideways, double rise) noexcept nogil
cdef void mark_step(Mover* mover, Vec start, double fraction) noexcept nogil
cdef bint is_wedged(Mover* mover) noexcept nogil
cdef double go_straight(Mover* mover, Vec delta) noexcept nogil
cdef void forget_walls(Mover* mover) noexcept nogil
cdef void blame_ledge(Mover* mover, double sideways) noexcept nogil
cdef bint cast_down(Mover* mover, double reach, ShapeCast* sweep) noexcept nogil
cdef bint land_within(Mover* mover, double reach, Landing* landing) noexcept nogil

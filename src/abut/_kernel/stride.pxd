from abut._kernel.strike cimport Strike
from abut._kernel.sweep cimport Sweep
from abut._kernel.trip cimport Trip
from abut._kernel.vec cimport Vec

cdef Strike stride(Trip* trip, Vec delta, bint was_on_floor) noexcept nogil
cdef bint met_footing(Trip* trip, int least, int most) noexcept nogil

cdef bint climb_steps(Trip* trip, Vec start, double sideways) noexcept nogil
cdef bint climb_step(Trip* trip, double sideways) noexcept nogil
cdef double height_ahead(Trip* trip, double sideways) noexcept nogil
cdef bint step_up(Trip* trip, double sideways, double rise) noexcept nogil
cdef bint is_wedged(Trip* trip) noexcept nogil
cdef double go_straight(Trip* trip, Vec delta) noexcept nogil
cdef void forget_walls(Trip* trip) noexcept nogil
cdef Strike come_down(Trip* trip, double fall, double snap) noexcept nogil
cdef bint strike_below(Trip* trip, double reach, Sweep* sweep) noexcept nogil
cdef bint land_within(Trip* trip, double reach, Sweep* sweep) noexcept nogil

from abut._kernel.base.vec cimport Aabb, Vec
from abut._kernel.mover.mover cimport Mover, Trial
from abut._kernel.shape.body cimport Body

cdef enum:
    # What a body that has moved does with its riders.
    CARRY_ALL = 0
    LEAVE_ALL = 1
    LEAVE_ENDANGERED = 2  # Only those that it would carry into a crush are left.

cdef void catch_up(Trial* trial, Body* body) noexcept nogil
cdef Body* lowest_to_ride(Trial* trial, Body* body) noexcept nogil
cdef void catch_up_others(Mover* mover, Aabb area, Vec direction) noexcept nogil
cdef void follow_floor(Mover* mover) noexcept nogil
cdef Vec take_carry(Mover* mover, Body* floor) noexcept nogil
cdef bint get_clear(Mover* mover, Vec start) noexcept nogil
cdef bint carry_riders(Mover* mover, Vec start) noexcept nogil
cdef void leave_endangered_riders(Mover* pusher) noexcept nogil

cdef void move_riders(Mover* mover, Vec start, int choice) noexcept nogil
cdef bint ride(Trial* trial, Body* body) noexcept nogil
cdef bint would_ride_crush(Trial* trial, Body* body) noexcept nogil
cdef void slide_with_floor(Mover* mover, Body* floor, Vec carry) noexcept nogil
cdef bint overlaps_halted_carrier(Mover* mover, Body* floor) noexcept nogil
cdef bint overlaps_character(Mover* mover) noexcept nogil
cdef bint pass_carriers(Mover* mover, Body* floor, Vec carry) noexcept nogil
cdef double shared_part(double first, double second) noexcept nogil
cdef void go_again(Mover* mover, Vec start, Vec end) noexcept nogil
cdef void leave_behind(Trial* trial, Body* body, Body* floor) noexcept nogil
cdef bint is_solid_to(Mover* mover, Body* body) noexcept nogil
cdef bint stay_behind(Mover* mover, Vec start) noexcept nogil
cdef bint has_changed_since(Trial* trial, Body* body, Py_ssize_t first_change) noexcept nogil
cdef bint overlaps_rider(Mover* mover, Py_ssize_t first_change) noexcept nogil

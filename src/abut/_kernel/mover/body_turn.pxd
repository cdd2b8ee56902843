from abut._kernel.base.vec cimport Vec
from abut._kernel.mover.mover cimport Mover

cdef double turn_body(Mover* mover, double angle, double degrees, double slip) noexcept nogil

cdef double turning_radius(Mover* mover) noexcept nogil
cdef double free_rotation(Mover* mover, double angle, double degrees) noexcept nogil
cdef bint make_room(Mover* mover, double angle, Vec home, double slip) noexcept nogil

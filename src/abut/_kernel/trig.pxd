from abut._kernel.vec cimport Vec

cdef Vec turn_of(double degrees) noexcept nogil
cdef void turns_of(double* angles, Vec* turns, int count) noexcept nogil
cdef double moderated(double degrees) noexcept nogil
cdef double degrees_of(double radians) noexcept nogil
cdef double arctangent(double slope) noexcept nogil

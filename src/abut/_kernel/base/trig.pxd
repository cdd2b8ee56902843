from abut._kernel.base.vec cimport Vec

cdef Vec rotation_of(double degrees) noexcept nogil
cdef void rotations_of(double* angles, Vec* rotations, int count) noexcept nogil
cdef double moderated(double degrees) noexcept nogil
cdef double degrees_of(double radians) noexcept nogil
cdef double arctangent(double slope) noexcept nogil

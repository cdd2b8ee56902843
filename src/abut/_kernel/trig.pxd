from abut._kernel.vec cimport Vec

cdef double polynomial_sine(double radians) noexcept nogil
cdef double polynomial_cosine(double radians) noexcept nogil
cdef Vec turn_of(double degrees) noexcept nogil
cdef double radians_of(double degrees) noexcept nogil
cdef double degrees_of(double radians) noexcept nogil
cdef double arctangent(double slope) noexcept nogil

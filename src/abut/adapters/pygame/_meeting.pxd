from abut._kernel.base.vec cimport Vec
from abut._kernel.shape.body cimport Body

cdef Vec shared_point(Body* a, Body* b) noexcept
cdef int count_holding(Body* a, Body* b, Vec point) noexcept

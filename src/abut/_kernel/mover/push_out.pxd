from abut._kernel.base.buffer cimport Buffer
from abut._kernel.base.vec cimport Vec
from abut._kernel.mover.mover cimport Mover
from abut._kernel.shape.body cimport Body, Obstacles
from abut._kernel.shape.posed_shape cimport PosedShape

cdef bint push_clear(Mover* mover, double limit, Buffer* also_solid) noexcept nogil
cdef Body* first_crossed(Mover* mover, Vec push) noexcept nogil
cdef void keep_solids(Mover* mover, Buffer* also_solid) noexcept nogil
cdef void harden_one_ways(Mover* mover, Vec normal) noexcept nogil
cdef double distance_to_clear(PosedShape* shape, Obstacles* obstacles, Vec start, Vec direction, double limit) noexcept nogil

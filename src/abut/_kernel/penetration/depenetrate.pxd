from abut._kernel.base.vec cimport Vec
from abut._kernel.shape.body cimport Obstacles
from abut._kernel.shape.posed_shape cimport PosedShape

cdef bint depenetrate(PosedShape* moving, Obstacles* obstacles, double limit, Vec* push) noexcept nogil

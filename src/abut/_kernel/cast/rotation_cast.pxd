from abut._kernel.cast.motion cimport Motion
from abut._kernel.shape.body cimport Body, Obstacles
from abut._kernel.shape.posed_shape cimport PosedShape

cdef enum:
    # Steps through one one-way blocker. Running out stops the turn, which is the safe side.
    MAX_PASSING_STEPS = 1 << 20

cdef double cast_rotation(PosedShape* moving, Obstacles* obstacles, double start, double degrees) noexcept nogil

cdef double turn_against_solid(PosedShape* moving, Body* body, Motion* motion, double limit) noexcept nogil
cdef double turn_against_one_way(
    PosedShape* moving, Obstacles* obstacles, Body* body, Motion* motion, double limit
) noexcept nogil

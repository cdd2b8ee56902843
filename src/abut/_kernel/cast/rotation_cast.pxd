from abut._kernel.cast.motion cimport Motion
from abut._kernel.shape.body cimport Body, Obstacles
from abut._kernel.shape.posed_shape cimport PosedShape

cdef enum:
    # Steps through one one-way blocker. Running out stops the turn, which is the safe side.
    MAX_PASSING_STEPS = 1 << 20

cdef struct OneWayTurn:
    PosedShape* moving
    Obstacles* obstacles
    Body* body
    Motion* motion
    double stop  # the time of the first stop so far, or infinity
    bint has_entered

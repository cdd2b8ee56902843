from libc.stdint cimport uint8_t, uint32_t

from abut._kernel.shape.body cimport Body, Flight, Offset
from abut._kernel.shape.posed_shape cimport Pose

cdef struct LoggedPose:
    Body* body
    Pose pose
    double angle
    uint32_t placements
    Flight flight
    uint8_t since_move
    uint8_t is_passing
    Offset offset  # of an attached body

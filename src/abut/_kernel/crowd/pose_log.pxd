from libc.stdint cimport int64_t, uint8_t, uint32_t

from abut._kernel.shape.body cimport Body, Flight, Offset
from abut._kernel.shape.posed_shape cimport Pose

cdef struct LoggedPose:
    Body* body
    Pose pose
    double angle
    uint32_t placements
    Flight flight
    uint8_t since_move
    int64_t one_way_floor
    Offset offset  # of an attached body

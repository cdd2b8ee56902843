from libc.stdint cimport uint32_t

from abut._kernel.base.buffer cimport Buffer
from abut._kernel.broadphase.body_store cimport BodyStore
from abut._kernel.shape.body cimport Body, Offset
from abut._kernel.shape.posed_shape cimport Pose

cdef struct LoggedPose:
    Body* body
    Pose pose
    double angle
    uint32_t placements
    Offset offset  # of an attached body

cdef void log_pose(Buffer* log, Body* body) noexcept nogil
cdef void undo_poses(Buffer* log, BodyStore* store) noexcept nogil

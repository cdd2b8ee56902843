from abut._kernel.base.vec cimport same_vector
from abut._kernel.shape.posed_shape cimport Pose


cdef inline bint same_but_for_position(Pose* a, Pose* b) noexcept nogil:
    return same_vector(a.rotation, b.rotation) and same_vector(a.scale, b.scale) and same_vector(a.origin, b.origin)

cdef inline bint same_pose(Pose* a, Pose* b) noexcept nogil:
    return same_vector(a.position, b.position) and same_but_for_position(a, b)

from abut._kernel.base.vec cimport Aabb, Vec, aabb_grown
from abut._kernel.shape.posed_shape cimport Pose, PosedShape, frame_aabb


cdef inline bint same_vector(Vec a, Vec b) noexcept nogil:
    return a.x == b.x and a.y == b.y

cdef inline bint same_but_for_position(Pose* a, Pose* b) noexcept nogil:
    return same_vector(a.rotation, b.rotation) and same_vector(a.scale, b.scale) and same_vector(a.origin, b.origin)

cdef inline bint same_pose(Pose* a, Pose* b) noexcept nogil:
    return same_vector(a.position, b.position) and same_but_for_position(a, b)

cdef inline double sight_range(Aabb bounds) noexcept nogil:
    """A character remembers the blockers that are within its width plus its height."""
    return bounds.high.x - bounds.low.x + bounds.high.y - bounds.low.y

cdef inline Aabb surroundings(Aabb bounds) noexcept nogil:
    return aabb_grown(bounds, sight_range(bounds))

cdef inline Aabb bounds_at(PosedShape shape, Vec position) noexcept nogil:
    shape.pose.position = position
    return frame_aabb(&shape)

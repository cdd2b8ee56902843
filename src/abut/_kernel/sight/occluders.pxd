from abut._kernel.base.vec cimport Aabb, Vec
from abut._kernel.shape.posed_shape cimport Pose, PosedShape, relative_to, to_local

cdef struct SeenShape:
    PosedShape shape  # with the eye at (0, 0)
    Vec eye  # in the shape's own coordinates


cdef inline SeenShape shape_seen_from(PosedShape* shape, Vec eye) noexcept nogil:
    return SeenShape(relative_to(shape, eye), to_local(&shape.pose, eye))

cdef inline SeenShape world_seen_from(Vec eye) noexcept nogil:
    """For boxes in world coordinates. It has no geometry."""
    return SeenShape(PosedShape(NULL, Pose(Vec(-eye.x, -eye.y), Vec(1, 0), Vec(1, 1), Vec(0, 0))), eye)

cdef inline double squared_gap_to(SeenShape* seen, Aabb box) noexcept nogil:
    """From the eye to a local box, in world units."""
    cdef double across = max(max(box.low.x - seen.eye.x, seen.eye.x - box.high.x), 0.0) * seen.shape.pose.scale.x
    cdef double down = max(max(box.low.y - seen.eye.y, seen.eye.y - box.high.y), 0.0) * seen.shape.pose.scale.y
    return across * across + down * down

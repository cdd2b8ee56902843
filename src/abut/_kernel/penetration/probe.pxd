from libc.stdint cimport INT64_MIN, int64_t
from libc.string cimport memcpy

from abut._kernel.base.vec cimport Aabb, Vec, sub
from abut._kernel.bitmap.layout cimport rect_aabb
from abut._kernel.midphase.cover_traversal cimport CoverTraversal
from abut._kernel.midphase.traversal cimport Traversal
from abut._kernel.penetration.find_penetration cimport Penetration
from abut._kernel.shape.body cimport Body, Obstacles
from abut._kernel.shape.posed_shape cimport PIXELS, Geometry, PosedShape, frame_aabb

cdef enum:
    MAX_KEPT_BOXES = 256

cdef struct Probe:
    PosedShape* moving
    Obstacles* obstacles
    Penetration* found
    # The traversal of the latest body, which is kept for the next shift.
    Body* body
    bint by_covers
    bint met_noise  # at the latest shift
    Traversal traversal
    CoverTraversal covers
    # The boxes of the first obstacles, once a search has needed them.
    Py_ssize_t box_count
    Aabb[MAX_KEPT_BOXES] boxes


cdef inline Aabb content_aabb(PosedShape* shape, Vec position) noexcept nogil:
    """The world box round a shape that is put at `position`. For a mask it is round the solid pixels' box."""
    cdef Geometry content = shape.geometry[0]
    cdef PosedShape placed = PosedShape(&content, shape.pose)
    placed.pose.position = position
    if content.shape_type == PIXELS:
        content.local_aabb = rect_aabb(content.bitmap.content)
    return frame_aabb(&placed)

cdef inline Aabb obstacle_aabb(Probe* probe, Py_ssize_t index) noexcept nogil:
    """Seen from the mover's position."""
    cdef PosedShape* shape = &probe.obstacles.bodies[index].shape
    return content_aabb(shape, sub(shape.pose.position, probe.moving.pose.position))

cdef inline double aabb_depth(Aabb a, Aabb b) noexcept nogil:
    return min(min(a.high.x - b.low.x, b.high.x - a.low.x), min(a.high.y - b.low.y, b.high.y - a.low.y))

cdef inline double box_depth(Probe* probe, Aabb bounds, Py_ssize_t index) noexcept nogil:
    """How deep the mover's box is in an obstacle's."""
    return aabb_depth(bounds, probe.boxes[index] if index < probe.box_count else obstacle_aabb(probe, index))

cdef inline Py_ssize_t deepest_kept_box(Probe* probe, Aabb bounds) noexcept nogil:
    """With no branch: the bits of a depth sort as it does, and the lowest give way to the index, so the first wins a tie."""
    cdef int64_t greatest = INT64_MIN, key
    cdef double depth
    cdef Py_ssize_t index
    for index in range(probe.box_count):
        depth = aabb_depth(bounds, probe.boxes[index])
        memcpy(&key, &depth, sizeof(key))
        # Without the cast, Cython works in Py_ssize_t, which may have only 32 bits.
        greatest = max(greatest, (key | (MAX_KEPT_BOXES - 1)) ^ <int64_t>index)
    return <Py_ssize_t>(~greatest & (MAX_KEPT_BOXES - 1))

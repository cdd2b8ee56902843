from libc.stdint cimport INT32_MIN, int32_t
from libc.string cimport memcpy

from abut._kernel.base.vec cimport Aabb, Vec, aabb_depth, aabb_grown, manhattan, sub
from abut._kernel.bitmap.layout cimport rect_aabb
from abut._kernel.midphase.cover_side cimport float_error
from abut._kernel.midphase.cover_traversal cimport CoverTraversal
from abut._kernel.midphase.traversal cimport Traversal
from abut._kernel.penetration.find_penetration cimport Penetration
from abut._kernel.shape.body cimport Body, Obstacles
from abut._kernel.shape.posed_shape cimport PIXELS, Geometry, PosedShape, frame_aabb

cdef enum:
    MAX_KEPT_BOXES = 256

cdef struct KeptBoxes:
    # In single precision, and widened for it, so that the compiler can test several at once.
    float[MAX_KEPT_BOXES] left
    float[MAX_KEPT_BOXES] top
    float[MAX_KEPT_BOXES] right
    float[MAX_KEPT_BOXES] bottom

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
    KeptBoxes boxes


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

cdef inline Aabb widened_for_floats(Aabb box) noexcept nogil:
    return aabb_grown(box, float_error(manhattan(box.low) + manhattan(box.high)))

cdef inline void keep_next_box(Probe* probe) noexcept nogil:
    cdef Py_ssize_t index = probe.box_count
    cdef Aabb box = widened_for_floats(obstacle_aabb(probe, index))
    probe.boxes.left[index], probe.boxes.top[index] = <float>box.low.x, <float>box.low.y
    probe.boxes.right[index], probe.boxes.bottom[index] = <float>box.high.x, <float>box.high.y
    probe.box_count += 1

cdef inline double box_depth(Probe* probe, Aabb bounds, Py_ssize_t index) noexcept nogil:
    """At least how deep the mover's box is in an obstacle's."""
    cdef KeptBoxes* kept = &probe.boxes
    if index >= probe.box_count:
        return aabb_depth(bounds, obstacle_aabb(probe, index))
    return aabb_depth(bounds, Aabb(Vec(kept.left[index], kept.top[index]), Vec(kept.right[index], kept.bottom[index])))

cdef inline int deepest_kept_box(Probe* probe, Aabb bounds) noexcept nogil:
    """With no branch: the bits of a depth sort as it does, and the lowest give way to the index, so the first wins a tie."""
    cdef float left = <float>bounds.low.x, top = <float>bounds.low.y, right = <float>bounds.high.x, bottom = <float>bounds.high.y
    cdef float across, down, depth
    cdef int32_t greatest = INT32_MIN, key, index
    for index in range(<int32_t>probe.box_count):
        across = min(right - probe.boxes.left[index], probe.boxes.right[index] - left)
        down = min(bottom - probe.boxes.top[index], probe.boxes.bottom[index] - top)
        depth = min(across, down)
        memcpy(&key, &depth, sizeof(key))
        key = (key | <int32_t>(MAX_KEPT_BOXES - 1)) ^ index
        greatest = max(greatest, key)
    return <int>(~greatest & (MAX_KEPT_BOXES - 1))

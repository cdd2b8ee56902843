"""Two masks whose pixels are alike but for where they stand. They can be worked on a word at a time."""

from abut._kernel.base.vec cimport Vec, clamped, inv_rotate, sub
from abut._kernel.bitmap.bitmap cimport MAX_SIDE
from abut._kernel.shape.posed_shape cimport PIXELS, PosedShape


cdef inline bint are_parallel_masks(PosedShape* a, PosedShape* b) noexcept nogil:
    return (a.geometry.shape_type == PIXELS and b.geometry.shape_type == PIXELS
            and a.pose.rotation.x == b.pose.rotation.x and a.pose.rotation.y == b.pose.rotation.y
            and a.pose.scale.x == b.pose.scale.x and a.pose.scale.y == b.pose.scale.y)

cdef inline Vec pixel_offset(PosedShape* a, PosedShape* b) noexcept nogil:
    """Where b's corner lies among a's pixels. One too far for their frames to overlap is brought in to fit an int."""
    cdef Vec apart = inv_rotate(sub(b.pose.position, a.pose.position), a.pose.rotation)
    cdef Vec offset = sub(Vec(apart.x / a.pose.scale.x, apart.y / a.pose.scale.y), sub(b.pose.origin, a.pose.origin))
    return Vec(clamped(offset.x, -MAX_SIDE, MAX_SIDE), clamped(offset.y, -MAX_SIDE, MAX_SIDE))

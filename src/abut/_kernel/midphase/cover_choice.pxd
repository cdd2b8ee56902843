"""Which pairs are traversed by their covers. It follows from shapes and poses alone, never from what is stored."""

from libc.math cimport sqrt

from abut._kernel.base.tolerances cimport INFINITY, TOLERANCE
from abut._kernel.base.vec cimport Vec, clamped, dot, mul_add, sub
from abut._kernel.bitmap.cover cimport is_stored, prepare_cover
from abut._kernel.bitmap.kdop cimport bitmap_center
from abut._kernel.shape.posed_shape cimport PosedShape, is_mask, stretched, to_world, world_radius

cdef extern from *:
    """
    #define ABUT_LEAST_COVERED_PIXEL 1e-4
    #define ABUT_MOST_COVERED_PIXELS 524288.0
    """
    # World units. A smaller pixel is too near TOLERANCE for a solid 2 x 2 to bridge a seam.
    const double LEAST_COVERED_PIXEL "ABUT_LEAST_COVERED_PIXEL"
    # Across a pair that spans more pixels than this, the margin for single precision would be over a pixel.
    const double MOST_COVERED_PIXELS "ABUT_MOST_COVERED_PIXELS"


cdef inline double pixel_size(PosedShape* shape) noexcept nogil:
    """The shorter side of a mask's pixel, in world units; infinity for another shape."""
    return min(abs(shape.pose.scale.x), abs(shape.pose.scale.y)) if is_mask(shape) else INFINITY

cdef inline double rough_span(PosedShape* shape) noexcept nogil:
    """At least the distance from its position to any of its points."""
    cdef Vec size = stretched(&shape.pose, sub(shape.geometry.local_aabb.high, shape.geometry.local_aabb.low))
    cdef Vec corner = stretched(&shape.pose, sub(shape.geometry.local_aabb.low, shape.pose.origin))
    return abs(size.x) + abs(size.y) + abs(corner.x) + abs(corner.y) + world_radius(shape)

cdef inline bint scales_are_moderate(PosedShape* a, PosedShape* b) noexcept nogil:
    """Of a pair with a mask: whether its pixels are neither tiny, nor tiny beside the pair's size and distance."""
    cdef double pixel = min(pixel_size(a), pixel_size(b))
    cdef Vec offset = sub(b.pose.position, a.pose.position)
    cdef double span = abs(offset.x) + abs(offset.y) + (rough_span(a) + rough_span(b))
    return pixel >= LEAST_COVERED_PIXEL and span <= pixel * MOST_COVERED_PIXELS

cdef inline bint covers_serve(PosedShape* a, PosedShape* b) noexcept nogil:
    """Whether at least one is a mask, neither is empty, and no scale or distance is extreme."""
    if not (is_mask(a) or is_mask(b)):
        return False
    if (is_mask(a) and a.geometry.bitmap.count == 0) or (is_mask(b) and b.geometry.bitmap.count == 0):
        return False
    return scales_are_moderate(a, b)

cdef inline double circle_radius(PosedShape* mask) noexcept nogil:
    """Round its solid pixels. A twentieth of a pixel covers single precision on the largest mask."""
    return (sqrt(mask.geometry.bitmap.squared_radius) + 0.05) * max(abs(mask.pose.scale.x), abs(mask.pose.scale.y))

cdef inline bint circles_pass_by(PosedShape* a, PosedShape* b, Vec direction, double length) noexcept nogil:
    """Whether the circles of two masks stay apart, as the first goes along a path."""
    cdef Vec offset = sub(to_world(&b.pose, bitmap_center(b.geometry.bitmap)), to_world(&a.pose, bitmap_center(a.geometry.bitmap)))
    cdef Vec nearest = mul_add(offset, direction, -clamped(dot(offset, direction), 0, length))
    cdef double reach = circle_radius(a) + circle_radius(b) + 4 * TOLERANCE
    return dot(nearest, nearest) > reach * reach

cdef inline void prepare_covers(PosedShape* a, PosedShape* b) noexcept nogil:
    if is_mask(a) and not is_stored(a.geometry.bitmap):
        prepare_cover(a.geometry.bitmap)
    if is_mask(b) and not is_stored(b.geometry.bitmap):
        prepare_cover(b.geometry.bitmap)

from abut._kernel.base.tolerances cimport TOLERANCE
from abut._kernel.base.vec cimport Aabb, Path, Vec, inv_rotate, perpendicular, scaled
from abut._kernel.cast.cast_hit cimport CastHit
from abut._kernel.cast.pixel_walk cimport PixelWalk
from abut._kernel.shape.body cimport Body

cdef enum:
    NO_SHORTCUT = -1

cdef struct RayTarget:
    # A body as seen from the start of some rays: all that its shortcut can work out once for them all.
    Body* body
    Vec* start
    int shortcut  # the type of its shape, or NO_SHORTCUT
    Vec offset  # of its position, along its own turned axes
    # A disc.
    Vec center
    double radius
    # A box.
    Aabb sides  # along its own turned axes
    # A mask.
    PixelWalk walk


cdef inline Vec heading_in(RayTarget* target, Path* path) noexcept nogil:
    return inv_rotate(path.direction, target.body.shape.pose.rotation)

cdef inline Vec along_axes(RayTarget* target, double x, double y) noexcept nogil:
    """How far a local point is from the start, along the body's turned axes."""
    return Vec(target.offset.x + (x - target.body.shape.pose.origin.x) * target.body.shape.pose.scale.x,
               target.offset.y + (y - target.body.shape.pose.origin.y) * target.body.shape.pose.scale.y)

cdef inline bint cross_side(RayTarget* target, Path* path, bint faces_x, double place, double rate, CastHit* hit) noexcept nogil:
    """The ray's line crosses a side that is at `place` on one axis, along which it goes at `rate`. False if it ends about there."""
    cdef double distance = place / rate
    if distance > path.length:
        return (distance - path.length) * abs(rate) > 4 * TOLERANCE
    cdef Vec rotation = target.body.shape.pose.rotation
    hit.normal = scaled(rotation if faces_x else perpendicular(rotation), -1 if rate > 0 else 1)
    hit.body, hit.distance, hit.normal_is_final = target.body, distance, True
    return True

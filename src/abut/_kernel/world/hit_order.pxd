from abut._kernel.base.buffer cimport Buffer
from abut._kernel.cast.cast_hit cimport CastHit
from abut._kernel.shape.body cimport Body


cdef inline CastHit* hits_in(Buffer* buffer) noexcept nogil:
    return <CastHit*>buffer.items

cdef inline bint starts_overlapping(CastHit* hit) noexcept nogil:
    """Whether `cast_shape` found the two Overlapping before they moved."""
    return hit.overlap_distance == -1

cdef inline bint is_nearer(double distance, Body* body, double other_distance, Body* other) noexcept nogil:
    """The exact order: by distance, and then by id. Any body is nearer than none."""
    return other == NULL or distance < other_distance or (distance == other_distance and body.id < other.id)

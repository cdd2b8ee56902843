from abut._kernel.base.vec cimport Aabb, Vec
from abut._kernel.bitmap.layout cimport rect_aabb
from abut._kernel.midphase.cover_traversal cimport CoverTraversal
from abut._kernel.midphase.traversal cimport Traversal
from abut._kernel.penetration.find_penetration cimport Penetration
from abut._kernel.shape.body cimport Body, Obstacles
from abut._kernel.shape.piece cimport PiecePair
from abut._kernel.shape.posed_shape cimport PIXELS, Geometry, PosedShape, frame_aabb

cdef struct Probe:
    PosedShape* moving
    Obstacles* obstacles
    Penetration* found
    # The traversal of the latest body, which is kept for the next shift.
    Body* body
    bint by_covers
    Traversal traversal
    CoverTraversal covers


cdef inline Aabb content_aabb(PosedShape* shape, Vec position) noexcept nogil:
    """The world box round a shape that is put at `position`. For a mask it is round the solid pixels' box."""
    cdef Geometry content = shape.geometry[0]
    cdef PosedShape placed = PosedShape(&content, shape.pose)
    placed.pose.position = position
    if content.shape_type == PIXELS:
        content.local_aabb = rect_aabb(content.bitmap.content)
    return frame_aabb(&placed)

cdef void open_probe(Probe* probe, PosedShape* moving, Obstacles* obstacles, Penetration* found) noexcept nogil
cdef bint probe_at(Probe* probe, Vec shift, int max_extra_pairs) noexcept nogil
cdef bint probe_deeply(Probe* probe, Vec shift) noexcept nogil

cdef Body* likeliest_body(Probe* probe, Vec shift) noexcept nogil
cdef double box_depth(Probe* probe, Aabb bounds, Body* body) noexcept nogil
cdef bint probe_body(Probe* probe, Body* body, Vec shift) noexcept nogil
cdef bint visit_penetration(Traversal* traversal, PiecePair* pair) noexcept nogil

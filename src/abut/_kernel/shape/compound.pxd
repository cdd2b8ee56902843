from libc.stdint cimport uint64_t

from abut._kernel.base.vec cimport Aabb
from abut._kernel.shape.body cimport Body, Layers, layers_meet
from abut._kernel.shape.posed_shape cimport Geometry, PosedShape, frame_aabb

cdef struct Compound:
    Geometry geometry  # first, so that a pointer to it is one to the compound; its box is round all the parts
    Body* root
    Geometry* root_geometry
    bint heeds_layers  # if not, every part meets every body

cdef struct PartWalk:
    PosedShape* whole
    Body* other  # only the parts that meet this body are given; NULL for all
    Body* upcoming
    # The latest part.
    Body* part
    PosedShape shape


cdef inline bint has_parts(Body* body) noexcept nogil:
    return body.attached and body.link.last_solid_child != NULL

cdef inline bint is_part(Body* body) noexcept nogil:
    return body.attached and body.link.solid

cdef inline Body* body_root(Body* part) noexcept nogil:
    """The body that a solid part belongs to. Any other body is its own."""
    while is_part(part):
        part = part.link.parent
    return part

cdef inline Body* root_in_store(Body* part) noexcept nogil:
    """The same, but it goes no higher than the part's own store reaches."""
    while is_part(part) and part.link.parent.link.store == part.link.store:
        part = part.link.parent
    return part

cdef inline PosedShape whole_shape(Body* body, Compound* storage) noexcept nogil:
    """The shape of a body with all its parts. It points into `storage`."""
    return compound_shape(body, &body.shape, storage) if has_parts(body) else body.shape

cdef inline Aabb whole_aabb(Body* body) noexcept nogil:
    cdef Compound storage
    cdef PosedShape shape
    if not has_parts(body):
        return frame_aabb(&body.shape)
    shape = compound_shape(body, &body.shape, &storage)
    return frame_aabb(&shape)

cdef inline Layers whole_layers(Body* body) noexcept nogil:
    """Those of all its parts together."""
    return layers_of_parts(body) if has_parts(body) else Layers(body.layer, body.collides_with)

cdef inline bint whole_meets(Body* body, Body* other) noexcept nogil:
    """Whether the layers of any part of a body meet those of another, which is taken alone."""
    return any_part_meets(body, other) if has_parts(body) else layers_meet(body, other)

cdef inline Compound* compound_of(PosedShape* shape) noexcept nogil:
    return <Compound*>shape.geometry

from abut._kernel.base.vec cimport Aabb, Vec
from abut._kernel.store.body_store cimport BodyStore
from abut._objects.collider cimport Collider
from abut._objects.world_base cimport WorldBase

cdef struct Span:
    # The part of a line that is kept, as shares of its length.
    double enter
    double leave

cdef class Pen:
    cdef Aabb _view

    cdef Collider _cropped(self, Collider collider)
    cdef void _trace_ring(self, list ring) except *
    cdef void _clip_line(self, Vec start, Vec end) except *
    cdef void _line(self, Vec start, Vec end) except *

cdef class ListingPen(Pen):
    cdef public list ends

    cdef void _line(self, Vec start, Vec end) except *

cdef Aabb with_margin(object view) except *
cdef list colliders_near(WorldBase world, Aabb area)
cdef BodyStore* indexed(WorldBase world) except NULL
cdef void catch_up_worlds_of(list colliders) except *
cdef bint holds(Aabb* view, double x, double y) noexcept
cdef Span span_between(Span span, double start, double delta, double low, double high) noexcept

from abut._kernel.base.vec cimport Vec
from abut._kernel.broadphase.body_store cimport BodyStore, mark_dirty
from abut._kernel.shape.body cimport Body, Offset

cdef enum:
    MAX_DEPTH = 64  # the most ancestors that a body may have, which bounds every recursion over a family
    # Where the descendants of some bodies are.
    FOLLOWERS_INSIDE = 0  # all in the bodies' own store, so that its `busy` flag guards them
    FOLLOWERS_OUTSIDE = 1  # some elsewhere, so that only the GIL guards them
    FOLLOWERS_BUSY = 2  # some in a store that another thread is using

cdef void update_family(Body* body) noexcept nogil
cdef void follow_parent(Body* child) noexcept nogil
cdef void pose_children(Body* parent) noexcept nogil
cdef void measure_offset(Body* child) noexcept nogil
cdef Vec followed_position(Body* child) noexcept nogil
cdef double followed_angle(Body* child) noexcept nogil
cdef Vec followed_scale(Body* child) noexcept nogil
cdef Vec inherited_scale(Body* child) noexcept nogil
cdef double handedness(Body* body) noexcept nogil
cdef double legal_scale(double factor) noexcept nogil
cdef double finite(double value) noexcept nogil

cdef void link_bodies(Body* child, Body* parent, Offset offset) noexcept nogil
cdef void unlink_body(Body* child) noexcept nogil
cdef void take_root(Body* body, Body* root, int depth) noexcept nogil
cdef void note_relatives(Body* body) noexcept nogil
cdef void change_store(Body* body, BodyStore* store) noexcept nogil
cdef void count_outside_links(Body* body, int change) noexcept nogil
cdef void count_outside_link(Body* child, int change) noexcept nogil
cdef int height_of(Body* body) noexcept nogil

cdef int follower_reach(BodyStore* store, Body** bodies, Py_ssize_t count) noexcept nogil
cdef int reach_under(Body* parent, BodyStore* store) noexcept nogil
cdef bint followers_are_busy(Body* body) noexcept nogil


cdef inline BodyStore* store_of(Body* linked) noexcept nogil:
    return <BodyStore*>linked.link.store

cdef inline void pose_changed(BodyStore* store, Body* body) noexcept nogil:
    """Ends every change of a pose. `store` is the body's own, or NULL. Only one thread at a time may call it."""
    if store != NULL:
        mark_dirty(store, body)
    if body.attached:
        update_family(body)

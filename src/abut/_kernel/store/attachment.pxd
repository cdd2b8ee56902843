from abut._kernel.shape.body cimport Body
from abut._kernel.store.body_store cimport BodyStore, mark_dirty

cdef enum:
    MAX_DEPTH = 64  # the most ancestors that a body may have, which bounds every recursion over a family
    # Where the descendants of some bodies are.
    FOLLOWERS_INSIDE = 0  # all in the bodies' own store, so that its `busy` flag guards them
    FOLLOWERS_OUTSIDE = 1  # some elsewhere, so that only the GIL guards them
    FOLLOWERS_BUSY = 2  # some in a store that another thread is using


cdef inline BodyStore* store_of(Body* linked) noexcept nogil:
    return <BodyStore*>linked.link.store

cdef inline void pose_changed(BodyStore* store, Body* body) noexcept nogil:
    """Ends every change of a pose. `store` is the body's own, or NULL. Only one thread at a time may call it."""
    if store != NULL:
        mark_dirty(store, body)
    if body.attached:
        update_family(body)

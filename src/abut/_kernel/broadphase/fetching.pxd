"""Asking memory ahead of time for what will soon be read of a body. Each part may straddle lines of the cache."""

from abut._kernel.base.simd cimport prefetch
from abut._kernel.broadphase.body_store cimport NO_TREE, BodyStore, tree_of
from abut._kernel.broadphase.wide_node cimport Bvh
from abut._kernel.shape.body cimport Body


cdef inline void fetch_body(Body* body) noexcept nogil:
    """As far as its angle."""
    prefetch(body)
    prefetch(&body.shape.pose.origin)

cdef inline void fetch_geometry(Body* body) noexcept nogil:
    """It reads the body, which should have been fetched earlier."""
    prefetch(body.shape.geometry)

cdef inline void fetch_for_refresh(BodyStore* store, Body* body) noexcept nogil:
    """What the next query will read, to give a body that has moved its new box and to search round it."""
    cdef Bvh* tree
    fetch_geometry(body)
    if body.tree != NO_TREE:
        tree = tree_of(store, body.tree)
        prefetch(&tree.levels[0][body.lane >> 3])
        prefetch(&tree.drift_bounds[body.lane >> 3])
        prefetch(&tree.items[body.lane & ~7])

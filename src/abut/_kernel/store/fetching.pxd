"""Asking memory ahead of time for what will soon be read of a body. Each part may straddle lines of the cache."""

from abut._kernel.base.simd cimport prefetch
from abut._kernel.shape.body cimport Body
from abut._kernel.store.body_store cimport BodyStore, tree_of
from abut._kernel.tree.wide_node cimport NO_TREE


cdef inline void fetch_body(Body* body) noexcept nogil:
    """As far as its angle."""
    prefetch(body)
    prefetch(&body.shape.pose.origin)

cdef inline void fetch_geometry(Body* body) noexcept nogil:
    """It reads the body, which should have been fetched earlier."""
    prefetch(body.shape.geometry)

cdef inline void fetch_leaf(BodyStore* store, Body* body) noexcept nogil:
    """What it takes to give the body a new box. It reads the body too."""
    if body.tree != NO_TREE:
        prefetch(&tree_of(store, body.tree).levels[0][body.lane >> 3])
        prefetch(&tree_of(store, body.tree).drift_bounds[body.lane >> 3])

"""Asking memory ahead of time for what a loop over many bodies will read. Either may straddle lines of the cache."""

from abut._kernel.base.simd cimport prefetch
from abut._kernel.shape.body cimport Body


cdef inline void fetch_body(Body* body) noexcept nogil:
    """As far as its flags."""
    prefetch(body)
    prefetch(&body.shape.pose.origin.y)
    prefetch(&body.attached)

cdef inline void fetch_geometry(Body* body) noexcept nogil:
    """It reads the body, which should have been fetched earlier."""
    prefetch(body.shape.geometry)
    prefetch(&body.shape.geometry.radius)

from libc.stdint cimport int64_t, uint8_t, uint64_t

from abut._kernel.base.vec cimport Aabb, Vec
from abut._kernel.broadphase.body_store cimport BodyStore
from abut._kernel.broadphase.bvh_query cimport Filter
from abut._kernel.crowd.blocker_map cimport BlockerMap
from abut._kernel.crowd.outcome cimport PartOutcomes
from abut._kernel.shape.body cimport Body

cdef struct CrowdMove:
    BodyStore* store
    Body** bodies
    Py_ssize_t count
    Vec* deltas
    bint keep_sliding
    double slip
    Filter* ignoring  # only its list of ignored bodies is read
    # A row of each for every body.
    Vec* positions
    uint8_t* stuck
    int64_t* ids
    Vec* normals
    # While it runs.
    BlockerMap blockers
    PartOutcomes outcomes

cdef struct BatchLayers:
    # Of all the bodies of some kind together.
    uint64_t layer
    uint64_t collides_with

cdef int move_many(void* context) noexcept nogil

cdef bint rows_are_independent(CrowdMove* crowd) noexcept nogil
cdef void add_blockers_under(Body* body, BatchLayers* blocking) noexcept nogil
cdef int move_at_once(CrowdMove* crowd) noexcept nogil
cdef void move_part(void* context, int part, int parts) noexcept nogil
cdef int move_in_turn(CrowdMove* crowd) noexcept nogil
cdef int move_row(CrowdMove* crowd, Py_ssize_t row) noexcept nogil
cdef Aabb swept_bounds(CrowdMove* crowd, Py_ssize_t row) noexcept nogil
cdef void commit_row(CrowdMove* crowd, Py_ssize_t row) noexcept nogil

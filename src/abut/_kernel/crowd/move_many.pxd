from libc.stdint cimport int64_t, uint8_t

from abut._kernel.base.buffer cimport Buffer
from abut._kernel.base.vec cimport Aabb, Vec
from abut._kernel.broadphase.bvh_query cimport Filter
from abut._kernel.crowd.blocker_map cimport BlockerMap
from abut._kernel.crowd.outcome cimport PartOutcomes
from abut._kernel.shape.body cimport Body
from abut._kernel.store.body_store cimport BodyStore

cdef enum:
    # With at most this many blockers round a crowd, each member picks its own from a list, and asks the index nothing.
    MOST_LISTED_BLOCKERS = 12

cdef struct CrowdMove:
    BodyStore* store
    Body** bodies
    Py_ssize_t count
    Vec* deltas
    bint keep_sliding
    double slip
    double bounce
    Filter* ignoring  # only its list of ignored bodies is read
    # A row of each for every body.
    Vec* positions
    Vec* velocities
    uint8_t* stuck
    int64_t* ids
    Vec* normals
    # While it runs.
    int64_t* one_way_floors
    BlockerMap blockers
    Aabb listed_area
    Buffer* listed  # all the blockers in that area, or NULL
    PartOutcomes outcomes

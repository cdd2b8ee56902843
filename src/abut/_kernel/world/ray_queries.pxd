from libc.stdint cimport int64_t

from abut._kernel.base.vec cimport Path, Vec
from abut._kernel.broadphase.bvh_query cimport Filter
from abut._kernel.cast.cast_hit cimport CastHit
from abut._kernel.store.body_store cimport BodyStore

cdef struct RayQuery:
    Vec start
    Path path
    CastHit hit

cdef struct RayBatch:
    BodyStore* store
    Filter* filter
    Py_ssize_t count
    Vec* starts
    Vec* ends
    double* fractions
    int64_t* ids

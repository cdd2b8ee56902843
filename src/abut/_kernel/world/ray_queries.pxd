from libc.stdint cimport int64_t

from abut._kernel.base.buffer cimport Buffer
from abut._kernel.base.vec cimport Path, Vec
from abut._kernel.broadphase.body_store cimport BodyStore
from abut._kernel.broadphase.bvh_query cimport Filter, TreeCast
from abut._kernel.cast.cast_hit cimport CastHit
from abut._kernel.shape.body cimport Body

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

cdef CastHit first_ray_hit(BodyStore* store, Vec start, Path path, Filter* filter) noexcept nogil
cdef void cast_rays(void* context) noexcept nogil
cdef void all_ray_hits(BodyStore* store, Vec start, Path path, Filter* filter, Buffer* hits) noexcept nogil

cdef void visit_ray_body(TreeCast* tree_cast, Body* body) noexcept nogil
cdef void cast_some_rays(void* context, int part, int parts) noexcept nogil

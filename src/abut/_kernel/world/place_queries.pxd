from libc.stdint cimport int64_t

from abut._kernel.base.buffer cimport Buffer
from abut._kernel.base.vec cimport Vec
from abut._kernel.broadphase.body_store cimport BodyStore
from abut._kernel.broadphase.bvh_query cimport Filter, TreeCast
from abut._kernel.shape.body cimport Body
from abut._kernel.shape.posed_shape cimport PosedShape

cdef enum:
    TESTED_AT_ONCE = 4

cdef struct NearBodies:
    PosedShape* askers[TESTED_AT_ONCE]
    Body* bodies[TESTED_AT_ONCE]
    int64_t[TESTED_AT_ONCE] kinds

cdef struct NearestQuery:
    PosedShape* point
    Body* body
    double distance

cdef void intersecting_bodies(BodyStore* store, PosedShape* shape, int min_kind, Filter* filter, Buffer* found) noexcept nogil
cdef NearestQuery nearest_body(BodyStore* store, Vec point, double limit, Filter* filter) noexcept nogil

cdef void list_bodies_near(BodyStore* store, PosedShape* shape, Filter* filter, Buffer* found) noexcept nogil
cdef void keep_reaching(PosedShape* shape, Body** bodies, int count, int min_kind, Buffer* found) noexcept nogil
cdef void visit_nearest(TreeCast* tree_cast, Body* body) noexcept nogil

from abut._kernel.base.buffer cimport Buffer
from abut._kernel.base.vec cimport Vec
from abut._kernel.broadphase.body_store cimport BodyStore
from abut._kernel.broadphase.bvh_query cimport Filter, TreeCast
from abut._kernel.shape.body cimport Body
from abut._kernel.shape.posed_shape cimport PosedShape

cdef struct NearestQuery:
    PosedShape* point
    Body* body
    double distance

cdef void intersecting_bodies(BodyStore* store, PosedShape* shape, int min_kind, Filter* filter, Buffer* found) noexcept nogil
cdef NearestQuery nearest_body(BodyStore* store, Vec point, double limit, Filter* filter) noexcept nogil

cdef bint reaches_kind(PosedShape* shape, Body* body, int min_kind) noexcept nogil
cdef void visit_nearest(TreeCast* tree_cast, Body* body) noexcept nogil

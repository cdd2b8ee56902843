from abut._kernel.base.buffer cimport Buffer
from abut._kernel.base.vec cimport Path
from abut._kernel.broadphase.body_store cimport BodyStore
from abut._kernel.broadphase.bvh_query cimport Filter
from abut._kernel.cast.cast_hit cimport CastHit
from abut._kernel.shape.body cimport Body, Obstacles
from abut._kernel.shape.posed_shape cimport PosedShape

cdef void first_sweep_hits(BodyStore* store, PosedShape* moving, Path path, Filter* filter, Buffer* hits) noexcept nogil
cdef void sweep_hits(
    BodyStore* store, PosedShape* moving, Path path, double reach, Filter* filter, Buffer* hits
) noexcept nogil

cdef void list_sweep_hits(PosedShape* moving, Path path, Buffer* candidates, bint first_only, Buffer* hits) noexcept nogil
cdef double boxes_meet_at(PosedShape* moving, Body* body, Path path) noexcept nogil
cdef void heed_neighbours(PosedShape* moving, Path path, Obstacles* obstacles, CastHit* hit) noexcept nogil

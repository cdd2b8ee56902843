from abut._kernel.base.buffer cimport Buffer
from abut._kernel.base.vec cimport Aabb, Path
from abut._kernel.broadphase.body_store cimport BodyStore
from abut._kernel.broadphase.bvh_query cimport Filter
from abut._kernel.cast.cast_hit cimport CastHit
from abut._kernel.cast.motion cimport Motion
from abut._kernel.shape.body cimport Body, Obstacles
from abut._kernel.shape.posed_shape cimport PosedShape

cdef enum:
    # A turn is bounded by the mover's boxes at steps of no more than this many degrees.
    ARC_STEP = 20

cdef bint is_turning(Motion* motion) noexcept nogil
cdef Path path_of_motion(Motion* motion) noexcept nogil
cdef CastHit cast_turning_shape(PosedShape* moving, Body* body, Obstacles* neighbours, Motion* motion) noexcept nogil
cdef void turning_sweep_hits(
    BodyStore* store, PosedShape* moving, Motion* motion, Filter* filter, bint first_only, Buffer* hits
) noexcept nogil

cdef void list_hits(PosedShape* moving, Buffer* candidates, Motion* motion, bint first_only, Buffer* hits) noexcept nogil
cdef Aabb turned_aabb(PosedShape* moving, Motion* motion) noexcept nogil

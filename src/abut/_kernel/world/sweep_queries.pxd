from abut._kernel.base.buffer cimport Buffer
from abut._kernel.base.vec cimport Path
from abut._kernel.broadphase.bvh_query cimport Filter
from abut._kernel.shape.body cimport Body
from abut._kernel.shape.posed_shape cimport PosedShape
from abut._kernel.store.body_store cimport BodyStore

cdef struct WorldSweep:
    BodyStore* store
    Filter* filter
    bint one_way  # a one-way blocker is hit only where it would stop a move
    PosedShape* moving
    Path path
    Buffer* hits


cdef inline bint is_one_way_blocker(Body* body) noexcept nogil:
    return body.is_one_way and body.blocks

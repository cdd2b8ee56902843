from libc.stdint cimport uint8_t

from abut._kernel.base.buffer cimport Buffer
from abut._kernel.base.vec cimport Path
from abut._kernel.broadphase.body_store cimport BodyStore
from abut._kernel.broadphase.bvh_query cimport Filter
from abut._kernel.shape.posed_shape cimport PosedShape

cdef void first_sweep_hits(BodyStore* store, PosedShape* moving, Path path, Filter* filter, Buffer* hits) noexcept nogil
cdef void first_sweep_hits_except(
    BodyStore* store, PosedShape* moving, Path path, Filter* filter, uint8_t* skipped, Buffer* hits
) noexcept nogil
cdef void sweep_hits(
    BodyStore* store, PosedShape* moving, Path path, double reach, Filter* filter, Buffer* hits
) noexcept nogil

cdef void drop_bodies(Buffer* found, uint8_t* skipped) noexcept nogil
cdef void list_sweep_hits(PosedShape* moving, Path path, Buffer* candidates, Buffer* hits) noexcept nogil

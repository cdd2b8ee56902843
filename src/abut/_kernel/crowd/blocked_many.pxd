from libc.stdint cimport uint8_t

from abut._kernel.base.vec cimport Vec
from abut._kernel.broadphase.body_store cimport BodyStore
from abut._kernel.broadphase.bvh_query cimport Filter
from abut._kernel.crowd.outcome cimport PartOutcomes
from abut._kernel.shape.body cimport Body

cdef struct PlaceTests:
    BodyStore* store
    Body* body
    Filter* ignoring  # only its list of ignored bodies is read
    Py_ssize_t count
    Vec* positions
    uint8_t* blocked
    PartOutcomes outcomes

cdef int blocked_many(void* context) noexcept nogil
cdef void test_part(void* context, int part, int parts) noexcept nogil

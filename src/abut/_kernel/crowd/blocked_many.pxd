from libc.stdint cimport uint8_t

from abut._kernel.base.vec cimport Vec
from abut._kernel.broadphase.bvh_query cimport Filter
from abut._kernel.crowd.outcome cimport PartOutcomes
from abut._kernel.shape.body cimport Body
from abut._kernel.store.body_store cimport BodyStore

cdef struct PlaceTests:
    BodyStore* store
    Body* body
    Filter* ignoring  # only its list of ignored bodies is read
    Py_ssize_t count
    Vec* positions
    uint8_t* blocked
    PartOutcomes outcomes

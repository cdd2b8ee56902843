from libc.stdint cimport int64_t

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

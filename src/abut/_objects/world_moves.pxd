from abut._objects.collider cimport Collider
from abut._objects.results cimport Move
from abut._objects.world_sweeps cimport WorldSweeps

cdef class WorldMoves(WorldSweeps):
    cdef Move _move(self, object collider, object delta, object slide, object ignore, object slip, object push, object sense, object bounce, bint commit)

cdef double read_bounce(object value, bint keep_sliding) except? -1

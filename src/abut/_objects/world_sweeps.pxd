from abut._objects.collider cimport Collider
from abut._objects.results cimport Hit
from abut._objects.world_queries cimport WorldQueries

cdef class WorldSweeps(WorldQueries):
    cdef list _sweep(self, object collider, object delta, object turn, object layers, object ignore, object one_way, bint first_only)

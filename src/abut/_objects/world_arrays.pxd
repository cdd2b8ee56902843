from abut._kernel.world.ray_queries cimport RayBatch
from abut._objects.collider cimport Collider
from abut._objects.pairs cimport Pairs
from abut._objects.results cimport Event
from abut._objects.world_moves cimport WorldMoves

cdef class WorldArrays(WorldMoves):
    cdef void _cast_many(self, RayBatch* batch) except *
    cdef Pairs _find_pairs(self)

from abut._objects.collider cimport Collider
from abut._objects.results cimport Hit, Move
from abut._objects.world_sweeps cimport WorldSweeps

cdef class WorldMoves(WorldSweeps):
    pass

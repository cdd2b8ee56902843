from abut._objects.world_crowds cimport WorldCrowds

cdef class World(WorldCrowds):
    pass

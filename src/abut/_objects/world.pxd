from abut._objects.world_arrays cimport WorldArrays

cdef class World(WorldArrays):
    pass

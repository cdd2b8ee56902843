from abut._objects.collider cimport Collider
from abut._objects.pairs cimport Pairs
from abut._objects.world_base cimport WorldBase

cdef class Cloning:
    cdef WorldBase world
    cdef WorldBase copy
    cdef dict outsiders
    cdef list attached
    cdef list subclassed

    cdef void fill(self) except *
    cdef Collider new_clone(self, Collider collider)
    cdef Collider clone_of(self, Collider collider)
    cdef Pairs clone_pairs(self, Pairs pairs)
    cdef void clone_families(self) except *

cdef void copy_extras(list twins) except *
cdef void copy_world(WorldBase world, WorldBase copy) except *

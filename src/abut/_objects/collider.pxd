from abut._objects.collider_regions cimport ColliderRegions
from abut._objects.results cimport Contact, Hit

cdef class Collider(ColliderRegions):
    pass

cdef Collider read_collider(object value, str name)

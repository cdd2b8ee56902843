from abut._objects.collider_regions cimport ColliderRegions
from abut._objects.results cimport Contact, Hit

cdef class Collider(ColliderRegions):
    cdef bint _is_builtin(self) noexcept

cdef Collider read_collider(object value, str name)

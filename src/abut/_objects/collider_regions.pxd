from abut._objects.collider_family cimport ColliderFamily

cdef class ColliderRegions(ColliderFamily):
    cdef object _paint(self, object brush, bint solid)

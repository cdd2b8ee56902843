from abut._objects.collider_base cimport ColliderBase

cdef class ColliderRegions(ColliderBase):
    cdef object _paint(self, object brush, bint solid)

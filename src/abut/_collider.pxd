from abut._kernel.body cimport Body
from abut._posed cimport Posed
from abut._results cimport Contact, Hit

cdef class Collider(Posed):
    cdef Body* _against(self, object other, str name) except NULL
    cdef object _stamp(self, object brush, bint solid)
    cdef Collider _twin(self)

cdef Collider read_collider(object value, str name)

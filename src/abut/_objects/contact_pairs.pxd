from abut._kernel.base.buffer cimport Buffer
from abut._kernel.store.body_store cimport BodyStore
from abut._objects.pairs cimport Pairs

cdef class ContactPairs(Pairs):
    cdef bytes _points
    cdef bytes _normals
    cdef bytes _depths

    cdef void _find_contacts(self, BodyStore* store, Buffer* keys) except *

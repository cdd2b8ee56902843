from libc.stdint cimport uint64_t

from abut._kernel.base.vec cimport Vec
from abut._kernel.broadphase.body_store cimport BodyStore

cdef enum:
    FETCH_AHEAD = 6  # pairs

cdef struct PairContacts:
    BodyStore* store
    uint64_t* keys  # from `find_pairs`
    Py_ssize_t count
    Vec* points
    Vec* normals
    double* depths

cdef void find_contacts(PairContacts* contacts) noexcept nogil

cdef void find_some_contacts(void* context, int part, int parts) noexcept nogil
cdef void fetch_ahead(PairContacts* contacts, Py_ssize_t index, int slot_bits) noexcept nogil

from libc.stdint cimport uint64_t

from abut._kernel.base.vec cimport Vec
from abut._kernel.store.body_store cimport BodyStore

cdef enum:
    FETCH_AHEAD = 6  # pairs

cdef struct PairContacts:
    BodyStore* store
    uint64_t* keys  # from `find_pairs`
    Py_ssize_t count
    Vec* points
    Vec* normals
    double* depths

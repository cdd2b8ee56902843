from libc.stdint cimport int64_t, uint8_t, uint64_t

from abut._kernel.store.body_store cimport BodyStore

cdef enum:
    PAIRS_PER_THREAD = 8000

cdef struct PairColumns:
    BodyStore* store
    void** owners_by_slot
    uint64_t* keys  # from `find_pairs`
    Py_ssize_t count
    uint8_t* kinds
    # Two for each pair.
    int64_t* ids
    void** owners

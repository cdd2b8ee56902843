from abut._kernel.broadphase.body_store cimport BodyStore
from abut._kernel.shape.body cimport Body

cdef enum:
    # A body out of place in an overflow tree costs a query about this share of what it costs to put one in order.
    QUERIES_PER_REBUILT_BODY = 30
    LEAST_REFRESHED_IN_BULK = 32

cdef bint prepare_index(BodyStore* store, Py_ssize_t queries) noexcept nogil
cdef bint prepare_for_pairs(BodyStore* store) noexcept nogil
cdef bint refresh_dirty(BodyStore* store) noexcept nogil

cdef bint refresh_body(BodyStore* store, Body* body) noexcept nogil
cdef bint reorder_if_due(BodyStore* store, int mobility, Py_ssize_t queries) noexcept nogil
cdef bint rebuild_overflow_if_due(BodyStore* store, int mobility, Py_ssize_t queries) noexcept nogil

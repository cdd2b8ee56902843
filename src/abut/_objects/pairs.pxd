from libc.stdint cimport int64_t

from abut._kernel.base.buffer cimport Buffer
from abut._kernel.store.body_store cimport BodyStore
from abut._objects.results cimport Event

cdef class Pairs:
    cdef Py_ssize_t _count
    cdef bytes _ids
    cdef bytes _kinds
    cdef list _colliders

    cdef void _allocate(self, Py_ssize_t count) except *
    cdef void _fill(self, BodyStore* store, list members, Buffer* keys) except *
    cdef int64_t* _ids_at(self, Py_ssize_t index) noexcept
    cdef int _kind_at(self, Py_ssize_t index) noexcept
    cdef object _pair(self, Py_ssize_t index)
    cdef Event _event(self, Py_ssize_t index, int before, int after)
    cdef list _events_since(self, Pairs earlier)
    cdef list _rows(self)

cdef Pairs pairs_from(object rows)
cdef int compare_ids(int64_t* a, int64_t* b) noexcept

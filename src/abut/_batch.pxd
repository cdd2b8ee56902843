from libc.stdint cimport int64_t

from abut._collider cimport Collider
from abut._kernel.body cimport Body
from abut._kernel.placing cimport Placing
from abut._kernel.store cimport Store

cdef class Batch:
    cdef list _colliders
    cdef Body** _bodies
    cdef Py_ssize_t _count
    cdef object _common_world
    cdef int64_t _removals
    cdef object __weakref__

    cdef void _hold(self, object colliders) except *
    cdef void _require_made(self) except *
    cdef Store* _common_store(self) except? NULL
    cdef void _place_apart(self, Placing* placing) except *
    cdef void _place_together(self, Placing* placing, Store* store) except *

cdef void* sized_data(object array, Py_ssize_t size) except? NULL

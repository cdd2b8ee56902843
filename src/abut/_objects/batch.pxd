from libc.stdint cimport int64_t

from abut._kernel.broadphase.batch_pose cimport BatchPose
from abut._kernel.shape.body cimport Body
from abut._kernel.store.body_store cimport BodyStore
from abut._kernel.store.id_table cimport IdTable
from abut._objects.collider cimport Collider

cdef class Batch:
    cdef list _colliders
    cdef Body** _bodies
    cdef Py_ssize_t _count
    cdef object _common_world
    cdef int64_t _removals
    cdef object __weakref__

    cdef void _hold(self, object colliders) except *
    cdef void _require_made(self) except *
    cdef BodyStore* _common_store(self) except? NULL
    cdef Body** _bodies_in(self, BodyStore* store) except NULL
    cdef void _enter_ids(self, IdTable* table) except *
    cdef void _place_apart(self, BatchPose* poses) except *
    cdef void _place_together(self, BatchPose* poses, BodyStore* store) except *

cdef Batch read_batch(object value)
cdef object read_rows_of_points(object value, str name, Py_ssize_t rows)
cdef object any_array(object value, str name)
cdef object read_ids(object value)
cdef void* sized_data(object array, Py_ssize_t size) except? NULL

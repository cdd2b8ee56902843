cimport cython
from libc.stdint cimport uint8_t

from abut._kernel.base.vec cimport Vec
from abut._kernel.shape.body cimport Body
from abut._kernel.shape.posed_shape cimport PosedShape
from abut._kernel.store.body_store cimport BodyStore
from abut._shapes.shape cimport Shape

@cython.trashcan(True)
cdef class ColliderBase:
    cdef Body _body
    cdef BodyStore* _store
    cdef Shape _shape
    cdef object _world
    cdef object _data
    cdef void* _character  # the state of the `Character` that last moved it, which sets and clears this; or NULL
    cdef bint _marked
    cdef object __weakref__

    cdef void _require_made(self) except *
    cdef Body* _against(self, object other, str name) except NULL
    cdef Body* _body_for_write(self) except NULL
    @cython.final
    cdef Body* _body_for_pose(self) except NULL
    @cython.final
    cdef Body* _body_for_placing(self) except NULL
    @cython.final
    cdef Body* _body_for_reshaping(self, bint differs) except NULL
    cdef void _take_shape(self, Shape shape) noexcept
    cdef void _take_data(self, object data) noexcept

cdef Shape read_shape(object value)
cdef Vec read_scale(object value) except *
cdef bint is_scalar(object value) except -1
cdef uint8_t read_place(object origin) except? 0
cdef uint8_t read_smooth(object value) except? 0
cdef object stored_origin(Body* body)
cdef object not_a_collider(object value, str demand)
cdef void check_roundness(Shape shape, Vec scale) except *
cdef void raise_busy() except *


cdef inline PosedShape* shape_against(ColliderBase own, object other) except NULL:
    """`_against`, for the calls that are so quick that it would show. Most often the two are of one class."""
    if type(other) is type(own) and own._body.shape.geometry != NULL and (<ColliderBase>other)._body.shape.geometry != NULL:
        return &(<ColliderBase>other)._body.shape
    return &own._against(other, "other").shape

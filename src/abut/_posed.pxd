cimport cython

from abut._kernel.body cimport Body
from abut._kernel.store cimport Store
from abut._kernel.vec cimport Vec
from abut._shapes.shape cimport Shape

cdef class Posed:
    cdef Body _body
    cdef Store* _store
    cdef Shape _shape
    cdef object _world
    cdef object _data
    cdef bint _centered
    cdef bint _marked
    cdef object __weakref__

    cdef void _require_made(self) except *
    cdef Body* _changing(self) except NULL
    cdef void _take_shape(self, Shape shape) noexcept

cdef Shape read_shape(object value)
cdef Vec read_scale(object value) except *
cdef bint is_scalar(object value) except -1
cdef bint is_center(object origin) except -1
cdef void check_roundness(Shape shape, Vec scale) except *
cdef void raise_busy() except *

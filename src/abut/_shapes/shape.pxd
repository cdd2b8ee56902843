from abut._kernel.shape.posed_shape cimport Geometry

cdef class Shape:
    cdef Geometry _geometry
    cdef bint _made
    cdef object __weakref__

    cdef void _require_made(self) except *
    cdef void _require_unmade(self) except *

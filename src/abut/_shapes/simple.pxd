from abut._kernel.base.vec cimport Vec
from abut._shapes.shape cimport Shape

cdef class Box(Shape):
    pass

cdef class Circle(Shape):
    pass

cdef class Capsule(Shape):
    cdef Vec[2] _ends

cdef bint has_length(object value) except -1

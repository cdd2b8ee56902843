from abut._kernel.base.vec cimport Vec

cdef struct Average:
    double radius
    Vec total
    double weight  # of all sides, whichever way they face

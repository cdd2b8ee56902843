from abut._kernel.base.vec cimport Vec

cdef struct ContactInfo:
    int kind
    Vec point
    Vec normal
    double depth

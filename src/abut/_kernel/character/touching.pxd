from abut._kernel.base.vec cimport Vec
from abut._kernel.shape.body cimport Body

cdef struct Wall:
    Body* body  # NULL for none
    Vec normal
    bint is_drawn
    double rank  # the wall with the highest is the one to report

from abut._kernel.base.vec cimport Vec
from abut._kernel.convex.separation cimport Separation

cdef struct ClosedContact:
    double gap
    Vec normal  # out of b
    Vec point  # from a's position

cdef struct FourAxes:
    Separation[4] axes
    double[4] offsets  # how far apart the centres are along each

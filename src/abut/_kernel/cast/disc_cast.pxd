from abut._kernel.base.vec cimport Vec

cdef enum:
    MAX_CLOSED_SPAN = 10000000  # world units: within this, rounding is far below the margin that the start is given

cdef struct LineEntry:
    double distance  # infinity for a line that misses
    Vec side  # the normal of the side that it enters by, or zero at a corner

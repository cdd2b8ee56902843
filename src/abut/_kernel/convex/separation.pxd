from abut._kernel.base.vec cimport Vec

cdef struct Separation:
    double gap  # negative by the depth of penetration
    Vec normal  # out of b: the way to move a that widens the gap fastest

cdef struct Nearest:
    double squared
    Vec corner
    bint at_corner

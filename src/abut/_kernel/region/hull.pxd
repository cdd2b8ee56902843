from abut._kernel.base.vec cimport Vec
from abut._kernel.polygon.rings cimport Corner

cdef struct Hull:
    Corner* corners
    int count

cdef struct Enclosure:
    # A circle.
    Vec center
    double squared_radius

from abut._kernel.base.vec cimport Vec
from abut._kernel.shape.body cimport Body

cdef struct Footing:
    # How a character stands during one slide.
    Vec up
    double cos_max_slope
    Vec heading  # the sideways part of the slide
    bint rising
    Body* floor  # the last body that it stood on; NULL in the air, and when it is rising
    double ground_height  # the height along `up` of the point that it stood on; -infinity when `floor` is NULL

from abut._kernel.base.vec cimport Vec

cdef enum:
    # What came of looking.
    VIEW_FOUND = 0
    VIEW_EMPTY = 1
    VIEW_TOO_FINE = 2
    VIEW_NO_MEMORY = 3

cdef struct Wedge:
    # A span of the horizon. In one that is shut, `first` and `last` are only directions.
    int wall
    double width  # in the units of `turn_of`
    Vec first
    Vec last

cdef struct Gaze:
    Vec eye
    double radius
    double angle  # degrees, as is the spread
    double spread
    double tolerance

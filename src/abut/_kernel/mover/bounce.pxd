from abut._kernel.base.vec cimport Vec

cdef enum:
    # After this many bounces in a row in one place, which only a wedge of a fifth of a degree needs, the mover slides.
    MAX_RATTLES = 1024

cdef struct Bounce:
    double share  # of the speed into a surface that comes back; 0 for a mover that slides
    Vec velocity  # as the hits so far have left it
    # What the caller has added to the velocity before this move, and before the last.
    Vec pull
    Vec earlier_pull
    int rattles
    Vec last_normal
    bint has_rolled  # it has lain on a surface in this move
    double drag  # if so, the speed that the pull takes in a whole move on that surface
    bint is_cornered  # the slide has ended with no way to go

from abut._kernel.base.vec cimport Vec

cdef enum:
    # A mover that has been lifted this many times in one place is held there, and the pixels' own sides decide.
    MAX_LIFTS = 4

cdef struct Glide:
    double stride  # the longest leg; infinity if the mover is not gliding
    Vec lift  # all that it has been raised by
    Vec press  # how much farther down than that it looks for the pixels
    Vec normal  # of the slope that it last set out along
    bint is_on_floor
    bint is_walk  # it set out from `start` on a floor, so no lift has cost it ground
    bint ends_in_valley  # another drawn slope has stopped it
    int lifts  # how often it has set out since it was at `start`
    Vec start
    Vec heading  # what was left of its delta then, less the part that a character's floor or wall takes

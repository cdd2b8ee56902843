from abut._kernel.base.vec cimport Vec

cdef enum:
    # A mover that has been lifted this many times in one place is held there, and the pixels' own sides decide.
    MAX_LIFTS = 4

cdef struct Glide:
    double stride  # the longest leg; infinity if the mover is not gliding
    Vec lift  # all that it has been raised by
    Vec press  # how much farther down than that it looks for the pixels
    int lifts  # how often it has set out from `start`, or near it
    Vec start
    Vec heading  # the way that counts as progress

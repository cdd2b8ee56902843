from abut._kernel.base.vec cimport Vec

cdef enum:
    # More distinct faces than this at one place are dropped. A sweep checks every way selected from them.
    MAX_FACES = 24

cdef struct ContactFace:
    Vec normal
    Vec point  # seen from the mover's position
    # At a corner, a side may be an inner seam. It is surface if the mover can go this way along it.
    bint maybe_internal
    Vec tangent
    # How far the mover is past the side's end. Beyond a blunt corner, the side's line stays near for a long way.
    double overshoot

cdef struct ContactFaces:
    int count
    ContactFace[MAX_FACES] items

cdef enum:
    # A turn is bounded by the mover's boxes at steps of no more than this many degrees.
    ARC_STEP = 20

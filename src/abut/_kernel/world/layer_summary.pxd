cdef enum:
    LEAVES_PER_RUN = 64

cdef struct LaneList:
    int[8 * LEAVES_PER_RUN] lanes

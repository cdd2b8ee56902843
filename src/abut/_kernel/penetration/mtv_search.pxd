cdef enum:
    FOUND = 0
    BEYOND_LIMIT = 1
    UNDECIDED = 2

cdef enum:
    GROWTH = 4  # of the pool, when it is full
    MAX_EXTRA_PAIRS = 4
    PLAIN_OUTLINES = 8  # after so many, it pays to look for dense areas
    # The search gives up rather than pass any of these.
    MAX_SLABS = 262144  # so that a slot fits in SLOT_BITS
    MAX_OUTLINES = 8192
    MAX_NOISE_OUTLINES = 16  # for two masks, whose pairs of pieces in noise are too many to search
    MAX_STEPS = 262144

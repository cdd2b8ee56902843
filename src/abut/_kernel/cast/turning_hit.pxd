from abut._kernel.shape.piece cimport PiecePair

cdef enum:
    # Running out of either leaves a time at which the shapes are Touching, as any time on the way back is.
    MAX_ROOT_STEPS = 40
    MAX_EARLIER_PAIRS = 256

cdef struct GapSample:
    double time
    double gap

cdef struct DeepPair:
    double gap
    PiecePair pair

from abut._kernel.base.vec cimport Path
from abut._kernel.cast.cast_hit cimport CastHit
from abut._kernel.shape.body cimport Body
from abut._kernel.shape.piece cimport PiecePair

cdef enum:
    # What is known of a sweep's start.
    CLEAR_START = 0
    UNCHECKED_START = 1
    SUNKEN_START = 2  # it is Overlapping, or nearly

cdef struct ShapeCast:
    Path path
    int start
    Body* swept  # the body being traversed
    CastHit hit  # the first so far
    PiecePair pair  # its pieces, seen from the mover's start

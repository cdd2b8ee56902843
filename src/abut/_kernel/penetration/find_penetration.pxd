from abut._kernel.shape.body cimport Body
from abut._kernel.shape.piece cimport PiecePair
from abut._kernel.shape.posed_shape cimport Geometry

cdef struct Penetration:
    PiecePair pair  # seen from the mover's position before its shift
    Geometry* a  # whose pieces they are
    Geometry* b
    double gap
    int max_extra_pairs  # how many more penetrating pairs to look at, in case one is deeper
    Body* one_way  # the body being traversed, if it is a one-way blocker

from abut._kernel.base.vec cimport Vec
from abut._kernel.shape.body cimport Body, Obstacles
from abut._kernel.shape.piece cimport PiecePair
from abut._kernel.shape.posed_shape cimport PosedShape

cdef struct Penetration:
    PiecePair pair  # seen from the mover's position before its shift
    double gap
    int max_extra_pairs  # how many more penetrating pairs to look at, in case one is deeper
    Body* one_way  # the body being traversed, if it is a one-way blocker

cdef bint find_penetration(PosedShape* moving, Vec shift, Obstacles* obstacles, int max_extra_pairs, Penetration* penetration) noexcept nogil

from abut._kernel.body cimport Body, Obstacles
from abut._kernel.descent cimport Descent
from abut._kernel.figure cimport Figure
from abut._kernel.piece cimport PiecePair
from abut._kernel.vec cimport Vec

cdef struct Sunk:
    PiecePair pair  # seen from the mover's position before its shift
    double gap
    int patience  # how many more sunk pairs to look at, in case one is deeper
    Body* one_way  # the body being descended, if it is a one-way blocker

cdef bint find_sunk(Figure* mover, Vec shift, Obstacles* obstacles, int patience, Sunk* sunk) noexcept nogil
cdef bint note_sunk(Descent* descent, PiecePair* pair) noexcept nogil

from abut._kernel.base.vec cimport Vec
from abut._kernel.convex.minkowski cimport MinkowskiWalk
from abut._kernel.shape.piece cimport Piece

cdef struct Separation:
    double gap  # negative by the depth of penetration
    Vec normal  # out of b: the way to move a that widens the gap fastest

cdef struct Nearest:
    double squared
    Vec corner
    bint at_corner

cdef Nearest nearest_on_edge(MinkowskiWalk* walk) noexcept nogil
cdef Separation separation_within(Piece* a, Piece* b, double cutoff) noexcept nogil
cdef Separation separation(Piece* a, Piece* b) noexcept nogil
cdef double piece_gap(Piece* a, Piece* b, double cutoff) noexcept nogil

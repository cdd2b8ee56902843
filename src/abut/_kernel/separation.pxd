from abut._kernel.minkowski cimport Outline
from abut._kernel.piece cimport Piece
from abut._kernel.vec cimport Vec

cdef struct Separation:
    double gap  # negative by the depth of penetration
    Vec normal  # out of b: the way to move a that widens the gap fastest

cdef struct Nearest:
    double squared
    Vec corner
    bint at_corner

cdef Nearest nearest_on_side(Outline* outline) noexcept nogil
cdef Separation separation_within(Piece* a, Piece* b, double cutoff) noexcept nogil
cdef Separation separation(Piece* a, Piece* b) noexcept nogil
cdef double piece_gap(Piece* a, Piece* b, double cutoff) noexcept nogil

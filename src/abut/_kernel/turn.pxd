from abut._kernel.body cimport Body, Obstacles
from abut._kernel.descent cimport Descent
from abut._kernel.figure cimport Figure
from abut._kernel.nodes cimport Node
from abut._kernel.piece cimport Piece, PiecePair
from abut._kernel.separation cimport Separation
from abut._kernel.vec cimport Vec

cdef struct Turn:
    # All in degrees. `sign` gives the direction, and the others count along it from `start`.
    double start
    double sign
    double wanted
    double free
    # The pieces that meet after `free`, and the normal between them.
    PiecePair pair
    Vec normal

cdef double free_turn(Figure* mover, Obstacles* obstacles, double start, double degrees) noexcept nogil
cdef void turn_against(Figure* mover, Obstacles* obstacles, Body* body, Turn* turn) noexcept nogil
cdef double turn_bound(Descent* descent, Node* a, Node* b) noexcept nogil
cdef bint note_turn(Descent* descent, PiecePair* pair) noexcept nogil
cdef Separation separation_after(PiecePair* pair, Turn* turn, double degrees) noexcept nogil
cdef double closing_angle(PiecePair* pair, Turn* turn, double degrees, Separation sunk) noexcept nogil
cdef double safe_step(PiecePair* pair, Turn* turn, Separation apart, double least_gap) noexcept nogil
cdef double first_crossing(Piece* piece, Vec normal, double sign, double allowance) noexcept nogil

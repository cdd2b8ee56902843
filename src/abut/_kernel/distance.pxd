from abut._kernel.descent cimport Descent
from abut._kernel.figure cimport Figure
from abut._kernel.piece cimport PiecePair

cdef double figure_distance(Figure* a, Figure* b, double limit) noexcept nogil
cdef bint note_gap(Descent* descent, PiecePair* pair) noexcept nogil

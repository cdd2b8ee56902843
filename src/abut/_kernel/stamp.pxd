from abut._kernel.blocks cimport Area, Grid
from abut._kernel.buffer cimport Buffer
from abut._kernel.descent cimport Descent
from abut._kernel.figure cimport Figure
from abut._kernel.piece cimport PiecePair

cdef void find_runs(Figure* mask, Figure* brush, Buffer* runs) noexcept nogil
cdef bint note_runs(Descent* descent, PiecePair* pair) noexcept nogil
cdef int centers_before(double coordinate, int size) noexcept nogil
cdef Area paint_runs(Grid* grid, Buffer* runs, bint solid) noexcept nogil

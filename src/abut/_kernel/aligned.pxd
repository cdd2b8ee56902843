from abut._kernel.blocks cimport Area, Grid

cdef struct Alignment:
    Grid* a
    Grid* b
    # Where b's corner lies among a's pixels.
    int x
    int y

cdef bint share_a_pixel(Grid* a, Grid* b, int x, int y) noexcept nogil
cdef bint meet_in(Alignment* pair, Area area) noexcept nogil
cdef bint words_meet(Alignment* pair, Area area) noexcept nogil
cdef Area trimmed(Grid* grid, Area area) noexcept nogil

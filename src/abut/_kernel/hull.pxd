from abut._kernel.blocks cimport HULL_SIDES, WINDOW, Area, Grid

cdef struct Compass:
    # The hull's directions, evenly spaced from +x toward +y.
    float[HULL_SIDES + WINDOW] x
    float[HULL_SIDES + WINDOW] y

cdef struct Ends:
    # Of the eight rows of a row of blocks: the first and the last solid column.
    int[8] first
    int[8] last

cdef Compass* hull_compass() noexcept nogil
cdef void measure_hull(Grid* grid) noexcept nogil
cdef void widen_hull(Grid* grid, Area area) noexcept nogil

cdef void set_compass() noexcept nogil
cdef bint sticks_out(Ends* ends, int y) noexcept nogil
cdef void find_ends(Grid* grid, int row, Ends* ends) noexcept nogil

from abut._kernel.body cimport Obstacles
from abut._kernel.figure cimport Figure
from abut._kernel.half_plane cimport HalfPlane
from abut._kernel.piece cimport PiecePair
from abut._kernel.vec cimport Vec

cdef enum:
    MAX_PLANES = 32

cdef struct Planes:
    Vec anchor
    Vec nearest  # to the anchor, within all the planes
    int count
    HalfPlane[MAX_PLANES] items

cdef struct Effort:
    int cuts  # in the exact search
    int patience  # in looking for the deepest surface
    int rounds  # of shortening

cdef struct Marches:
    double[4] distances

cdef bint push_out(Figure* mover, Obstacles* obstacles, double limit, Vec* push) noexcept nogil
cdef Vec best_axis_push(Figure* mover, Obstacles* obstacles, double limit) noexcept nogil
cdef Vec axis_direction(int axis) noexcept nogil
cdef Effort effort_for(Figure* mover, Obstacles* obstacles) noexcept nogil
cdef bint push_in_turn(Figure* mover, Obstacles* obstacles, double limit, int patience, Vec* push) noexcept nogil
cdef bint shorten(Figure* mover, Obstacles* obstacles, Vec* push) noexcept nogil
cdef HalfPlane clearing_plane(PiecePair* pair) noexcept nogil
cdef void start_planes(Planes* planes, Vec anchor) noexcept nogil
cdef bint add_plane(Planes* planes, HalfPlane plane) noexcept nogil
cdef Vec fall_back(Figure* mover, Obstacles* obstacles, Vec push) noexcept nogil

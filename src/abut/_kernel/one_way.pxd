from abut._kernel.body cimport Body, Obstacles
from abut._kernel.figure cimport Figure
from abut._kernel.piece cimport Piece
from abut._kernel.vec cimport Vec

cdef bint one_way_stops(Figure* mover, Obstacles* obstacles, Body* body, Piece* piece, Vec point, Vec normal) noexcept nogil
cdef bint is_passing_at(Figure* mover, Obstacles* obstacles, Vec point) noexcept nogil

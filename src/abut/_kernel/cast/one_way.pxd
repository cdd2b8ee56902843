from abut._kernel.base.vec cimport Vec
from abut._kernel.shape.body cimport Body, Obstacles
from abut._kernel.shape.piece cimport Piece
from abut._kernel.shape.posed_shape cimport PosedShape

cdef bint one_way_stops(PosedShape* moving, Obstacles* obstacles, Body* body, Piece* piece, Vec point, Vec normal) noexcept nogil
cdef bint is_passing_at(PosedShape* moving, Obstacles* obstacles, Vec point) noexcept nogil

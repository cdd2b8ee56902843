from abut._kernel.base.vec cimport Vec
from abut._kernel.shape.body cimport Body, Obstacles
from abut._kernel.shape.piece cimport Piece
from abut._kernel.shape.posed_shape cimport PosedShape

cdef struct Footing:
    # How a character stands during one slide.
    Vec up
    double cos_max_slope
    Vec heading  # the sideways part of the slide
    bint rising
    Body* floor  # the last body that it stood on; NULL in the air, and when it is rising
    double ground_height  # the height along `up` of the point that it stood on; -infinity when `floor` is NULL

cdef bint one_way_stops(PosedShape* moving, Obstacles* obstacles, Body* body, Piece* piece, Vec point, Vec normal) noexcept nogil
cdef bint walks_through(Footing* footing, Body* body, Piece* piece, Vec point, Vec normal) noexcept nogil
cdef bint is_passing_at(PosedShape* moving, Obstacles* obstacles, Vec point) noexcept nogil

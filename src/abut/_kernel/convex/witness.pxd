from abut._kernel.base.vec cimport Vec
from abut._kernel.shape.piece cimport Piece

cdef struct Feature:
    # The corner or side of a piece that reaches farthest along a normal, and its ends across that normal.
    double height
    double low
    double high

cdef Feature feature_of(Piece* piece, Vec normal, Vec across) noexcept nogil
cdef Vec touch_point(Piece* a, Piece* b, Vec normal) noexcept nogil
cdef Vec common_point(Piece* a, Piece* b) noexcept nogil
cdef Vec between_cores(Piece* a, Piece* b, Vec normal, double core_gap) noexcept nogil
cdef Vec inside_cores(Piece* a, Piece* b, Vec fallback) noexcept nogil
cdef bint holds_point(Piece* piece, Vec point) noexcept nogil

from abut._kernel.base.vec cimport Path, Vec
from abut._kernel.cast.cast_hit cimport CastHit
from abut._kernel.convex.rounded_rect cimport RoundedRect
from abut._kernel.shape.body cimport Body
from abut._kernel.shape.posed_shape cimport PosedShape

cdef enum:
    MAX_CLOSED_SPAN = 10000000  # world units: within this, rounding is far below the margin that the start is given

cdef struct LineEntry:
    double distance  # infinity for a line that misses
    Vec side  # the normal of the side that it enters by, or zero at a corner

cdef bint cast_disc(PosedShape* moving, Body* body, Path path, CastHit* hit) noexcept nogil

cdef LineEntry enter_rounded_rect(Vec start, Vec direction, Vec half, double radius) noexcept nogil
cdef LineEntry enter_circle(Vec center, Vec direction, double radius) noexcept nogil
cdef void place_hit(RoundedRect* rect, Vec arrival, Vec side, CastHit* hit) noexcept nogil

from abut._kernel.base.vec cimport Path, Vec
from abut._kernel.cast.cast_hit cimport CastHit
from abut._kernel.cast.shape_cast cimport ShapeCast
from abut._kernel.shape.body cimport Body, Obstacles
from abut._kernel.shape.piece cimport PiecePair
from abut._kernel.shape.posed_shape cimport PosedShape

cdef struct ContactInfo:
    int kind
    Vec point
    Vec normal
    double depth

cdef ContactInfo compute_contact(PosedShape* moving, Body* body) noexcept nogil
cdef CastHit cast_shape(PosedShape* moving, Body* body, Path path) noexcept nogil

cdef int kind_if_apart(PosedShape* a, PosedShape* b) noexcept nogil
cdef ContactInfo convex_contact(PosedShape* moving, PosedShape* other, int kind) noexcept nogil
cdef ContactInfo touching_contact(PosedShape* moving, Body* body) noexcept nogil
cdef ContactInfo probed_contact(PosedShape* moving, Body* body, int kind) noexcept nogil
cdef Vec point_of_pair(PiecePair* pair) noexcept nogil
cdef void back_up(PosedShape* moving, ShapeCast* sweep) noexcept nogil

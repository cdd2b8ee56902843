from abut._kernel.base.vec cimport Vec
from abut._kernel.penetration.half_plane cimport HalfPlane
from abut._kernel.shape.body cimport Obstacles
from abut._kernel.shape.piece cimport PiecePair
from abut._kernel.shape.posed_shape cimport PosedShape

cdef enum:
    MAX_PLANES = 32

cdef struct HalfPlanes:
    Vec anchor
    Vec nearest  # to the anchor, within all the planes
    int count
    HalfPlane[MAX_PLANES] items

cdef struct Budget:
    int max_extra_pairs  # in looking for the deepest surface
    int rounds  # of shortening

cdef struct AxisDistances:
    double[4] distances

cdef bint short_push(PosedShape* moving, Obstacles* obstacles, double limit, Vec* push) noexcept nogil

cdef Vec best_axis_push(PosedShape* moving, Obstacles* obstacles, double limit) noexcept nogil
cdef Vec axis_direction(int axis) noexcept nogil
cdef Budget budget_for(PosedShape* moving, Obstacles* obstacles) noexcept nogil
cdef bint push_sequentially(PosedShape* moving, Obstacles* obstacles, double limit, int max_extra_pairs, Vec* push) noexcept nogil
cdef bint shorten(PosedShape* moving, Obstacles* obstacles, Vec* push) noexcept nogil
cdef HalfPlane clearing_plane(PiecePair* pair) noexcept nogil
cdef void start_planes(HalfPlanes* planes, Vec anchor) noexcept nogil
cdef bint add_plane(HalfPlanes* planes, HalfPlane plane) noexcept nogil
cdef Vec close_gap(PosedShape* moving, Obstacles* obstacles, Vec push) noexcept nogil

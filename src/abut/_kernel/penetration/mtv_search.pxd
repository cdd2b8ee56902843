from abut._kernel.base.vec cimport Vec
from abut._kernel.penetration.half_plane cimport HalfPlane
from abut._kernel.shape.body cimport Obstacles
from abut._kernel.shape.piece cimport PiecePair
from abut._kernel.shape.posed_shape cimport PosedShape

cdef enum:
    FOUND = 0
    BEYOND_LIMIT = 1
    UNDECIDED = 2

cdef enum:
    # The search gives up rather than pass any of these.
    MAX_SIDES = 32
    MAX_REGIONS = 256

cdef struct Region:
    # The shifts in the parent region that clear one side of an obstacle but not the side before it.
    int parent
    HalfPlane clear
    HalfPlane split_plane
    Vec nearest
    double distance  # of `nearest`; infinity once the region is cut up

cdef struct Regions:
    int count
    Region[MAX_REGIONS] items

cdef struct Sides:
    int count
    HalfPlane[MAX_SIDES] items

cdef int mtv_search(PosedShape* moving, Obstacles* obstacles, double limit, int cuts, Vec* push) noexcept nogil
cdef int nearest_region(Regions* regions) noexcept nogil
cdef bint list_sides(PiecePair* pair, Sides* sides) noexcept nogil
cdef void add_region(Regions* regions, int parent, HalfPlane clear, HalfPlane before) noexcept nogil
cdef bint move_onto(Regions* regions, Region* region, HalfPlane plane, HalfPlane other) noexcept nogil

from abut._kernel.base.vec cimport Aabb, Vec, mul_add, perpendicular, scaled
from abut._kernel.penetration.half_plane cimport HalfPlane
from abut._kernel.penetration.probe cimport Probe
from abut._kernel.shape.piece cimport PiecePair

cdef enum:
    FOUND = 0
    BEYOND_LIMIT = 1
    UNDECIDED = 2

cdef enum:
    SIDES_ON_STACK = 384
    OUTLINES_ON_STACK = 96  # a quarter as many
    GROWTH = 8
    # The search gives up rather than pass any of these.
    MAX_SIDES = 196608
    MAX_OUTLINES = 4096
    MAX_NOISE_OUTLINES = 24
    MAX_STEPS = 262144

cdef struct Outline:
    # The shifts at which one pair of pieces overlaps: those that clear none of its sides.
    Aabb bounds
    int first_side
    int end_side

cdef struct Stretch:
    # Part of a side, measured from the point of its line that is nearest (0, 0).
    double squared_distance
    double low
    double high
    int side

cdef struct Pool:
    # Each of the three arrays has room for a share of `capacity`, as in `PoolRoom`.
    int capacity
    int side_count
    int outline_count
    int stretch_count
    HalfPlane* sides
    Outline* outlines
    Stretch* stretches  # a binary heap, with the nearest on top
    void* allocated  # or NULL
    double squared_limit

cdef struct PoolRoom:
    HalfPlane[SIDES_ON_STACK] sides
    Stretch[SIDES_ON_STACK] stretches
    Outline[OUTLINES_ON_STACK] outlines


cdef inline double nearest_to_zero(double low, double high) noexcept nogil:
    """Adding a magnitude spares a branch, and is exact."""
    return (low + abs(low)) / 2 + (high - abs(high)) / 2

cdef inline Vec nearest_point(Pool* pool, Stretch* stretch) noexcept nogil:
    cdef HalfPlane side = pool.sides[stretch.side]
    cdef double along = nearest_to_zero(stretch.low, stretch.high)
    return mul_add(scaled(side.normal, side.offset), perpendicular(side.normal), along)

cdef inline bint is_nearer(Stretch* a, Stretch* b) noexcept nogil:
    """Of two that are as near, the one on the earlier side."""
    return (a.squared_distance < b.squared_distance) | ((a.squared_distance == b.squared_distance) & (a.side < b.side))

cdef int mtv_search(Probe* probe, double limit, Vec* push) noexcept nogil

cdef int search_pool(Pool* pool, Probe* probe, Vec* push) noexcept nogil
cdef bint pool_pair(Pool* pool, Probe* probe) noexcept nogil
cdef bint make_room(Pool* pool, int sides) noexcept nogil
cdef void add_outline(Pool* pool, PiecePair* pair) noexcept nogil
cdef Aabb add_walk(Pool* pool, PiecePair* pair) noexcept nogil
cdef Aabb add_octagon(Pool* pool, PiecePair* pair) noexcept nogil
cdef void add_rect_sides(Pool* pool, Vec center, Vec rotation, Vec half, Vec other_half, Vec turn) noexcept nogil
cdef Vec turned_half(Vec half, Vec rotation) noexcept nogil
cdef void add_side(Pool* pool, HalfPlane side, double low, double high) noexcept nogil
cdef int outline_round(Pool* pool, Vec point) noexcept nogil
cdef void cut_stretch(Pool* pool, Stretch* stretch, Outline* outline) noexcept nogil
cdef void push_stretch(Pool* pool, int side, double low, double high) noexcept nogil
cdef Stretch pop_stretch(Pool* pool) noexcept nogil

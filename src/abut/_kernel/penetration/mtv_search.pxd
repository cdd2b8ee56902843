from abut._kernel.base.vec cimport Aabb, Vec
from abut._kernel.penetration.outline_pool cimport Pool
from abut._kernel.penetration.probe cimport Probe
from abut._kernel.shape.piece cimport PiecePair

cdef enum:
    FOUND = 0
    BEYOND_LIMIT = 1
    UNDECIDED = 2

cdef enum:
    GROWTH = 4  # of the pool, when it is full
    MAX_EXTRA_PAIRS = 4
    # The search gives up rather than pass any of these.
    MAX_SLABS = 262144  # so that a side fits in SIDE_BITS
    MAX_OUTLINES = 8192
    MAX_NOISE_OUTLINES = 16
    MAX_STEPS = 262144

cdef int mtv_search(Probe* probe, double limit, Vec* push) noexcept nogil

cdef int search_pool(Pool* pool, Probe* probe, Vec* push) noexcept nogil
cdef bint pool_pair(Pool* pool, Probe* probe) noexcept nogil
cdef bint grow_search(Pool* pool, int slabs) noexcept nogil
cdef Aabb corner_bounds(Vec corner, Vec rotation) noexcept nogil
cdef void add_walk(Pool* pool, PiecePair* pair) noexcept nogil
cdef void add_octagon(Pool* pool, PiecePair* pair) noexcept nogil
cdef void add_rect_sides(Pool* pool, Vec center, Vec rotation, Vec half, Vec other_half, Vec turn) noexcept nogil
cdef void add_slab(Pool* pool, Vec center, Vec normal, Vec middle, double half_length) noexcept nogil
cdef Vec turned_half(Vec half, Vec rotation) noexcept nogil

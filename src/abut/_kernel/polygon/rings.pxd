from abut._kernel.base.arena cimport Arena
from abut._kernel.base.vec cimport Aabb, Vec
from abut._kernel.polygon.sorting cimport Keyed

cdef enum:
    NONE = -1  # in place of an index

cdef enum:
    # What may be wrong with a polygon.
    SOUND = 0
    NO_MEMORY = 1
    FLAT = 2
    CROSSING = 3  # two sides cross or overlap, or a hole is not within the solid
    PINCHED = 4  # a ring touches itself, or rings touch so as to cut the solid in two

cdef struct Verdict:
    int fault
    int ring  # that is flat
    Vec near  # where another fault was found

cdef struct Corner:
    Vec point
    int source  # the ring, or the half-edge, that it is from
    bint is_shared  # with another ring

cdef struct Rings:
    # The outer ring, and then the holes.
    Corner* corners
    int* starts  # of each ring, and one more for the end
    int count

cdef int drop_collinear(Corner* ring, int count) noexcept nogil
cdef int drop_dents(Corner* ring, int count) noexcept nogil
cdef Verdict tidy_rings(Rings* rings, Arena* arena) noexcept nogil
cdef bint wind_if_convex(Corner* ring, int count) noexcept nogil
cdef void reverse_ring(Corner* ring, int count) noexcept nogil
cdef Aabb ring_aabb(Corner* ring, int count) noexcept nogil
cdef Keyed* sorted_corners(Rings* rings, Arena* arena) noexcept nogil

cdef int drop_corners(Corner* ring, int count, bint dents_too) noexcept nogil
cdef bint is_needless(Vec before, Corner* corner, Vec after, bint dents_too) noexcept nogil
cdef bint mark_shared(Rings* rings, Arena* arena) noexcept nogil
cdef double bend_of(Corner* ring, int count, int index) noexcept nogil

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from abut._kernel.base.vec cimport Vec
from abut._kernel.polygon.mesh cimport Mesh

cdef struct Side:
    # Of a ring. Side i leads from corner i to the next.
    Vec left
    Vec right
    int ring
    int previous  # the side that leads to corner i
    bint is_floor  # the solid lies above it, at greater y. Any other is a ceiling
    int edge  # its half-edge since the last vertex that it met
    int newest  # of a floor: the half-edge that leaves the rightmost vertex of the open face above it
    uint64_t priority
    int[2] children  # in the treap: below, and above

cdef struct Halves:
    # A treap, split in two.
    int below
    int above

cdef struct Sweep:
    Mesh* mesh
    Side* sides
    int* ring_sets  # rings that touch, as disjoint sets
    int root  # of the treap of the sides that the line crosses
    int fault
    # At the present vertex.
    int vertex
    Vec point
    int ring  # any that passes through it
    int* leaving  # the sides that go on to its right
    int leaving_count
    int lower_edge  # it leaves the vertex, in the open face below; or NONE
    int upper_edge  # it arrives at the vertex, in the open face above; or NONE


cdef inline uint64_t scrambled(uint64_t state, double number) noexcept nogil:
    cdef uint64_t bits
    memcpy(&bits, &number, sizeof(bits))
    state = (state ^ bits) * <uint64_t>0x9E3779B97F4A7C15
    return state ^ (state >> 29)

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from abut._kernel.base.arena cimport Arena
from abut._kernel.base.vec cimport Vec
from abut._kernel.polygon.mesh cimport Mesh
from abut._kernel.polygon.rings cimport Rings, Verdict
from abut._kernel.polygon.sorting cimport Keyed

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

cdef Verdict triangulate(Rings* rings, Arena* arena, Mesh* mesh) noexcept nogil

cdef void list_sides(Rings* rings, int number, Side* sides) noexcept nogil
cdef void draw_priorities(Side* sides, int count) noexcept nogil
cdef void visit_vertex(Sweep* sweep, Keyed* corners, int count) noexcept nogil
cdef void note_ring(Sweep* sweep, int ring) noexcept nogil
cdef void end_sides(Sweep* sweep, int node) noexcept nogil
cdef void split_face(Sweep* sweep, Side* floor) noexcept nogil
cdef int start_sides(Sweep* sweep, int below, int above) noexcept nogil
cdef void check_neighbours(Sweep* sweep, int lower, int upper) noexcept nogil
cdef int cut_ears_after(Sweep* sweep, int edge) noexcept nogil
cdef int cut_ears_before(Sweep* sweep, int edge) noexcept nogil
cdef Halves split_treap(Side* sides, int node, Vec point, int least) noexcept nogil
cdef int join_treaps(Side* sides, int below, int above) noexcept nogil
cdef int outermost(Side* sides, int node, int toward) noexcept nogil
cdef int insert_by_slope(Sweep* sweep, int root, int side) noexcept nogil
cdef int open_sides(Sweep* sweep, int node, int lower) noexcept nogil

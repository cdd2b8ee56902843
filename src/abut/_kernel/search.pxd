from libc.stdint cimport uint64_t

from abut._kernel.body cimport Body
from abut._kernel.buffer cimport Buffer
from abut._kernel.lanes cimport Tree
from abut._kernel.simd cimport FloatBox
from abut._kernel.store cimport Store
from abut._kernel.vec cimport Path, Rect, Vec

cdef struct Filter:
    # A body passes if its layer shares a bit with `layers`, and, when `mutual`, it collides with the asker's layer.
    Body* asker  # never passes; may be NULL
    uint64_t layers
    bint any_layer  # in place of `layers`: even a body on no layer passes
    bint mutual
    bint blockers_only
    Body** ignored  # in order of id
    Py_ssize_t ignored_count

# Given each body that passes the filter and whose box is within the limit, which it may lower.
ctypedef void (*Meet)(Probe* probe, Body* body) noexcept nogil

cdef struct Probe:
    # A box that travels along a path, or else a point that looks all round.
    bint travels
    Rect box
    Vec direction
    Vec inverse  # of the direction, part by part
    double limit
    Filter* filter
    Meet meet
    void* query

cdef struct Nearby:
    double[8] bounds
    int[8] lanes


cdef inline Body** bodies_in(Buffer* buffer) noexcept nogil:
    return <Body**>buffer.items

cdef inline double first_stretch(Rect mover) noexcept nogil:
    """How much of a long path to search first, so that the cost follows the distance to the first strike."""
    return 4 * (mover.high.x - mover.low.x + mover.high.y - mover.low.y) + 1e-2

cdef bint passes(Filter* filter, Body* body) noexcept nogil
cdef void gather_in(Store* store, Rect area, Filter* filter, Buffer* found) noexcept nogil
cdef void gather_along(Store* store, Rect box, Path path, Filter* filter, Buffer* found) noexcept nogil
cdef void sort_bodies(Body** bodies, Py_ssize_t count) noexcept nogil
cdef Probe travelling_probe(Rect box, Path path, Filter* filter, Meet meet, void* query) noexcept nogil
cdef void run_probe(Store* store, Probe* probe) noexcept nogil

cdef void gather_under(Tree* tree, int level, int node, FloatBox* box, Filter* filter, Buffer* found) noexcept nogil
cdef void note_body(Probe* probe, Body* body) noexcept nogil
cdef int compare_bodies(const void* a, const void* b) noexcept nogil
cdef void probe_under(Tree* tree, int level, int node, Probe* probe) noexcept nogil
cdef FloatBox probe_reach(Probe* probe) noexcept nogil
cdef double probe_bound(Probe* probe, Rect rect) noexcept nogil

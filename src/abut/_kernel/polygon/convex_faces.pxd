from abut._kernel.base.arena cimport Arena
from abut._kernel.polygon.mesh cimport Mesh

cdef enum:
    # The flips allowed for each vertex, and besides. Ordinary outlines need one to three a vertex.
    FLIPS_PER_VERTEX = 24
    SPARE_FLIPS = 10000

cdef struct FlipQueue:
    # The pairs of half-edges that may not be Delaunay, oldest first, in a ring with room for them all.
    int* pairs
    int* is_queued
    int capacity
    int first
    int count

cdef bint make_delaunay(Mesh* mesh, Arena* arena) noexcept nogil
cdef bint merge_faces(Mesh* mesh, Arena* arena) noexcept nogil

cdef void queue_edge(FlipQueue* queue, Mesh* mesh, int edge) noexcept nogil
cdef bint flip_if_better(Mesh* mesh, int edge) noexcept nogil
cdef bint stays_convex(Mesh* mesh, int edge) noexcept nogil

"""A polygon cut into faces, as half-edges. Each face is on the left of its half-edges: they wind from +x toward +y.

Half-edges 2k and 2k + 1 are twins. One whose `next` is NONE is in no face: it is outside the polygon, or was dissolved.
The origin of one that is outside may be NONE too. A seam is a pair that are both in faces.
"""

from abut._kernel.base.vec cimport Vec
from abut._kernel.polygon.rings cimport NONE

cdef struct HalfEdge:
    int origin  # a vertex
    int next
    int previous

cdef struct Mesh:
    Vec* vertices  # from left to right, each once
    HalfEdge* edges
    int vertex_count
    int edge_count
    int edge_capacity


cdef inline int twin_of(int edge) noexcept nogil:
    return edge ^ 1

cdef inline Vec origin_of(Mesh* mesh, int edge) noexcept nogil:
    return mesh.vertices[mesh.edges[edge].origin]

cdef inline bint is_seam(Mesh* mesh, int edge) noexcept nogil:
    return mesh.edges[edge].next != NONE and mesh.edges[twin_of(edge)].next != NONE

cdef inline void link(Mesh* mesh, int first, int second) noexcept nogil:
    mesh.edges[first].next = second
    mesh.edges[second].previous = first

cdef inline int add_edge(Mesh* mesh, int start, int end) noexcept nogil:
    """A pair in no face. Gives the one that leaves `start`."""
    cdef int edge = mesh.edge_count
    mesh.edges[edge] = HalfEdge(start, NONE, NONE)
    mesh.edges[edge + 1] = HalfEdge(end, NONE, NONE)
    mesh.edge_count += 2
    return edge

cdef inline int cut_off(Mesh* mesh, int first, int last, int end) noexcept nogil:
    """Closes the half-edges from `first` to `last`, which ends at the vertex `end`, into a face of their own.

    Gives the half-edge that takes their place in the face that they were in, which may still be open at either end.
    """
    cdef int before = mesh.edges[first].previous, after = mesh.edges[last].next
    cdef int shortcut = add_edge(mesh, mesh.edges[first].origin, end)
    link(mesh, last, twin_of(shortcut))
    link(mesh, twin_of(shortcut), first)
    if before != NONE:
        link(mesh, before, shortcut)
    if after != NONE:
        link(mesh, shortcut, after)
    return shortcut

from abut._kernel.body cimport Body, Obstacles
from abut._kernel.descent cimport Descent
from abut._kernel.facets cimport Facet, Facets
from abut._kernel.figure cimport Figure
from abut._kernel.nodes cimport Node
from abut._kernel.piece cimport PiecePair
from abut._kernel.strike cimport Strike
from abut._kernel.vec cimport Path, Vec

cdef struct Sweep:
    Path path
    Body* swept  # the body being descended
    Strike strike  # the first so far
    PiecePair pair  # its pieces, seen from the mover's start

cdef bint first_strike(Figure* mover, Obstacles* obstacles, Path path, Sweep* sweep) noexcept nogil
cdef bint is_free(Figure* mover, Obstacles* obstacles, Vec delta, double head_start) noexcept nogil
cdef void settle(Figure* mover, Obstacles* obstacles, Sweep* sweep) noexcept nogil
cdef bint is_surface(Figure* mover, Obstacles* obstacles, Facet* facet) noexcept nogil
cdef Facet* facing_surface(Figure* mover, Obstacles* obstacles, Facets* facets, Vec direction) noexcept nogil

cdef void sweep_body(Figure* mover, Body* body, Sweep* sweep) noexcept nogil
cdef void sweep_one_way(Figure* mover, Obstacles* obstacles, Body* body, Sweep* sweep) noexcept nogil
cdef double sweep_bound(Descent* descent, Node* a, Node* b) noexcept nogil
cdef bint note_strike(Descent* descent, PiecePair* pair) noexcept nogil

from abut._kernel.body cimport Body, Obstacles
from abut._kernel.descent cimport Descent
from abut._kernel.figure cimport Figure
from abut._kernel.piece cimport PiecePair
from abut._kernel.vec cimport Vec

cdef enum:
    # More distinct facets than this at one place are dropped. A sweep checks every way chosen from them.
    MAX_FACETS = 24

cdef struct Facet:
    Vec normal
    Vec point  # seen from the mover's position
    # At a corner, a side may be an inner seam. It is surface if the mover can go this way along it.
    bint doubtful
    Vec along

cdef struct Facets:
    int count
    Facet[MAX_FACETS] items

cdef void pair_facets(PiecePair* pair, Facets* facets) noexcept nogil
cdef void touching_facets(Figure* mover, Obstacles* obstacles, Facets* facets) noexcept nogil
cdef void add_slot_sides(Facets* facets) noexcept nogil
cdef void add_side(Facets* facets, Vec normal, Vec along) noexcept nogil
cdef bint note_facets(Descent* descent, PiecePair* pair) noexcept nogil
cdef Facet* place_for(Facets* facets, Facet* facet) noexcept nogil

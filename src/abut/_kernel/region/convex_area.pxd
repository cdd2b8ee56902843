from abut._kernel.base.vec cimport Vec
from abut._kernel.shape.piece cimport Piece

cdef enum:
    MAX_CUTS = 3  # the flat sides of two half discs, and the line through the points where their circles cross

cdef struct Chain:
    # The lower or the upper side of a polygon, at the edge that spans the present slab.
    Piece* polygon
    int index  # of `end`
    int step
    Vec start
    Vec end

cdef struct Line:
    # A height across a slab.
    double left
    double right

cdef struct Disc:
    Vec center
    double radius
    Vec bulge  # a half disc lies on this side of its centre; (0, 0) for a whole disc

cdef struct RoundParts:
    # A circle is one disc. A capsule is two half discs and the rectangle between them.
    int disc_count
    Disc[2] discs
    Vec[4] corners

cdef struct Stream:
    # A ring that arrives point by point.
    bint started
    Vec first
    Vec last

cdef struct Cut:
    Vec through
    Vec inward
    Stream ring

cdef struct Clipper:
    Disc disc
    int cut_count
    Cut[MAX_CUTS] cuts
    Stream ring  # what is left after the cuts, from the disc's centre
    Stream inside  # that ring, with what lies outside the disc drawn in to its rim
    double area

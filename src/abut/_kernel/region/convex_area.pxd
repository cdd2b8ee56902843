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

cdef double pieces_shared_area(Piece* a, Piece* b) noexcept nogil

cdef void split_round(Piece* piece, RoundParts* parts) noexcept nogil
cdef Piece plain_polygon(Vec* corners) noexcept nogil
cdef double polygon_shared_area(Piece* polygon, Piece* piece) noexcept nogil
cdef double disc_shared_area(Disc* disc, Piece* piece) noexcept nogil
cdef double slab_area(Piece* a, Piece* b) noexcept nogil
cdef double start_chains(Piece* polygon, Chain* lower, Chain* upper) noexcept nogil
cdef void advance_chain(Chain* chain, double x) noexcept nogil
cdef Line line_of(Chain* chain, double left, double right) noexcept nogil
cdef double mean_thickness(Line a_lower, Line a_upper, Line b_lower, Line b_upper) noexcept nogil
cdef double edge_crossing(Line a, Line b) noexcept nogil
cdef double height_at(Line line, double share) noexcept nogil
cdef double lens_area(Disc* a, Disc* b) noexcept nogil
cdef void start_clipper(Clipper* clipper, Disc* disc) noexcept nogil
cdef void add_cut(Clipper* clipper, Vec through, Vec inward) noexcept nogil
cdef double clipped_area(Clipper* clipper, Piece* polygon) noexcept nogil
cdef void pass_point(Clipper* clipper, int stage, Vec point) noexcept nogil
cdef void clip_to_disc(Clipper* clipper, Vec start, Vec end) noexcept nogil
cdef void draw_to(Clipper* clipper, Vec point, bint along_rim) noexcept nogil
cdef double unit_segment_area(double slope) noexcept nogil

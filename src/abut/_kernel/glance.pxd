from abut._kernel.blocks cimport WINDOW, Grid
from abut._kernel.figure cimport Figure
from abut._kernel.vec cimport Vec

cdef enum:
    UNSURE = -1
    MAX_LOOKS = 128

cdef struct View:
    # Mask b among a's pixels. Points are measured from the centres of the two frames.
    Grid* a
    Grid* b
    Vec center  # b's
    Vec b_x  # a step along a's x, in b's pixels
    Vec b_y
    double ratio  # the size of b's pixel in a's

cdef struct Window:
    float[WINDOW] values

cdef struct Parting:
    # The side of a's hull on which b's hull is farthest out, and the side of b's that faces it.
    double gap
    int side
    int b_side

cdef struct Look:
    Figure* a
    Figure* b
    int kind
    # What each test works out for the next.
    Vec offset  # between the frames' centres
    double margin
    View view
    Parting parting

cdef struct Looks:
    int count
    Look* items[MAX_LOOKS]

ctypedef bint (*Test)(Look* look) noexcept nogil

cdef bint can_glance(Figure* a, Figure* b) noexcept nogil
cdef int glance(Figure* a, Figure* b) noexcept nogil
cdef void glance_at_all(Looks* looks) noexcept nogil

cdef void sift(Looks* looks, Test settles, int kind) noexcept nogil
cdef bint circles_are_apart(Look* look) noexcept nogil
cdef bint middle_is_solid(Look* look) noexcept nogil
cdef bint hulls_are_apart(Look* look) noexcept nogil
cdef View view_of(Figure* a, Figure* b, Vec offset) noexcept nogil
cdef bint both_solid(View* view, Vec point) noexcept nogil
cdef Vec direction_of(int side) noexcept nogil
cdef int sector_of(Vec direction) noexcept nogil
cdef Parting part_hulls(View* view) noexcept nogil
cdef double corner_across(Grid* grid, int side) noexcept nogil
cdef bint parting_is_solid(Look* look) noexcept nogil

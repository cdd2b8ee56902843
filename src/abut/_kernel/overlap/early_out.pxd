from abut._kernel.base.vec cimport Vec
from abut._kernel.bitmap.layout cimport KDOP_WINDOW, Bitmap
from abut._kernel.shape.posed_shape cimport PosedShape

cdef enum:
    UNSURE = -1
    MAX_PAIR_TESTS = 128

cdef struct MaskPair:
    # Mask b among a's pixels. Points are measured from the centres of the two frames.
    Bitmap* a
    Bitmap* b
    Vec center  # b's
    Vec b_x  # a step along a's x, in b's pixels
    Vec b_y
    double ratio  # the size of b's pixel in a's

cdef struct Window:
    float[KDOP_WINDOW] values

cdef struct SeparatingAxis:
    # The side of a's k-DOP on which b's k-DOP is farthest out, and the side of b's that faces it.
    double gap
    int side
    int b_side

cdef struct PairTest:
    PosedShape* a
    PosedShape* b
    int kind
    # What each test works out for the next.
    Vec offset  # between the frames' centres
    double margin
    MaskPair masks
    SeparatingAxis axis

cdef struct PairTests:
    int count
    PairTest* items[MAX_PAIR_TESTS]

ctypedef bint (*EarlyTest)(PairTest* test) noexcept nogil

cdef bint has_early_out(PosedShape* a, PosedShape* b) noexcept nogil
cdef int early_out(PosedShape* a, PosedShape* b) noexcept nogil
cdef void early_out_all(PairTests* tests) noexcept nogil

cdef void filter_pairs(PairTests* tests, EarlyTest settles, int kind) noexcept nogil
cdef bint circles_are_apart(PairTest* test) noexcept nogil
cdef bint middle_is_solid(PairTest* test) noexcept nogil
cdef bint kdops_are_apart(PairTest* test) noexcept nogil
cdef MaskPair mask_pair_of(PosedShape* a, PosedShape* b, Vec offset) noexcept nogil
cdef bint both_solid(MaskPair* masks, Vec point) noexcept nogil
cdef Vec direction_of(int side) noexcept nogil
cdef int sector_of(Vec direction) noexcept nogil
cdef SeparatingAxis separate_kdops(MaskPair* masks) noexcept nogil
cdef double corner_across(Bitmap* bitmap, int side) noexcept nogil
cdef bint axis_is_solid(PairTest* test) noexcept nogil

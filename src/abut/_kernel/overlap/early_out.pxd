from libc.stdint cimport int64_t

from abut._kernel.base.vec cimport Vec, mul_add
from abut._kernel.bitmap.layout cimport KDOP_WINDOW, Bitmap, is_solid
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
    Vec a_middle  # the centre of a's frame, from its corner
    Vec first_in_b  # the centre of a's first pixel, from one pixel outside the corner of b's frame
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


cdef inline bint both_solid(MaskPair* masks, Vec point) noexcept nogil:
    """Tests the centre of a's pixel at, or next to, a point."""
    cdef int x = <int>(point.x + masks.a_middle.x), y = <int>(point.y + masks.a_middle.y)
    cdef Vec in_b = mul_add(mul_add(masks.first_in_b, masks.b_x, x), masks.b_y, y)
    # With the 1 added and taken off, the casts round down wherever that matters.
    return is_solid(masks.a, x, y) & is_solid(masks.b, <int64_t>in_b.x - 1, <int64_t>in_b.y - 1)

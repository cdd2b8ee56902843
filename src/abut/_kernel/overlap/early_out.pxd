from libc.math cimport sqrt
from libc.stdint cimport int64_t

from abut._kernel.base.tolerances cimport TOLERANCE
from abut._kernel.base.vec cimport Vec, add, dot, inv_rotate, mul_add, perpendicular, scaled, sub
from abut._kernel.bitmap.kdop cimport bitmap_center
from abut._kernel.bitmap.layout cimport KDOP_WINDOW, Bitmap, is_solid
from abut._kernel.midphase.lanes cimport PosedDiscs
from abut._kernel.shape.posed_shape cimport PIXELS, PosedShape, offset_to, stretched

cdef enum:
    UNSURE = -1
    MAX_PAIR_TESTS = 128

cdef struct MaskPair:
    # Mask b among a's pixels. Points are measured from the centres of the two bitmaps.
    Bitmap* a
    Bitmap* b
    Vec center  # b's
    Vec b_x  # a step along a's x, in b's pixels
    Vec b_y
    double ratio  # the size of b's pixel in a's

cdef struct Window:
    float[KDOP_WINDOW] values

cdef struct WindowBits:
    int[KDOP_WINDOW] values  # bit i for step i. It is a table, since SSE2 cannot shift each lane by its own count

cdef struct SeparatingAxis:
    # How far out b's k-DOP is on a window of the sides of a's, and the most of those.
    double gap
    Window gaps
    int first  # the window's first side
    int b_first  # the side of b's that faces that one, most nearly
    int b_step  # -1 if b's sides run backward along the window, and otherwise 1

cdef struct PartingSides:
    # The side of a's k-DOP on which b's k-DOP is farthest out, and the side of b's that faces it.
    int side
    int b_side

cdef struct PairTest:
    PosedShape* a
    PosedShape* b
    int kind
    # What each test works out for the next.
    Vec offset  # between the centres
    double margin
    MaskPair masks
    SeparatingAxis axis

cdef struct PairTests:
    int count
    PairTest* items[MAX_PAIR_TESTS]

ctypedef bint (*EarlyTest)(PairTest* test) noexcept nogil


cdef inline bint has_early_out(PosedShape* a, PosedShape* b) noexcept nogil:
    """Whether both are masks, and neither scale is uneven or extreme."""
    cdef double a_size = abs(a.pose.scale.x), b_size = abs(b.pose.scale.x)
    if not (a.geometry.shape_type == PIXELS and b.geometry.shape_type == PIXELS):
        return False
    if not (a_size == abs(a.pose.scale.y) and b_size == abs(b.pose.scale.y)):
        return False
    return 1e-3 < a_size < 100 * b_size and b_size < 100 * a_size

cdef inline PosedDiscs posed_discs(PosedShape* mask) noexcept nogil:
    cdef Vec rotation = mask.pose.rotation, scale = mask.pose.scale
    return PosedDiscs(&mask.geometry.bitmap.discs[0], <float>rotation.x, <float>rotation.y, <float>scale.x, <float>scale.y)

cdef inline bint circles_are_apart(PairTest* test) noexcept nogil:
    cdef PosedShape* a = test.a
    cdef PosedShape* b = test.b
    cdef double a_size = abs(a.pose.scale.x), b_size = abs(b.pose.scale.x)
    cdef Vec a_center = offset_to(&a.pose, bitmap_center(a.geometry.bitmap))
    cdef Vec b_center = offset_to(&b.pose, bitmap_center(b.geometry.bitmap))
    test.offset = add(sub(b.pose.position, a.pose.position), sub(b_center, a_center))
    # A twentieth of a pixel covers single precision on the largest mask.
    test.margin = 0.05 * (a_size + b_size) + 2 * TOLERANCE
    cdef double radii = a_size * sqrt(a.geometry.bitmap.squared_radius) + b_size * sqrt(b.geometry.bitmap.squared_radius)
    cdef double reach = radii + test.margin
    return dot(test.offset, test.offset) > reach * reach

cdef inline void open_mask_pair(PairTest* test) noexcept nogil:
    """After `circles_are_apart`. An even scale is its own inverse, but for the square of its size."""
    cdef MaskPair* masks = &test.masks
    cdef PosedShape* a = test.a
    cdef PosedShape* b = test.b
    cdef double per_a = 1 / (a.pose.scale.x * a.pose.scale.x), per_b = 1 / (b.pose.scale.x * b.pose.scale.x)
    cdef Vec rotation = scaled(inv_rotate(a.pose.rotation, b.pose.rotation), per_b)
    masks.a, masks.b = a.geometry.bitmap, b.geometry.bitmap
    masks.center = scaled(stretched(&a.pose, inv_rotate(test.offset, a.pose.rotation)), per_a)
    masks.b_x = scaled(stretched(&b.pose, rotation), a.pose.scale.x)
    masks.b_y = scaled(stretched(&b.pose, perpendicular(rotation)), a.pose.scale.y)
    masks.ratio = abs(a.pose.scale.x * b.pose.scale.x) * per_a

cdef inline Vec first_pixel_in_b(MaskPair* masks) noexcept nogil:
    """The centre of a's first pixel, from one pixel outside the corner of b's frame."""
    cdef Vec first = sub(sub(Vec(0.5, 0.5), bitmap_center(masks.a)), masks.center)
    return mul_add(mul_add(add(Vec(1, 1), bitmap_center(masks.b)), masks.b_x, first.x), masks.b_y, first.y)

cdef inline bint both_solid(MaskPair* masks, Vec first_in_b, Vec point) noexcept nogil:
    """Tests the centre of a's pixel at, or next to, a point."""
    cdef int x = <int>(point.x + masks.a.center_x), y = <int>(point.y + masks.a.center_y)
    cdef Vec in_b = mul_add(mul_add(first_in_b, masks.b_x, x), masks.b_y, y)
    # With the 1 added and taken off, the casts round down wherever that matters.
    return is_solid(masks.a, x, y) & is_solid(masks.b, <int64_t>in_b.x - 1, <int64_t>in_b.y - 1)

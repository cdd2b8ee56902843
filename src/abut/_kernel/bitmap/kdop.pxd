from abut._kernel.base.vec cimport Vec
from abut._kernel.bitmap.layout cimport KDOP_SIDES, KDOP_WINDOW, Bitmap

cdef struct KdopAxes:
    # The k-DOP's directions, evenly spaced from +x toward +y.
    float[KDOP_SIDES + KDOP_WINDOW] x
    float[KDOP_SIDES + KDOP_WINDOW] y

cdef struct RowEnds:
    # Of the eight rows of a row of blocks: the first and the last solid column.
    int[8] first
    int[8] last


cdef inline Vec bitmap_center(Bitmap* bitmap) noexcept nogil:
    return Vec(bitmap.center_x, bitmap.center_y)

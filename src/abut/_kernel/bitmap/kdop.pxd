from abut._kernel.bitmap.layout cimport KDOP_SIDES, KDOP_WINDOW, Bitmap, PixelRect

cdef struct KdopAxes:
    # The k-DOP's directions, evenly spaced from +x toward +y.
    float[KDOP_SIDES + KDOP_WINDOW] x
    float[KDOP_SIDES + KDOP_WINDOW] y

cdef struct RowEnds:
    # Of the eight rows of a row of blocks: the first and the last solid column.
    int[8] first
    int[8] last

cdef KdopAxes* kdop_axes() noexcept nogil
cdef void measure_kdop(Bitmap* bitmap) noexcept nogil
cdef void widen_kdop(Bitmap* bitmap, PixelRect area) noexcept nogil

cdef void set_kdop_axes() noexcept nogil
cdef bint sticks_out(RowEnds* ends, int y) noexcept nogil
cdef void find_ends(Bitmap* bitmap, int row, RowEnds* ends) noexcept nogil

from abut._kernel.bitmap.layout cimport KDOP_SIDES, KDOP_WINDOW

cdef struct KdopAxes:
    # The k-DOP's directions, evenly spaced from +x toward +y.
    float[KDOP_SIDES + KDOP_WINDOW] x
    float[KDOP_SIDES + KDOP_WINDOW] y

cdef struct RowEnds:
    # Of the eight rows of a row of blocks: the first and the last solid column.
    int[8] first
    int[8] last

from abut._kernel.base.vec cimport Vec

cdef struct Runs:
    # The runs of solid pixels, row by row. Run r has the ends 2r, on its left, and 2r + 1.
    int* end_x
    int* first_end  # of each row. The first and the last row are clear
    int* island  # of each run, numbered in reading order
    int top  # the y of the first row
    int rows
    int end_count

cdef struct Contour:
    int first_corner
    int corner_count
    int island

cdef struct Contours:
    # In the reading order of their top left corners, so an island's outer contour comes before its holes.
    Contour* items
    Vec* corners
    int count
    int corner_count

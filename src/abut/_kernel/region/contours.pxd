from libc.stdint cimport uint64_t

from abut._kernel.base.arena cimport Arena
from abut._kernel.base.vec cimport Vec
from abut._kernel.bitmap.layout cimport Bitmap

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

cdef bint trace_contours(Bitmap* bitmap, Arena* arena, Contours* contours) noexcept nogil

cdef bint list_runs(Bitmap* bitmap, Arena* arena, Runs* runs) noexcept nogil
cdef void scan_ends(Bitmap* bitmap, int* cursors, int* end_x) noexcept nogil
cdef void label_islands(Runs* runs) noexcept nogil
cdef int link_ends(Runs* runs, int row, int* following) noexcept nogil
cdef bint upper_comes_first(Runs* runs, int upper, int lower) noexcept nogil
cdef void follow_contour(Runs* runs, int* following, int start, int y, Contours* contours) noexcept nogil

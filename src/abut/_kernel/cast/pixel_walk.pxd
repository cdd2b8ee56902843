from libc.stdint cimport int64_t, uint64_t

from abut._kernel.base.simd cimport EACH_BYTE
from abut._kernel.base.vec cimport Vec
from abut._kernel.bitmap.layout cimport Bitmap, PixelRect, is_solid, pyramid_node, solid_columns, solid_rows

cdef enum:
    MIRROR = 65535  # the index of a pixel, XORed with this, counts from the other end of the largest frame
    FRACTION_BITS = 40  # of a height in fixed point
    WORD_STRETCH = 128  # pixels: the words are read for this far before the pyramid is tried
    LOWEST_SKIPPED_LEVEL = 2  # of the pyramid. Below it, reading the words is quicker
    SLOPE_RANGES = 16  # rays whose slopes are in one of this many ranges share the clear start of their way
    LONGEST_SHARED = 1024  # pixels
    UNKNOWN = -1

cdef struct Pixel:
    int column
    int row

cdef struct Reflection:
    # Takes a mask's grid to one in which a ray heads along the rows, with a slope from 0 to 1.
    bint transposed
    int column_mirror  # 0 or MIRROR
    int row_mirror

cdef struct WordGrid:
    # Where the words are in the reflected grid.
    uint64_t* items
    Py_ssize_t origin  # the index of its first word, which may be outside the mask
    Py_ssize_t along  # the step to the next strip of columns
    Py_ssize_t across  # and to the next eight rows

cdef struct PixelBand:
    # The pixels near a ray, in the reflected grid and within the mask's content.
    Bitmap* bitmap
    Reflection reflection
    WordGrid words
    Pixel first
    Pixel last
    # In fixed point.
    int64_t top  # the height of its upper edge, at the left of column 0
    int64_t slope
    int64_t thickness

cdef struct PixelWalk:
    # Of a mask, for rays from one start. The next ray is likely to go much the same way, so all this is kept for it.
    Vec start_in_mask
    Vec density  # pixels to the unit
    double margin  # pixels: more than TOLERANCE and all rounding
    int octant  # of the latest ray, or UNKNOWN
    # In the grid as reflected for that octant.
    Vec start
    PixelRect content
    PixelBand band
    int slope_range  # of the latest ray
    int rays_in_range
    int clear_until  # no ray in that range has a pixel in its band before this column; or UNKNOWN

cdef struct Rows:
    int first
    int last


cdef inline Rows rows_between(PixelBand* band, int left, int right) noexcept nogil:
    """The rows that the band meets between the left sides of two columns. Past its end, `first` is after `last`."""
    return Rows(max(<int>((band.top + left * band.slope) >> FRACTION_BITS), band.first.row),
                min(<int>((band.top + right * band.slope + band.thickness) >> FRACTION_BITS), band.last.row))

cdef inline Pixel in_mask(PixelBand* band, int column, int row) noexcept nogil:
    column, row = column ^ band.reflection.column_mirror, row ^ band.reflection.row_mirror
    return Pixel(row, column) if band.reflection.transposed else Pixel(column, row)

cdef inline bint is_solid_at(PixelBand* band, int column, int row) noexcept nogil:
    cdef Pixel pixel = in_mask(band, column, row)
    return is_solid(band.bitmap, pixel.column, pixel.row)

cdef inline uint64_t word_in(PixelBand* band, int column, int row) noexcept nogil:
    """The one that holds a pixel of the mask."""
    return band.words.items[band.words.origin + (column >> 3) * band.words.along + (row >> 3) * band.words.across]

cdef inline bint is_solid_within(PixelBand* band, int column, int row) noexcept nogil:
    """`is_solid_at` for a pixel that is known to be in the mask."""
    cdef Pixel pixel = in_mask(band, column, row)
    return <bint>(word_in(band, column, row) >> (8 * (pixel.row & 7) + (pixel.column & 7)) & 1)

cdef inline bint has_node_at(PixelBand* band, int level, int column, int row) noexcept nogil:
    cdef Pixel pixel = in_mask(band, column, row)
    return pyramid_node(band.bitmap, level, pixel.column >> (level + 3), pixel.row >> (level + 3)).right != 0

cdef inline unsigned solid_places(PixelBand* band, uint64_t word, int first, int last) noexcept nogil:
    """Of a word's eight places along the band, in the mask's order, those with a pixel in some rows of that word."""
    cdef int one = (first ^ band.reflection.row_mirror) & 7, other = (last ^ band.reflection.row_mirror) & 7
    cdef int low = min(one, other), high = max(one, other)
    cdef uint64_t everything = ~(<uint64_t>0)
    if band.reflection.transposed:
        return <unsigned>solid_rows(word & (<uint64_t>((2 << high) - (1 << low)) * EACH_BYTE))
    return <unsigned>solid_columns(word & (everything << (8 * low)) & (everything >> (56 - 8 * high)))

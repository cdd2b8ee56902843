from libc.stdint cimport int16_t

from abut._kernel.bitmap.cover_layout cimport (
    DIRECTIONS, LANES, TILE_SIDE, CoverTile, Reach, TileRect, TileRects
)

cdef struct Directions:
    int16_t[DIRECTIONS] x
    int16_t[DIRECTIONS] y

cdef struct TileReach:
    # From a tile's corner, and so small enough for 16 bits, of which a vector holds more.
    int16_t[DIRECTIONS] along

cdef struct Shares:
    int[LANES + 1] starts  # of the rectangles of each child of a node, and then their end

cdef struct Spread:
    # The values that one side takes among some rectangles.
    int side
    int least
    int greatest

cdef struct Tally:
    int16_t[TILE_SIDE + 1] starts  # for each value of a side, where the rectangles that have it go


cdef inline void take_in_corner(TileReach* reach, Directions* directions, int first, int x, int y) noexcept nogil:
    """Widens the reach along the four directions from `first` on."""
    cdef int index
    cdef int16_t along
    for index in range(first, first + 4):
        along = <int16_t>(directions.x[index] * x + directions.y[index] * y)
        reach.along[index] = max(reach.along[index], along)

cdef Py_ssize_t tile_bytes(int count) noexcept nogil
cdef TileReach build_tile(CoverTile* tile, TileRects* rects, int column, int row) noexcept nogil
cdef TileReach reach_of(TileRect* rects, int count) noexcept nogil
cdef void place_reach(TileReach within, int column, int row, Reach* reach) noexcept nogil

cdef void set_directions() noexcept nogil
cdef int rects_under(CoverTile* tile, int item) noexcept nogil
cdef void share_out(TileRect* rects, int* starts, int shares, TileRect* spare) noexcept nogil
cdef Spread most_spread_side(TileRect* rects, int count) noexcept nogil
cdef void sort_by_side(TileRect* rects, int count, Spread spread, TileRect* spare) noexcept nogil
cdef TileReach fill_item(CoverTile* tile, int item, TileRect* rects, TileRect* spare) noexcept nogil

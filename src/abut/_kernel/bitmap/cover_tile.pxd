from libc.stdint cimport int16_t

from abut._kernel.bitmap.cover_layout cimport DIRECTIONS, LANES, TILE_SIDE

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

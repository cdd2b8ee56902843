from libc.stdint cimport int64_t

from abut._kernel.base.vec cimport Vec
from abut._kernel.polygon.sorting cimport Keyed

cdef enum:
    FREE_SPLITS = 20  # past this depth a chain is split in its middle half, so that combs and spirals take n log n
    # Keeping a corner can crowd another chord, and so on across the image. After this many passes every corner
    # counts as an obstacle, kept or not, which ends the cascade.
    PASSES = 6

cdef enum:
    # The corners that a chord must keep clear of.
    NO_CORNERS = 0
    KEPT_CORNERS = 1
    ALL_CORNERS = 2

cdef struct Vertex:
    Vec point
    int place  # one number for all the vertices at a point
    bint is_kept
    bint is_obstacle
    bint closes_ring  # it repeats the ring's first

cdef struct Simplifier:
    Vertex* vertices
    int count
    double tolerance
    Keyed* by_place  # the vertices by x, and then by y
    int columns
    int* column_start  # in `obstacle_y`, for each x, and one more for the end
    int* obstacle_y  # by x and then by y, each point once
    bint has_obstacles
    bint has_split

cdef struct Deviation:
    # Of a chain, from its first vertex: its box, and the strip along its chord.
    int64_t left
    int64_t right
    int64_t top
    int64_t bottom
    int64_t least_across
    int64_t most_across

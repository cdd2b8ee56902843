from libc.stdint cimport uint8_t

from abut._kernel.base.vec cimport Aabb, Vec
from abut._kernel.overlap.drawn_slope cimport ShapePointer

cdef enum:
    CELLS_PER_MOVER = 32
    MAX_MAP_SIDE = 2048
    # The map is not worth making for fewer movers than this, nor for less than this share of the world.
    LEAST_MOVERS = 64
    MOST_BODIES_PER_MOVER = 32
    # Painting is given up after covering the map this many times, and a test after this many cells.
    MAX_COATS = 16
    MAX_CELLS_TESTED = 256
    # This many masks that each cover over a quarter of the map are left unpainted, and their pixels are read instead.
    MAX_LARGE_MASKS = 4

cdef struct BlockerMap:
    uint8_t* cells  # row by row; NULL if there is no map
    Aabb area
    int side
    Vec cells_per_unit
    bint is_painted  # some cell is
    int mask_count
    ShapePointer[MAX_LARGE_MASKS] masks

from libc.stdint cimport uint8_t

from abut._kernel.base.vec cimport Aabb, Vec

cdef enum:
    CELLS_PER_MOVER = 32
    MAX_MAP_SIDE = 2048
    # The map is not worth making for fewer movers than this, nor for less than this share of the world.
    LEAST_MOVERS = 64
    MOST_BODIES_PER_MOVER = 32
    # Painting is given up after covering the map this many times, and a test after this many cells.
    MAX_COATS = 16
    MAX_CELLS_TESTED = 256

cdef struct BlockerMap:
    uint8_t* cells  # row by row; NULL if there is no map
    Aabb area
    int side
    Vec cells_per_unit

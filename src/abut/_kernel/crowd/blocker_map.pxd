from libc.stdint cimport uint8_t

from abut._kernel.base.arena cimport Arena
from abut._kernel.base.vec cimport Aabb, Vec
from abut._kernel.bitmap.layout cimport PixelRect
from abut._kernel.broadphase.body_store cimport BodyStore
from abut._kernel.broadphase.bvh_query cimport Filter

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

cdef void map_blockers(
    BlockerMap* blockers, BodyStore* store, Filter* filter, Aabb area, Py_ssize_t movers, Arena* arena
) noexcept nogil
cdef bint is_open(BlockerMap* blockers, Aabb box) noexcept nogil

cdef PixelRect cells_under(BlockerMap* blockers, Aabb box) noexcept nogil

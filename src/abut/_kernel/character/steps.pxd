from abut._kernel.base.vec cimport Vec
from abut._kernel.cast.cast_hit cimport CastHit

cdef struct Landing:
    CastHit hit  # no hit in the air
    int surface_kind  # WALL if it is wedged
    Vec slope_normal

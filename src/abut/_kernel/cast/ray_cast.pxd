from abut._kernel.base.vec cimport Path, Vec
from abut._kernel.cast.cast_hit cimport CastHit
from abut._kernel.shape.body cimport Body

cdef enum:
    # Ranks below that of any side that opposes a ray.
    SIDE_ALONG_RAY = -2
    NO_SIDE = -3

cdef struct RayCast:
    Path path
    Body* body
    CastHit hit

cdef struct SideSearch:
    Path path
    bint at_start  # the hit is at the ray's start
    double probe_reach
    double best_rank
    Vec normal

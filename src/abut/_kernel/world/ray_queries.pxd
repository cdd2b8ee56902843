from abut._kernel.base.vec cimport Path, Vec
from abut._kernel.broadphase.bvh_query cimport Filter
from abut._kernel.cast.cast_hit cimport CastHit
from abut._kernel.store.body_store cimport BodyStore

cdef struct RayQuery:
    BodyStore* store
    Filter* filter  # whose asker is the ray's sender
    bint one_way  # a one-way blocker is hit only where it would stop a move
    Vec start
    Path path
    CastHit hit  # the first so far; only its body is set while that is NULL
    bint failed  # memory ran out

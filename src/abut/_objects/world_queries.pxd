from abut._kernel.broadphase.bvh_query cimport Filter
from abut._kernel.shape.posed_shape cimport PosedShape
from abut._kernel.sight.view_ring cimport Gaze
from abut._objects.collider cimport Collider
from abut._objects.results cimport Hit
from abut._objects.world_base cimport WorldBase

cdef class WorldQueries(WorldBase):
    cdef list _meeting(self, object collider, int min_kind, object layers, object ignore)
    cdef list _intersecting(self, PosedShape* shape, int min_kind, Filter* filter, list ignored)

cdef Gaze read_gaze(object point, object radius, object angle, object spread, object tolerance) except *

from abut._kernel.broadphase.bvh_query cimport Filter
from abut._kernel.store.body_store cimport BodyStore
from abut._kernel.world.pair_rule cimport PairRule
from abut._kernel.world.ray_batch cimport PointRows
from abut._objects.array_results cimport Sweeps
from abut._objects.batch cimport Batch
from abut._objects.collider cimport Collider
from abut._objects.pairs cimport Pairs
from abut._objects.results cimport Event
from abut._objects.world_moves cimport WorldMoves

ctypedef void (*Job)(void* context) noexcept nogil

cdef class WorldArrays(WorldMoves):
    cdef void _run_queries(self, Job job, void* context, Py_ssize_t count, Filter* filter, list ignored) except *
    cdef Pairs _find_pairs(self, PairRule rule, bint with_contacts)

cdef tuple read_rays(object starts, object ends)
cdef PointRows point_rows(object points) except *
cdef object read_sender_ids(object senders, Py_ssize_t rows, BodyStore* store)

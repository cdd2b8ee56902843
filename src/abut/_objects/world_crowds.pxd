from abut._kernel.shape.body cimport Body
from abut._kernel.store.body_store cimport BodyStore
from abut._objects.batch cimport Batch
from abut._objects.collider cimport Collider
from abut._objects.crowd_results cimport Moves
from abut._objects.world_arrays cimport WorldArrays
from abut._shapes.mask cimport Mask
from abut._shapes.shape cimport Shape

# Does the kernel's part of a call, and gives the outcome.
ctypedef int (*CrowdJob)(void* context) noexcept nogil

cdef class WorldCrowds(WorldArrays):
    pass

cdef int run_job(CrowdJob job, void* context, BodyStore* store, bint releases_gil) noexcept
cdef bint may_release_gil(BodyStore* store, Body** bodies, Py_ssize_t count) except -1
cdef object read_weights(object value, Py_ssize_t rows)
cdef int read_iterations(object value) except -1
cdef void check_outcome(int outcome, str cause) except *

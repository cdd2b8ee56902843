from libc.stdint cimport uint8_t

from abut._kernel.base.threads cimport MAX_THREADS
from abut._kernel.base.vec cimport Vec
from abut._kernel.broadphase.body_store cimport BodyStore
from abut._kernel.shape.body cimport Body

cdef enum:
    RUN = 32

cdef struct AngleRun:
    double[RUN] angles
    Vec[RUN] rotations

cdef struct PartFlags:
    bint[MAX_THREADS] flags

cdef struct BatchPose:
    Body** bodies
    Py_ssize_t count
    # Each may be NULL.
    Vec* positions
    double* angles
    uint8_t* enabled
    BodyStore* store  # that holds them all, and is updated in the same pass; or NULL
    PartFlags* skipped  # for each thread, whether it left an attached body for later

cdef bint place_in_store(BatchPose* poses, BodyStore* store) noexcept nogil
cdef void place_marked(BatchPose* poses) noexcept nogil

cdef void place_all(BatchPose* poses, int parts) noexcept nogil
cdef void place_part(void* context, int part, int parts) noexcept nogil
cdef void refresh_run(BatchPose* poses, Py_ssize_t start, Py_ssize_t end) noexcept nogil
cdef void rotate_bodies(Body** bodies, int count) noexcept nogil
cdef void place_attached(BatchPose* poses) noexcept nogil
cdef void place_body(BatchPose* poses, Py_ssize_t index) noexcept nogil

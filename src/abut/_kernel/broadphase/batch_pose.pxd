from libc.stdint cimport uint8_t

from abut._kernel.base.threads cimport MAX_THREADS
from abut._kernel.base.vec cimport Vec
from abut._kernel.broadphase.bulk_refresh cimport RUN, BulkRefresh
from abut._kernel.shape.body cimport Body

cdef struct BatchPose:
    Body** bodies
    Py_ssize_t count
    # Each may be NULL.
    Vec* positions
    double* angles
    uint8_t* enabled

cdef struct BatchPlacement:
    BatchPose poses
    BulkRefresh refresh  # whose store holds all the bodies, and is updated in the same pass; or is NULL
    bint[MAX_THREADS] met_attached  # for each thread, whether it left an attached body for later

cdef struct RunOfAngles:
    double[RUN] angles
    Vec[RUN] rotations


cdef inline double checked_again(double value, double limit) noexcept nogil:
    """The arrays were checked, but another thread may have written into them since."""
    return value if abs(value) <= limit else 0

from libc.stdint cimport uint8_t

from abut._kernel.body cimport Body
from abut._kernel.vec cimport Vec

cdef struct Placing:
    Body** bodies
    Py_ssize_t count
    # Each may be NULL.
    Vec* positions
    double* angles
    uint8_t* enabled
    bint flag_dirty  # the bodies share a store, which will look at every slot

cdef void place_bodies(Placing* placing, int threads) noexcept nogil
cdef void place_part(void* context, int part, int parts) noexcept nogil

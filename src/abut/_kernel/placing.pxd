from libc.stdint cimport uint8_t

from abut._kernel.body cimport Body
from abut._kernel.store cimport Store
from abut._kernel.vec cimport Vec

cdef enum:
    RUN = 32

cdef struct Run:
    double[RUN] angles
    Vec[RUN] turns

cdef struct Placing:
    Body** bodies
    Py_ssize_t count
    # Each may be NULL.
    Vec* positions
    double* angles
    uint8_t* enabled
    Store* store  # that holds them all, and is updated in the same pass; or NULL

cdef bint place_in_store(Placing* placing, Store* store) noexcept nogil
cdef void place_part(void* context, int part, int parts) noexcept nogil
cdef void turn_bodies(Body** bodies, int count) noexcept nogil
cdef void place_body(Placing* placing, Py_ssize_t index) noexcept nogil

from abut._kernel.base.vec cimport Vec
from abut._kernel.mover.mover cimport Mover, Trial
from abut._kernel.shape.body cimport Body

cdef bint has_new_overlap(Mover* mover, Vec start, Py_ssize_t first_change) noexcept nogil
cdef bint has_crushed_character(Trial* trial, Py_ssize_t first_change) noexcept nogil

cdef bint is_child_yet_to_carry(Mover* mover, Body* body) noexcept nogil

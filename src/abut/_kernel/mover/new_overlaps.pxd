from abut._kernel.base.vec cimport Vec
from abut._kernel.mover.mover cimport Mover, Trial

cdef bint has_new_overlap(Mover* mover, Vec start, Py_ssize_t first_change) noexcept nogil
cdef bint has_crushed_character(Trial* trial, Py_ssize_t first_change) noexcept nogil

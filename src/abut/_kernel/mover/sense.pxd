from libc.stdint cimport uint64_t

from abut._kernel.base.buffer cimport Buffer
from abut._kernel.mover.mover cimport Mover

cdef void find_crossed(Mover* mover, uint64_t layers, Py_ssize_t first_own, Buffer* crossed) noexcept nogil

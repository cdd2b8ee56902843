from libc.stdint cimport int64_t

from abut._kernel.bitmap.overlay cimport Overlay

cdef extern from "abut/_kernel/region/overlay_count.h" nogil:
    int64_t overlay_count(const Overlay* overlay)

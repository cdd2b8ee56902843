from abut._kernel.base.atomic cimport shared_load
from abut._kernel.bitmap.layout cimport Bitmap

cdef enum:
    # The states of a cover. Those below BUILDING are stale, and count the queries that have made do without it.
    STALE = 0
    MAX_PUT_OFF = 3
    BUILDING = 4
    STORED = 5


cdef inline bint is_stored(Bitmap* bitmap) noexcept nogil:
    return shared_load(&bitmap.cover_state) == STORED

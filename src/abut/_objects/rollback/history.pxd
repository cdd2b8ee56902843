cimport cython
from libc.stdint cimport int64_t

from abut._kernel.base.buffer cimport Buffer
from abut._kernel.base.simd cimport prefetch
from abut._kernel.shape.body cimport Body
from abut._kernel.store.body_store cimport BodyStore
from abut._objects.collider cimport Collider
from abut._objects.rollback.records cimport Page, Traits
from abut._objects.rollback.trie cimport Node

cdef extern from "Python.h":
    int PyGC_Disable()
    int PyGC_Enable()

cdef enum:
    CACHE_LINE = 64  # bytes
    # From the start of a body: as far as its angle, and as far as the last of its collider's fields.
    PLACEMENT_BYTES = 3 * CACHE_LINE
    COLLIDER_BYTES = 4 * CACHE_LINE
    LOOKAHEAD = 12  # bodies

@cython.final
cdef class Version:
    cdef Node pages
    cdef Node masks
    cdef int64_t next_id
    cdef int64_t edition
    cdef Page page

    cdef void turn_to(self, int64_t id) noexcept
    cdef Traits* traits_of(self, Body* body) noexcept
    # These two give 0, which is quicker to check than whether an error is set.
    cdef int edit_page(self, int64_t id) except -1
    cdef int record(self, Body* body) except -1
    cdef void replace(self, int64_t id, Collider member) except *

cdef class History:
    cdef BodyStore* store
    cdef Version latest
    cdef int64_t edit_time
    cdef Body** journal_room
    cdef Py_ssize_t journal_capacity
    cdef Buffer removed
    cdef dict linked

    cdef void reserve(self, Py_ssize_t extra) except *
    cdef void forget(self, Collider member) noexcept
    cdef void complete_journal(self) noexcept
    cdef void note_link(self, Body* body) except *
    cdef Version update(self)
    cdef void take(self, Version version) noexcept
    cdef list outsiders(self, list others)

cdef History start_history(BodyStore* store)
cdef bint tie_is_stale(Body* body, Traits* traits) noexcept
cdef void note_children(Body* parent) noexcept
cdef void add_outsiders(Body* body, BodyStore* store, list outsiders) except *
cdef bint pause_collector() noexcept
cdef void resume_collector(bint was_on) noexcept


cdef inline void fetch_ahead(void* start, int size) noexcept:
    """Saving or restoring a crowd waits mostly for memory, so it asks for what it will need next."""
    cdef int offset = 0
    while offset < size:
        prefetch(<char*>start + offset)
        offset += CACHE_LINE

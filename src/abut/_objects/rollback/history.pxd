from libc.stdint cimport int64_t

from abut._kernel.base.buffer cimport Buffer
from abut._kernel.broadphase.body_store cimport BodyStore
from abut._kernel.shape.body cimport Body
from abut._objects.collider cimport Collider
from abut._objects.rollback.records cimport Page, Tie
from abut._objects.rollback.trie cimport Node

cdef extern from "Python.h":
    int PyGC_Disable()
    int PyGC_Enable()

cdef class Version:
    cdef Node pages
    cdef Node masks
    cdef int64_t next_id
    cdef int64_t edition
    cdef Page last_page

    cdef Page page_of(self, int64_t id)
    cdef Page page_to_edit(self, int64_t id)
    cdef void record(self, Collider member) except *
    cdef void replace(self, int64_t id, Collider member, Tie tie) except *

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
    cdef void complete_journal(self) except *
    cdef Version update(self)
    cdef void take(self, Version version) noexcept
    cdef list outsiders(self, list others)

cdef History start_history(BodyStore* store)
cdef void note_children(BodyStore* store, Collider parent) noexcept
cdef void add_outsiders(Body* body, BodyStore* store, list outsiders) except *
cdef bint pause_collector() noexcept
cdef void resume_collector(bint was_on) noexcept

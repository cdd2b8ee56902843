cimport cython
from libc.stdint cimport int64_t

from abut._kernel.shape.body cimport Body
from abut._kernel.store.body_store cimport BodyStore
from abut._objects.character_base cimport CharacterBase
from abut._objects.collider cimport Collider
from abut._objects.pairs cimport Pairs
from abut._objects.rollback.history cimport History

@cython.trashcan(True)
cdef class WorldBase:
    cdef BodyStore _store
    cdef list _members
    cdef Pairs _seen
    cdef list _characters
    cdef Py_ssize_t _characters_alive
    cdef History _history
    cdef object _add_latecomers
    cdef bint _made
    cdef object __weakref__

    cdef void _catch_up(self) except *
    cdef void _require_idle(self) except *
    cdef BodyStore* _prepared(self) except NULL
    cdef void _make_room(self, object colliders) except *
    cdef void _reserve(self, Py_ssize_t extra) except *
    cdef void _add(self, Collider collider, int64_t id) noexcept
    cdef void _adopt(self, Collider collider) noexcept
    cdef void _put_back(self, Body** bodies, Py_ssize_t count) noexcept
    cdef void _remove_all(self, object colliders) except *
    cdef void _remove(self, Collider collider) noexcept
    cdef void _compact(self, int slots) noexcept
    cdef void _finish_compacting(self) noexcept
    cdef list _listed(self)
    cdef void _register(self, CharacterBase character) except *
    cdef list _live_characters(self)
    cdef dict _state(self)
    cdef void _refill(self, list colliders, list ids, object next_id, Pairs seen) except *

cdef object read_colliders(tuple arguments)
cdef void check_colliders(object values, str name) except *
cdef void refuse_repeats(object colliders) except *
cdef object not_colliders(object value)

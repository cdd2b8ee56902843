cimport cython
from libc.stdint cimport int64_t

from abut._collider cimport Collider
from abut._kernel.store cimport Store
from abut._pairs cimport Pairs

cdef class Roster:
    cdef Store _store
    cdef list _members
    cdef Pairs _seen
    cdef bint _made
    cdef object __weakref__

    cdef void _require_idle(self) except *
    cdef Store* _prepared(self) except NULL
    cdef void _make_room(self, object colliders) except *
    cdef void _admit(self, Collider collider, int64_t id) noexcept
    cdef void _dismiss(self, Collider collider) noexcept
    cdef void _close_ranks(self, int used) noexcept
    cdef list _listed(self)
    cdef void _copy_into(self, Roster twin) except *
    cdef dict _state(self)
    cdef void _refill(self, list colliders, list ids, object next_id, Pairs seen) except *

cdef void check_colliders(object values, str name) except *
cdef void refuse_repeats(object colliders) except *

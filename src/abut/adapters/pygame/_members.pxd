cimport cython
from libc.stdint cimport int64_t

from abut._objects.collider cimport Collider
from abut._objects.world_base cimport WorldBase

@cython.final
cdef class Member:
    cdef object sprite
    cdef Collider collider
    cdef object key
    cdef int64_t rank
    cdef Member twin

@cython.final
cdef class WorldGroups:
    cdef WorldBase world
    cdef dict holds
    cdef dict awaited
    cdef bint has_newcomers
    cdef bint _is_catching_up
    cdef object __weakref__

    cdef void wait_for(self, Member member, Members members) except *
    cdef void stop_waiting_for(self, Member member) except *

@cython.final
cdef class Members:
    cdef readonly WorldBase world
    cdef WorldGroups _shared
    cdef dict _by_sprite
    cdef dict _by_collider
    cdef dict _without_collider
    cdef int64_t _next_rank
    cdef readonly bint all_have_colliders

    cdef void _follow(self, Member member) except *
    cdef void _join(self, Collider collider) except *
    cdef void _release(self, Member member) except *
    cdef Member _linked(self, object sprite, Collider collider, int64_t rank)
    cdef void _unlink(self, Member member) except *
    cdef list _overlapping(self, Collider collider)

cdef bint is_stale(Member member) except -1
cpdef Collider collider_of(object sprite)
cdef object key_of(void* collider)
cdef list in_order(list members)

from libc.stdint cimport uint64_t

from abut._objects.pairs cimport Pairs
from abut._objects.rollback.history cimport History, Version
from abut._objects.world_base cimport WorldBase

cdef class WorldState:
    cdef History _history
    cdef Version _version
    cdef Pairs _seen
    cdef list _relatives
    cdef list _characters
    cdef object __weakref__

cdef WorldState save_state(WorldBase world, bint with_characters)
cdef WorldState new_state(WorldBase world, list characters)
cdef uint64_t checksum_of(WorldState state) noexcept
cdef uint64_t events_digest(Pairs seen) noexcept

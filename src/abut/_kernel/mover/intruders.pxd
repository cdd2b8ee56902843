from abut._kernel.base.buffer cimport Buffer
from abut._kernel.base.vec cimport Vec
from abut._kernel.mover.mover cimport Mover
from abut._kernel.shape.body cimport Body

cdef enum:
    # A character that is still not clear after this many rounds of any loop here is crushed.
    MAX_ROUNDS = 8

cdef bint resolve_intruders(Mover* mover) noexcept nogil
cdef bint is_crushing(Mover* mover, Body* body) noexcept nogil
cdef bint is_crushed(Mover* mover) noexcept nogil
cdef void list_holders(Mover* mover, Buffer* bodies) noexcept nogil
cdef bint has_entered(Mover* mover, Body* body) noexcept nogil
cdef Body* find_intruder(Mover* mover) noexcept nogil
cdef Vec intruder_motion(Mover* mover, Body* intruder) noexcept nogil
cdef bint is_reachable_from(Mover* mover, Vec place) noexcept nogil
cdef Vec slide_from(Mover* mover, Vec place) noexcept nogil

cdef bint overlaps_any(Mover* mover) noexcept nogil
cdef bint has_intruded(Mover* mover, Body* body) noexcept nogil
cdef bint yield_to(Mover* mover, Body* intruder) noexcept nogil
cdef bint sweep_group(Mover* mover, Vec goal) noexcept nogil
cdef bint make_way(Mover* mover, Vec push) noexcept nogil
cdef void go_among_others(Mover* mover, Vec delta) noexcept nogil
cdef bint has_turned_into(Mover* mover, Body* body) noexcept nogil
cdef void list_entered(Mover* mover, Buffer* bodies) noexcept nogil
cdef bint leave_shortest_way(Mover* mover) noexcept nogil
cdef bint try_shortest_way(Mover* mover, Buffer* also_solid) noexcept nogil
cdef bint follows_pressure(Mover* mover, Vec push, Buffer* also_solid) noexcept nogil

from abut._kernel.base.vec cimport Path, Vec
from abut._kernel.cast.cast_hit cimport CastHit
from abut._kernel.mover.character_state cimport CharacterState
from abut._kernel.mover.mover cimport Mover, Trial

cdef enum:
    # A heap that has not spread after this many shoves is taken to be jammed.
    MAX_HEAP_SHOVES = 4096

cdef bint spread_heap(Mover* mover) noexcept nogil

cdef bint try_each_way(Mover* mover, Vec refuge) noexcept nogil
cdef double most_rise(Trial* trial, CharacterState* character) noexcept nogil
cdef bint try_spreading(Mover* mover, Vec waypoint, Vec refuge) noexcept nogil
cdef bint find_refuge(Mover* mover, Vec* refuge) noexcept nogil
cdef Vec nearest_refuge(Mover* mover, Vec refuge) noexcept nogil
cdef void pass_characters(Mover* mover) noexcept nogil
cdef bint reach_refuge(Mover* mover, Vec refuge) noexcept nogil
cdef void slide_in_heap(Mover* mover, Vec delta) noexcept nogil
cdef bint shove_in_heap(Mover* mover, CastHit* hit, Vec rest) noexcept nogil
cdef bint squeeze_out(Mover* mover, CastHit* hit, Vec rest) noexcept nogil
cdef bint try_heap_shove(Mover* mover, CastHit* hit, Path path, double rise) noexcept nogil
cdef bint give_way_in_heap(Mover* shoved, Vec delta, double rise) noexcept nogil

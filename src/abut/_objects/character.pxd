cimport cython
from libc.stdint cimport uint64_t

from abut._kernel.base.buffer cimport Buffer
from abut._kernel.base.vec cimport Vec
from abut._kernel.character.character_move cimport CharacterOutcome
from abut._kernel.mover.character_state cimport CharacterState
from abut._objects.character_base cimport CharacterBase
from abut._objects.character_memory cimport Memory
from abut._objects.collider cimport Collider
from abut._objects.move_results cimport MoveCall
from abut._objects.results cimport Move
from abut._objects.world cimport World

@cython.no_gc_clear
cdef class Character(CharacterBase):
    cdef World _world
    cdef Vec _up
    cdef double _max_slope
    cdef CharacterState _state
    cdef Memory _memory

    cdef void _set_up(self, object world, object collider, tuple settings) except *
    cdef void _set_up_direction(self, Vec up) noexcept
    cdef void _set_max_slope(self, double max_slope) noexcept
    cdef void _require_made(self) except *
    cdef void _remember(self, Memory memory, bint settled) noexcept
    cdef bint _is_in_charge(self) noexcept
    cdef void _set_in_charge(self, bint in_charge) noexcept
    cdef void _open_call(self, MoveCall* call, list ignored, uint64_t push, uint64_t sense) except *
    cdef object _saved_state(self)
    cdef void _load_state(self, object saved) noexcept
    cdef void _look_from(self, Vec position) except *

cdef int look_if_far(void* owner, Vec position) except -1
cdef double read_max_slope(object value) except? -1
cdef void describe_touching(Memory memory, CharacterOutcome* outcome, Buffer* floors) except *

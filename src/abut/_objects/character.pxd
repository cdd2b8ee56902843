from libc.stdint cimport int64_t, uint32_t

from abut._kernel.base.buffer cimport Buffer
from abut._kernel.base.vec cimport Vec
from abut._kernel.mover.character_move cimport CharacterMove, Ground
from abut._kernel.mover.mover cimport Mover
from abut._kernel.mover.slopes cimport CharacterSettings
from abut._kernel.shape.body cimport Body
from abut._objects.collider cimport Collider
from abut._objects.results cimport Move
from abut._objects.world cimport World

cdef class Character:
    cdef World _world
    cdef Collider _collider
    cdef Vec _up
    cdef double _max_slope
    cdef CharacterSettings _settings
    cdef Ground _ground
    cdef object _floor
    cdef bint _on_wall
    cdef bint _on_ceiling
    cdef uint32_t _placements
    cdef list _dropped
    cdef list _one_ways_clear_of
    cdef object __weakref__

    cdef void _set_up(self, object world, object collider, object up, object max_slope, object step_height, object snap) except *
    cdef void _require_made(self) except *
    cdef bint _is_attached(self) noexcept
    cdef Body* _recall(self, CharacterMove* state) except? NULL

cdef Body* find_blocker(Mover* mover, int64_t id) noexcept
cdef void find_blockers(Mover* mover, list ids, Buffer* bodies) except *
cdef void list_ids(Buffer* bodies, list ids) except *
cdef int64_t read_id(object value) except? -2
cdef Vec stored_vector(object state, str name) except *

from libc.stdint cimport int64_t, uint32_t

from abut._collider cimport Collider
from abut._kernel.body cimport Body
from abut._kernel.buffer cimport Buffer
from abut._kernel.stance cimport Stance
from abut._kernel.trip cimport Trip
from abut._kernel.vec cimport Vec
from abut._kernel.walk cimport Ground, Walk
from abut._results cimport Move
from abut._world cimport World

cdef class Character:
    cdef World _world
    cdef Collider _collider
    cdef Vec _up
    cdef double _max_slope
    cdef Stance _stance
    cdef Ground _ground
    cdef object _floor
    cdef bint _on_wall
    cdef bint _on_ceiling
    cdef uint32_t _placements
    cdef list _dropped
    cdef list _cleared
    cdef object __weakref__

    cdef void _set_up(self, object world, object collider, object up, object max_slope, object step_height, object snap) except *
    cdef void _require_made(self) except *
    cdef bint _is_attached(self) noexcept
    cdef Body* _recall(self, Walk* state) except? NULL

cdef Body* find_blocker(Trip* trip, int64_t id) noexcept
cdef void find_blockers(Trip* trip, list ids, Buffer* bodies) except *
cdef void list_ids(Buffer* bodies, list ids) except *
cdef int64_t read_id(object value) except? -2
cdef Vec stored_vector(object state, str name) except *

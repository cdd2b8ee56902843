cimport cython
from libc.stdint cimport int64_t

from abut._kernel.base.buffer cimport Buffer
from abut._kernel.base.vec cimport Vec
from abut._kernel.mover.character_state cimport CharacterSettings, Ground, Ride
from abut._kernel.mover.mover cimport Mover
from abut._kernel.shape.posed_shape cimport Pose
from abut._objects.collider cimport Collider

@cython.final
cdef class Memory:
    cdef bytes sightings
    cdef bytes dropped
    cdef Vec seen_from
    cdef Vec carried
    cdef object floor
    cdef Vec floor_normal
    cdef tuple floors
    cdef object wall
    cdef Vec wall_normal
    cdef object ceiling
    cdef bint on_wall
    cdef bint on_ceiling

@cython.final
cdef class SavedCharacter:
    cdef Memory memory
    cdef CharacterSettings settings
    cdef Vec up
    cdef double max_slope
    cdef Ground ground
    cdef Ride ride
    cdef bint settled
    cdef bint in_charge

cdef Memory NO_MEMORY

cdef bytes record_sightings(Mover* mover, bint keeps_earlier)
cdef bytes record_ids(Buffer* bodies)
cdef void copy_memory(Memory copy, Memory memory, bytes sightings, Vec seen_from) noexcept
cdef void copy_for_resize(Memory resized, Memory memory, Vec shift) except *
cdef dict memory_state(Memory memory, Ground* ground)
cdef dict ride_state(Ride ride)
cdef Ride stored_ride(object state) except *
cdef Memory stored_memory(object state)
cdef Ground stored_ground(object state, object floor) except *

cdef bytes stored_sightings(object state)
cdef tuple pose_tuple(Pose* pose)
cdef Pose stored_pose(object value, str name) except *
cdef object optional_collider(object value, str name)
cdef int64_t read_id(object value) except? -2
cdef Vec stored_vector(object state, str name, object default) except *

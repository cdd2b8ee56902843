from libc.stdint cimport uint64_t

from abut._kernel.base.buffer cimport Buffer
from abut._kernel.base.vec cimport Vec
from abut._kernel.mover.character_state cimport CharacterState
from abut._kernel.mover.mover cimport MoveHit, Mover, Trial
from abut._kernel.shape.body cimport Body
from abut._objects.collider cimport Collider
from abut._objects.results cimport Move
from abut._objects.world_base cimport WorldBase

cdef struct MoveCall:
    Mover mover
    Trial trial
    bint is_undone
    uint64_t sense
    Buffer ignored
    Buffer path
    # What the move gives back, besides the mover's hits.
    Buffer crossed
    Buffer pushed
    Buffer stuck_in

cdef void open_call(MoveCall* call, WorldBase world, Collider moved, list ignored, uint64_t push, uint64_t sense) except *
cdef void close_call(MoveCall* call) noexcept
cdef void end_trial(MoveCall* call, bint stuck, Py_ssize_t first_own_waypoint, list held) except *
cdef void hold_bodies(Buffer* bodies, list held) except *
cdef Move describe_move(MoveCall* call, Vec remainder, Vec velocity, bint stuck)
cdef tuple colliders_in(Buffer* bodies)
cdef void commit_move(MoveCall* call, Collider moved) except *
cdef void check_position(Vec position, str name) except *

cdef CharacterState* find_character(Body* body) noexcept nogil
cdef void undo_trial(MoveCall* call) noexcept
cdef void hold_hits(Buffer* hits, list held) except *
cdef tuple hits_from(Buffer* hits)
cdef object hit_from(MoveHit* hit)
cdef void set_position(Collider collider, Vec position) noexcept

from abut._kernel.base.vec cimport Vec
from abut._kernel.mover.character_state cimport CharacterState, Ground, Ride
from abut._kernel.mover.mover cimport Trial
from abut._kernel.shape.body cimport Body

cdef struct Change:
    # A body, and its character if it has one, before a change. Once the change is undone, this holds them after it.
    Body* body
    Vec position
    CharacterState* character
    Ground ground
    Ride ride
    bint is_shove
    bint follows_parent  # Such a change is not committed, since the parent's poses the child.


cdef inline Change* change_at(Trial* trial, Py_ssize_t index) noexcept nogil:
    return <Change*>trial.changes.items + index

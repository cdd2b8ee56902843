from abut._kernel.base.vec cimport Vec
from abut._kernel.mover.character_state cimport CharacterState, Ground
from abut._kernel.mover.mover cimport Trial
from abut._kernel.shape.body cimport Body
from abut._kernel.store.body_store cimport BodyStore

cdef enum:
    # The longest chain of bodies that shove or carry each other, which bounds the recursion. The next is a blocker.
    MAX_CHAIN = 256
    # After this many shoves in one call nothing gives way, which bounds its time.
    MAX_SHOVES = 65536

cdef struct Change:
    # A body, and its character if it has one, before a change. Once the change is undone, this holds them after it.
    Body* body
    Vec position
    CharacterState* character
    Ground ground
    bint is_shove
    bint follows_parent  # Such a change is not committed, since the parent's poses the child.


cdef inline Change* change_at(Trial* trial, Py_ssize_t index) noexcept nogil:
    return <Change*>trial.changes.items + index

cdef inline bint is_member(BodyStore* store, Body* body) noexcept nogil:
    return 0 <= body.slot < store.used and store.bodies[body.slot] == body

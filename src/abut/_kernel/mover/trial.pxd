from abut._kernel.base.buffer cimport Buffer
from abut._kernel.base.vec cimport Vec
from abut._kernel.broadphase.body_store cimport BodyStore
from abut._kernel.mover.character_state cimport CharacterState, Ground
from abut._kernel.mover.mover cimport CharacterFinder, Mover, Shover, Trial
from abut._kernel.shape.body cimport Body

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

cdef void trial_open(Trial* trial, BodyStore* store, CharacterFinder find_character, Shover shove) noexcept nogil
cdef bint note_change_to(Mover* mover, bint is_shove) noexcept nogil
cdef void write_position(Mover* mover) noexcept nogil
cdef Vec position_before(Trial* trial, Body* body, Py_ssize_t first_change) noexcept nogil
cdef void undo_changes(Trial* trial, Py_ssize_t kept) noexcept nogil
cdef void take_back(Trial* trial, Py_ssize_t kept) noexcept nogil
cdef void list_shoved(Trial* trial, Buffer* bodies) noexcept nogil
cdef Mover* open_inner(Trial* trial, Body* body) noexcept nogil
cdef void close_inner(Mover* mover) noexcept nogil
cdef void take_character(Mover* mover, CharacterState* character) noexcept nogil

cdef bint note_trial_change(Trial* trial, Change change) noexcept nogil
cdef void shift_children(Trial* trial, Body* parent, Vec shift) noexcept nogil
cdef bint was_shoved(Trial* trial, Body* body) noexcept nogil
cdef void refresh_index(Trial* trial) noexcept nogil

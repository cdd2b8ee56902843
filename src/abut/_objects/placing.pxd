"""How a collider tells its character that something else is about to move it."""

from cpython.ref cimport PyObject, _Py_REFCNT

from abut._kernel.base.vec cimport Vec
from abut._kernel.mover.character_state cimport CharacterState


cdef inline int before_placing(void* character, Vec position) except -1:
    """For a collider's `_character`. It may run a caller's code. A character that is being freed is left alone."""
    cdef CharacterState* state = <CharacterState*>character
    if state != NULL and _Py_REFCNT(<PyObject*>state.owner) > 0:
        return state.on_placing(state.owner, position)
    return 0

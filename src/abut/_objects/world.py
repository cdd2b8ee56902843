# cython: annotation_typing=False
"""Worlds. The methods are grouped by subject in the classes that `World` inherits from."""

from __future__ import annotations

from cython.cimports.abut._objects.rollback.restoration import restore_state
from cython.cimports.abut._objects.rollback.state import checksum_of, save_state
from cython.cimports.abut._objects.world_copy import copy_world

from abut._stored import extras_copier, reduced

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing_extensions import Self

    from abut._objects.rollback.state import WorldState
    from abut._objects.world_crowds import WorldCrowds
    from abut._stored import Reduced


class World(WorldCrowds):
    """World(colliders=(), *, threads=1)\n--\n
    A set of colliders that can be searched and moved among. There is no step: every query sees the latest
    assignment, and gives a snapshot. `layers`, where given, selects by the others' `layer` alone.
    """

    def save(self) -> WorldState:
        """A state to give to `restore`. It shares with earlier states all that has not changed since."""
        return save_state(self, True)

    def restore(self, state: WorldState) -> None:
        """Puts back, in the same objects, all that was saved: members, attributes, pixels, events and characters."""
        self._catch_up()
        restore_state(self, state)

    def checksum(self) -> int:
        """A 64-bit hash of all that `save` keeps but `data` and the characters. It is the same on every machine."""
        return checksum_of(save_state(self, False))

    def copy(self) -> Self:
        """A world of new colliders with the same ids, attachments and event state.

        They share their shapes and `data` with these, so an edit of a mask shows in both worlds.
        """
        clone = World.__new__(type(self))
        copy_world(self, clone)
        if type(self) is not World:
            extras_copier(type(self))(self, clone)
        return clone

    def __copy__(self) -> Self:
        return self.copy()

    def __reduce__(self) -> Reduced:
        return reduced(self, {"threads": max(self._store.threads, 1)}, self._state())

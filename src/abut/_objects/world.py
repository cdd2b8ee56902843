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
    A set of colliders that can be searched and moved among. It has no step: each query sees the latest assignments.

    Two colliders meet only if each is on a layer that the other `collides_with`. That is the two-way test. Queries skip
    colliders that are not `enabled`, and the asker's own family. `world[id]`, `in`, `len` and iteration work.

    Args:
        colliders: An iterable of the first members.
        threads: How many threads share the work of `pairs`, `events` and the calls on arrays.

    Raises ValueError for a collider that is already in a world, or `threads` that is not from 1 to 1,024. While one of
    those calls is at work, using the world from another thread raises RuntimeError.

    >>> ship, rock = Collider(Box(4, 4)), Collider(Circle(3), (20, 0))
    >>> world = World([ship, rock])
    >>> ship.x = 15
    >>> world.overlapping(ship) == [rock]
    True
    """

    def save(self) -> WorldState:
        """A state to give to `restore`. It shares with earlier states all that has not changed since."""
        return save_state(self, True)

    def restore(self, state: WorldState) -> None:
        """Puts back, in the same objects, all that was saved: members, attributes, pixels, events and characters.

        Args:
            state: What `save` gave. States can be restored any number of times, in any order.

        Raises ValueError if the state is another world's, or if a collider that must come back is in another world.

        >>> world = World([Collider(Circle(1))])
        >>> state = world.save()
        >>> world[0].x = 5
        >>> world.restore(state)
        >>> world[0].x
        0.0
        """
        self._catch_up()
        restore_state(self, state)

    def checksum(self) -> int:
        """A 64-bit hash of what `save` keeps, which is the same on every machine.

        It leaves out `data`, the characters, and the side of its blockers that each body was on.
        """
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

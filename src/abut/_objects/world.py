# cython: annotation_typing=False
"""Worlds. The methods are grouped by subject in the classes that `World` inherits from."""

from __future__ import annotations

from abut._stored import reduced

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing_extensions import Self

    from abut._objects.world_arrays import WorldArrays
    from abut._stored import Reduced


class World(WorldArrays):
    """World(colliders=(), *, threads=1)\n--\n
    A set of colliders that can be searched and moved among. There is no step: every query sees the latest
    assignment, and gives a snapshot. `layers`, where given, selects by the others' `layer` alone.
    """

    def copy(self) -> Self:
        """A snapshot: new colliders with the same ids and event state, sharing shapes and `data`."""
        clone = World.__new__(type(self))
        self._copy_into(clone)
        return clone

    def __copy__(self) -> Self:
        return self.copy()

    def __reduce__(self) -> Reduced:
        return reduced(self, {"threads": max(self._store.threads, 1)}, self._state())

# cython: annotation_typing=False
"""What moving a whole batch gives back."""

from __future__ import annotations

from abut._stored import field

TYPE_CHECKING = False
if TYPE_CHECKING:
    from abut._hints import Flags, Floats, Ids
    from abut._objects.array_results import ArrayResult
    from abut._stored import State


class Moves(ArrayResult):
    """What `World.move_many` gives: how each member's move went. One that hit nothing has id -1 and a zero normal."""

    def _layout(self) -> dict[str, tuple[str, int]]:
        return {
            "positions": ("f8", 2),
            "stuck": ("?", 1),
            "ids": ("i8", 1),
            "normals": ("f8", 2),
            "velocities": ("f8", 2),
        }

    def __setstate__(self, state: State) -> None:
        """Format 2 holds no velocities, so they are zeros."""
        zeros = bytes(len(field(state, "positions", bytes)))
        ArrayResult.__setstate__(self, {"velocities": zeros} | state)

    @property
    def positions(self) -> Floats:
        """n x 2: where each member's move ended."""
        positions: Floats = self._array("positions")
        return positions

    @property
    def velocities(self) -> Floats:
        """n x 2: each member's delta as its hits have left it."""
        velocities: Floats = self._array("velocities")
        return velocities

    @property
    def stuck(self) -> Flags:
        """Whether each started inside blockers, and could not be pushed out."""
        stuck: Flags = self._array("stuck")
        return stuck

    @property
    def ids(self) -> Ids:
        """Of the first blocker that each member hit."""
        ids: Ids = self._array("ids")
        return ids

    @property
    def normals(self) -> Floats:
        """n x 2, out of those blockers."""
        normals: Floats = self._array("normals")
        return normals

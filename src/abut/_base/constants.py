"""The public constants, and the results that are plain Python classes."""

from __future__ import annotations

from collections import namedtuple
from enum import IntEnum

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final, NamedTuple

    from abut._objects.collider import Collider

TOLERANCE: Final = 1e-6
ALL_LAYERS: Final = 2**64 - 1


class CollisionKind(IntEnum):
    """Separated by more than `TOLERANCE`; Touching without penetration; or Overlapping."""

    __module__ = "abut"

    SEPARATED = 0
    TOUCHING = 1
    OVERLAPPING = 2


if TYPE_CHECKING:

    class Pair(NamedTuple):
        a: Collider
        b: Collider
        kind: CollisionKind

else:
    Pair = namedtuple("Pair", ["a", "b", "kind"], module="abut")
    Pair.__doc__ = "Two colliders that are not Separated. `a` has the lower id, unless `between` says which it is."

"""The public constants, and the results that are plain Python classes."""

from __future__ import annotations

from enum import IntEnum
from typing import TYPE_CHECKING, Final, NamedTuple

if TYPE_CHECKING:
    from abut._collider import Collider

TOLERANCE: Final = 1e-6
ALL_LAYERS: Final = 2**64 - 1


class CollisionKind(IntEnum):
    """Separated by more than `TOLERANCE`; Touching without penetration; or Overlapping."""

    __module__ = "abut"

    SEPARATED = 0
    TOUCHING = 1
    OVERLAPPING = 2


class Pair(NamedTuple):
    """Two colliders that are not Separated, with `a.id < b.id`."""

    a: Collider
    b: Collider
    kind: CollisionKind


Pair.__module__ = "abut"

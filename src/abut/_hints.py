"""Names for type checkers. Nothing imports this at run time."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Literal, SupportsFloat, TypeAlias

import numpy as np
from numpy.typing import NDArray

from abut._base.constants import Pair
from abut._shapes.mask import Mask
from abut._shapes.polygon import Polygon
from abut._shapes.simple import Box, Capsule, Circle

AnyShape: TypeAlias = Box | Circle | Capsule | Polygon | Mask
Point: TypeAlias = tuple[float, float]
PointLike: TypeAlias = Iterable[SupportsFloat]
Scale: TypeAlias = SupportsFloat | PointLike
Place: TypeAlias = Literal[
    "topleft", "midtop", "topright", "midleft", "center", "midright", "bottomleft", "midbottom", "bottomright"
]
Origin: TypeAlias = PointLike | Place
Floats: TypeAlias = NDArray[np.float64]
Ids: TypeAlias = NDArray[np.int64]
Bytes: TypeAlias = NDArray[np.uint8]
Flags: TypeAlias = NDArray[np.bool_]


class PairSequence(Sequence[Pair]):
    """What `World.pairs` gives. A compiled class cannot inherit from `Sequence`, so it is registered as one."""

    ids: Ids
    kinds: Bytes
    # Only with `contacts=True`.
    points: Floats
    normals: Floats
    depths: Floats

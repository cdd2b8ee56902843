"""The result of many rays."""

from __future__ import annotations

from abut._base.libraries import require
from abut._stored import reduced

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

    from abut._hints import Floats, Ids
    from abut._stored import Reduced


class Rays(tuple["Floats", "Ids"]):
    """What `World.raycast_many` gives: the tuple `(fractions, ids)` of each ray's first hit, with more as attributes.

    A miss has fraction 1, id -1 and zeros. The arrays are the caller's own, and may be written to.
    """

    def __init__(self, *arguments: object) -> None:
        raise TypeError("a Rays is made by a query, not by a call")

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a Rays cannot be changed")

    @property
    def fractions(self) -> Floats:
        """The share of each ray that lies before its hit."""
        return self[0]

    @property
    def ids(self) -> Ids:
        """Of the colliders that are hit."""
        return self[1]

    @property
    def points(self) -> Floats:
        """n x 2, on the colliders that are hit."""
        points: Floats = vars(self)["points"]
        return points

    @property
    def normals(self) -> Floats:
        """n x 2, out of the colliders that are hit."""
        normals: Floats = vars(self)["normals"]
        return normals

    def __reduce__(self) -> Reduced:
        return reduced(
            self, {name: getattr(self, name).tobytes() for name in ("fractions", "ids", "points", "normals")}
        )

    @staticmethod
    def _rebuilt(fractions: bytes, ids: bytes, points: bytes, normals: bytes) -> Rays:
        require("numpy")
        import numpy as np

        shares = np.frombuffer(fractions, np.float64).copy()
        count = len(shares)
        return rays_of(
            shares,
            np.frombuffer(ids, np.int64).reshape(count).copy(),
            np.frombuffer(points, np.float64).reshape(count, 2).copy(),
            np.frombuffer(normals, np.float64).reshape(count, 2).copy(),
        )


def rays_of(fractions: Floats, ids: Ids, points: Floats, normals: Floats) -> Rays:
    rays = tuple.__new__(Rays, (fractions, ids))
    vars(rays).update(points=points, normals=normals)
    return rays

# cython: annotation_typing=False
"""A world's sweeps of one collider."""

from __future__ import annotations

from cython import address, declare
from cython.cimports.abut._base.arguments import (
    read_point,
)
from cython.cimports.abut._kernel.base.buffer import Buffer, buffer_open
from cython.cimports.abut._kernel.base.vec import path_of
from cython.cimports.abut._kernel.world.sweep_queries import (
    first_sweep_hits,
    sweep_hits,
)
from cython.cimports.abut._objects.collider import read_collider
from cython.cimports.abut._objects.filters import filter_for, take_hits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from abut._hints import PointLike
    from abut._objects.collider import Collider
    from abut._objects.results import Hit
    from abut._objects.world_queries import WorldQueries


class WorldSweeps(WorldQueries):
    """The part of `World` that finds what a collider would hit, and moves nothing."""

    def sweep(self, collider: Collider, delta: PointLike, *, layers: int | None = None) -> Hit | None:
        """The first collider, blocker or not, that moving by `delta` would make it overlap. Moves nothing."""
        hits = self._sweep(collider, delta, layers, True)
        return hits[0] if hits else None

    def sweep_all(self, collider: Collider, delta: PointLike, *, layers: int | None = None) -> list[Hit]:
        """One hit for each collider on the way, nearest first."""
        return self._sweep(collider, delta, layers, False)

    def _sweep(self, collider: object, delta: object, layers: object, first_only: bool) -> list[Hit]:
        moved = read_collider(collider, "collider")
        path = path_of(read_point(delta, "delta"))
        filter = filter_for(moved, layers)
        hits: list[Hit] = []
        cast_hits = declare(Buffer)
        buffer_open(address(cast_hits))
        shape = address(moved._body.shape)
        if first_only:
            first_sweep_hits(self._prepared(), shape, path, address(filter), address(cast_hits))
        else:
            sweep_hits(self._prepared(), shape, path, path.length, address(filter), address(cast_hits))
        return take_hits(address(cast_hits), path, 1 if first_only else cast_hits.count, hits)

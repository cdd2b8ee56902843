# cython: annotation_typing=False
"""A world's sweeps of one collider."""

from __future__ import annotations

from cython import address, declare
from cython.cimports.abut._base.arguments import read_coordinate, read_flag, read_point
from cython.cimports.abut._kernel.base.buffer import Buffer, buffer_close, buffer_open
from cython.cimports.abut._kernel.broadphase.bvh_query import asking_shape
from cython.cimports.abut._kernel.cast.motion import motion_of
from cython.cimports.abut._kernel.shape.compound import Compound
from cython.cimports.abut._kernel.world.sweep_queries import sweep_hits
from cython.cimports.abut._kernel.world.turning_sweeps import is_turning, path_of_motion, turning_sweep_hits
from cython.cimports.abut._objects.collider import read_collider
from cython.cimports.abut._objects.filters import filter_for, ignore_in, read_ignored, take_hits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from abut._hints import PointLike
    from abut._objects.collider import Collider
    from abut._objects.results import Hit
    from abut._objects.world_queries import WorldQueries


class WorldSweeps(WorldQueries):
    """The part of `World` that finds what a collider would hit, and moves nothing."""

    def sweep(
        self,
        collider: Collider,
        delta: PointLike,
        *,
        turn: float = 0,
        layers: int | None = None,
        ignore: Collider | Iterable[Collider] = (),
        one_way: bool = False,
    ) -> Hit | None:
        """The first `Hit` of a collider's motion, on a blocker or not, or None. It moves nothing.

        A sweep hits what it would overlap, where the gap closes. Grazing, sliding along and leaving are not hits.

        Args:
            collider: The one that asks, with its solid children. It need not be in the world.
            delta, turn: How far it goes, and the degrees that it turns about its origin, both at steady rates.
            layers: Selects the others by their `layer` alone, in place of the two-way test.
            ignore: One collider or several to leave out.
            one_way: Whether a one-way blocker is hit only where it would stop a move.

        Raises TypeError for what is no collider, and ValueError for a delta or a turn that is out of range.

        >>> World([Collider(Box(1, 8), (6, -4))]).sweep(Collider(Circle(1)), (20, 0)).fraction
        0.25
        """
        hits = self._sweep(collider, delta, turn, layers, ignore, one_way, True)
        return hits[0] if hits else None

    def sweep_all(
        self,
        collider: Collider,
        delta: PointLike,
        *,
        turn: float = 0,
        layers: int | None = None,
        ignore: Collider | Iterable[Collider] = (),
        one_way: bool = False,
    ) -> list[Hit]:
        """One `Hit` for each collider on the way of a sweep, the earliest first.

        Args:
            collider, delta, turn, layers, ignore, one_way: As in `sweep`.

        Raises TypeError and ValueError as `sweep` does.
        """
        return self._sweep(collider, delta, turn, layers, ignore, one_way, False)

    def _sweep(
        self,
        collider: object,
        delta: object,
        turn: object,
        layers: object,
        ignore: object,
        one_way: object,
        first_only: bool,
    ) -> list[Hit]:
        moved = read_collider(collider, "collider")
        shift = read_point(delta, "delta")
        degrees = read_coordinate(turn, "turn")
        heeds_sides, ignored = read_flag(one_way, "one_way"), read_ignored(ignore)
        filter = filter_for(moved, layers)
        hits: list[Hit] = []
        store = self._prepared()
        ignored_bodies = declare(Buffer)
        ignore_in(address(filter), store, ignored, address(ignored_bodies))
        compound = declare(Compound)
        whole = asking_shape(address(filter), address(compound))
        shape = address(whole)
        motion = motion_of(shape, shift, moved._body.angle, degrees)
        path = path_of_motion(address(motion))
        cast_hits = declare(Buffer)
        buffer_open(address(cast_hits))
        if is_turning(address(motion)):
            turning_sweep_hits(
                store, shape, address(motion), address(filter), heeds_sides, first_only, address(cast_hits)
            )
        else:
            sweep_hits(store, shape, path, address(filter), heeds_sides, first_only, address(cast_hits))
        buffer_close(address(ignored_bodies))
        return take_hits(address(cast_hits), path, 1 if first_only else cast_hits.count, hits)

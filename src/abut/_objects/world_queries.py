# cython: annotation_typing=False
"""A world's queries about one place: what is there, on a ray from it, or in sight of it."""

from __future__ import annotations

from cython import NULL, address, cast, declare, pointer
from cython.cimports.abut._base.arguments import (
    point_tuple,
    read_flag,
    read_number,
    read_point,
    read_reach,
    read_size,
    shown,
)
from cython.cimports.abut._kernel.base.buffer import Buffer, buffer_close, buffer_open
from cython.cimports.abut._kernel.base.tolerances import OVERLAPPING, TOUCHING
from cython.cimports.abut._kernel.base.vec import Path, Vec
from cython.cimports.abut._kernel.broadphase.bvh_query import Filter, asking_shape
from cython.cimports.abut._kernel.broadphase.bvh_validate import VALID, validate_store
from cython.cimports.abut._kernel.shape.compound import Compound
from cython.cimports.abut._kernel.shape.posed_shape import Geometry, PosedShape, point_shape
from cython.cimports.abut._kernel.sight.view_ring import VIEW_FOUND, VIEW_NO_MEMORY, VIEW_TOO_FINE, Gaze, find_view
from cython.cimports.abut._kernel.world.place_queries import intersecting_bodies, nearest_body
from cython.cimports.abut._kernel.world.ray_queries import RayQuery, all_ray_hits, find_first_ray_hit, start_ray_query
from cython.cimports.abut._objects.collider import read_collider
from cython.cimports.abut._objects.filters import (
    filter_for,
    filter_from,
    ignore_in,
    read_ignored,
    take_colliders,
    take_hits,
)
from cython.cimports.abut._objects.results import hit_of
from cython.cimports.abut._shapes.polygon import fan_polygon

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from abut._hints import PointLike
    from abut._objects.collider import Collider
    from abut._objects.results import Hit
    from abut._objects.world_base import WorldBase


class WorldQueries(WorldBase):
    """The part of `World` that finds what is at a place, on a ray or in sight."""

    def colliding(
        self, collider: Collider, *, layers: int | None = None, ignore: Collider | Iterable[Collider] = ()
    ) -> list[Collider]:
        """The colliders that are Touching or Overlapping one, in order of id.

        Args:
            collider: The one that asks, with its solid children. It need not be in the world.
            layers: Selects the others by their `layer` alone, in place of the two-way test.
            ignore: One collider or several to leave out.

        Raises TypeError for a shape or a sprite in place of a collider.
        """
        return self._meeting(collider, TOUCHING, layers, ignore)

    def overlapping(
        self, collider: Collider, *, layers: int | None = None, ignore: Collider | Iterable[Collider] = ()
    ) -> list[Collider]:
        """The colliders that are Overlapping one, in order of id: `colliding`, without those that only touch.

        Args:
            collider, layers, ignore: As in `colliding`.

        Raises TypeError for a shape or a sprite in place of a collider.

        >>> world, crate = World([Collider(Box(4, 4))]), Collider(Box(4, 4), (4, 0))
        >>> len(world.colliding(crate)), len(world.overlapping(crate))
        (1, 0)
        """
        return self._meeting(collider, OVERLAPPING, layers, ignore)

    def _meeting(self, collider: object, min_kind: int, layers: object, ignore: object) -> list[Collider]:
        asker = read_collider(collider, "collider")
        ignored = read_ignored(ignore)
        filter = filter_for(asker, layers)
        return self._intersecting(cast(pointer[PosedShape], NULL), min_kind, address(filter), ignored)

    def at_point(
        self, point: PointLike, *, layers: int | None = None, ignore: Collider | Iterable[Collider] = ()
    ) -> list[Collider]:
        """The colliders that contain a point, in order of id.

        Args:
            point: It may be inside them or on their edges.
            layers: Selects colliders by their `layer`. The default is all of them.
            ignore: One collider or several to leave out.

        Raises ValueError for a point that is out of range.
        """
        geometry = declare(Geometry)
        shape = point_shape(address(geometry), read_point(point, "point"))
        filter = filter_for(None, layers)
        return self._intersecting(address(shape), TOUCHING, address(filter), read_ignored(ignore))

    def _intersecting(
        self, shape: pointer[PosedShape], min_kind: int, filter: pointer[Filter], ignored: list[Collider] | None
    ) -> list[Collider]:
        """With no shape, it is the filter's asker that asks, as it is once no caller's code can run."""
        colliders: list[Collider] = []
        bodies, compound = declare(Buffer), declare(Compound)
        ignore_in(filter, self._prepared(), ignored, address(bodies))
        asking = asking_shape(filter, address(compound)) if shape == NULL else shape[0]
        found = declare(Buffer)
        buffer_open(address(found))
        intersecting_bodies(address(self._store), address(asking), min_kind, filter, address(found))
        buffer_close(address(bodies))
        return take_colliders(address(found), colliders)

    def nearest(
        self,
        point: PointLike,
        max_distance: float,
        *,
        layers: int | None = None,
        ignore: Collider | Iterable[Collider] = (),
    ) -> tuple[Collider, float] | None:
        """The nearest collider and its distance, or None if there is none within reach.

        Args:
            point: Where to measure from.
            max_distance: How far to search. `math.inf` is no limit.
            layers: Selects colliders by their `layer`. The default is all of them.
            ignore: One collider or several to leave out.

        Raises ValueError for a point that is out of range, or a negative distance.

        >>> World([Collider(Circle(1), (5, 0))]).nearest((0, 0), 10)
        (Collider(Circle(1.0), (5.0, 0.0), id=0), 4.0)
        """
        center = read_point(point, "point")
        limit = read_reach(max_distance, "max_distance")
        filter = filter_for(None, layers)
        ignored = read_ignored(ignore)
        bodies = declare(Buffer)
        ignore_in(address(filter), self._prepared(), ignored, address(bodies))
        found = nearest_body(address(self._store), center, limit, address(filter))
        buffer_close(address(bodies))
        if found.body == NULL:
            return None
        collider = cast(Collider, found.body.owner)
        return collider, found.distance

    def raycast(
        self,
        start: PointLike,
        end: PointLike,
        *,
        layers: int | None = None,
        ignore: Collider | Iterable[Collider] = (),
        sender: Collider | None = None,
        one_way: bool = False,
    ) -> Hit | None:
        """The first `Hit` of a ray, or None. It hits what it only grazes, and at fraction 0 what it starts inside.

        Args:
            start, end: The ends of the ray.
            layers: Selects colliders by their `layer`. The default is all of them.
            ignore: One collider or several to leave out.
            sender: A collider that the ray passes through, along with its family.
            one_way: Whether a one-way blocker is hit only where it would stop a move.

        Raises ValueError for a point that is out of range, or a sender that is in another world.

        >>> guard, wall = Collider(Circle(2)), Collider(Box(1, 8), (5, -4))
        >>> hit = World([guard, wall]).raycast(guard.position, (10, 0), sender=guard)
        >>> hit.collider is wall, hit.fraction, hit.normal
        (True, 0.5, (-1.0, 0.0))
        """
        origin, target = read_point(start, "start"), read_point(end, "end")
        heeds_sides, ignored = read_flag(one_way, "one_way"), read_ignored(ignore)
        filter = filter_from(sender, "sender", address(self._store), layers)
        store, bodies = self._prepared(), declare(Buffer)
        ignore_in(address(filter), store, ignored, address(bodies))
        query = declare(RayQuery)
        start_ray_query(address(query), store, address(filter), heeds_sides, address(origin), address(target))
        find_first_ray_hit(address(query))
        buffer_close(address(bodies))
        if query.failed:
            raise MemoryError
        return hit_of(address(query.hit), query.path)

    def raycast_all(
        self,
        start: PointLike,
        end: PointLike,
        *,
        layers: int | None = None,
        ignore: Collider | Iterable[Collider] = (),
        sender: Collider | None = None,
        one_way: bool = False,
    ) -> list[Hit]:
        """One `Hit` for each collider on a ray, nearest first.

        Args:
            start, end, layers, ignore, sender, one_way: As in `raycast`.

        Raises ValueError as `raycast` does.
        """
        origin, target = read_point(start, "start"), read_point(end, "end")
        heeds_sides, ignored = read_flag(one_way, "one_way"), read_ignored(ignore)
        filter = filter_from(sender, "sender", address(self._store), layers)
        hits: list[Hit] = []
        store, bodies = self._prepared(), declare(Buffer)
        ignore_in(address(filter), store, ignored, address(bodies))
        query = declare(RayQuery)
        start_ray_query(address(query), store, address(filter), heeds_sides, address(origin), address(target))
        cast_hits = declare(Buffer)
        buffer_open(address(cast_hits))
        all_ray_hits(address(query), address(cast_hits))
        buffer_close(address(bodies))
        return take_hits(address(cast_hits), Path(query.path.direction, 1), cast_hits.count, hits)

    def visible(
        self,
        point: PointLike,
        radius: float,
        *,
        angle: float = 0,
        spread: float = 360,
        layers: int | None = None,
        ignore: Collider | Iterable[Collider] = (),
        sender: Collider | None = None,
        tolerance: float = 0.1,
    ) -> Collider | None:
        """All that rays from a point reach, as a new collider in no world, whose shape is a `Polygon`.

        It is None if the point is inside a collider, or sees nothing. A view only touches what blocks it, so to ask
        whether it overlaps something, leave that out.

        Args:
            point: The eye, and the view's position.
            radius: How far it sees.
            angle, spread: The middle and the width of its cone, in degrees.
            layers, ignore, sender: As in `raycast`.
            tolerance: How far the sides may be from a curve. All else is exact.

        Raises ValueError for a radius of 0, a spread that is not above 0 and at most 360, a sender that is in another
        world, or a view of over 1,000,000 corners.

        >>> world = World([Collider(Box(2, 20), (10, 0))])
        >>> view = world.visible((0, 0), 50, spread=90)
        >>> view.contains((30, -5)), view.contains((30, 5))
        (True, False)
        """
        gaze, ignored = read_gaze(point, radius, angle, spread, tolerance), read_ignored(ignore)
        filter = filter_from(sender, "sender", address(self._store), layers)
        bodies = declare(Buffer)
        ignore_in(address(filter), self._prepared(), ignored, address(bodies))
        ring = declare(Buffer)
        buffer_open(address(ring))
        outcome = find_view(address(self._store), address(filter), gaze, address(ring))
        buffer_close(address(bodies))
        try:
            if outcome == VIEW_NO_MEMORY:
                raise MemoryError
            if outcome == VIEW_TOO_FINE:
                raise ValueError(f"tolerance of {gaze.tolerance} needs over 1,000,000 points for a curve in sight")
            shape = fan_polygon(cast(pointer[Vec], ring.items), ring.count) if outcome == VIEW_FOUND else None
        finally:
            buffer_close(address(ring))
        return None if shape is None else Collider(shape, point_tuple(gaze.eye))

    def _validate(self) -> None:
        """For tests: raises AssertionError if the broad phase breaks one of its invariants. It changes nothing."""
        self._require_idle()
        fault = validate_store(address(self._store))
        if fault != VALID:
            raise AssertionError(f"the broad phase has fault {fault}, which bvh_validate.pxd names")


def read_gaze(point: object, radius: object, angle: object, spread: object, tolerance: object) -> Gaze:
    gaze = Gaze(
        read_point(point, "point"),
        read_size(radius, "radius"),
        read_number(angle, "angle"),
        read_number(spread, "spread"),
        read_size(tolerance, "tolerance"),
    )
    if gaze.radius == 0:
        raise ValueError("radius must be more than 0")
    if not 0 < gaze.spread <= 360:
        raise ValueError(f"spread must be more than 0 and at most 360, not {shown(spread)}")
    return gaze

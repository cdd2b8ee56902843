# cython: annotation_typing=False
"""A world's queries about one place or one ray."""

from __future__ import annotations

from cython import NULL, address, cast, declare, pointer
from cython.cimports.abut._base.arguments import (
    read_point,
    read_reach,
)
from cython.cimports.abut._kernel.base.buffer import Buffer, buffer_close, buffer_open
from cython.cimports.abut._kernel.base.tolerances import OVERLAPPING, TOUCHING
from cython.cimports.abut._kernel.base.vec import Path, path_of, sub
from cython.cimports.abut._kernel.broadphase.bvh_query import Filter, asking_shape
from cython.cimports.abut._kernel.broadphase.bvh_validate import VALID, validate_store
from cython.cimports.abut._kernel.cast.ray_cast import resolve_ray_normal
from cython.cimports.abut._kernel.shape.compound import Compound
from cython.cimports.abut._kernel.shape.posed_shape import Geometry, PosedShape, point_shape
from cython.cimports.abut._kernel.world.place_queries import intersecting_bodies, nearest_body
from cython.cimports.abut._kernel.world.ray_queries import all_ray_hits, first_ray_hit
from cython.cimports.abut._objects.collider import read_collider
from cython.cimports.abut._objects.filters import filter_for, ignore_in, read_ignored, take_colliders, take_hits
from cython.cimports.abut._objects.results import hit_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from abut._hints import PointLike
    from abut._objects.collider import Collider
    from abut._objects.results import Hit
    from abut._objects.world_base import WorldBase


class WorldQueries(WorldBase):
    """The part of `World` that finds what is at a place or on a ray."""

    def colliding(
        self, collider: Collider, *, layers: int | None = None, ignore: Collider | Iterable[Collider] = ()
    ) -> list[Collider]:
        """The colliders that are not Separated from it, in order of id."""
        return self._meeting(collider, TOUCHING, layers, ignore)

    def overlapping(
        self, collider: Collider, *, layers: int | None = None, ignore: Collider | Iterable[Collider] = ()
    ) -> list[Collider]:
        """The colliders that it overlaps, in order of id: `colliding`, without those that only touch."""
        return self._meeting(collider, OVERLAPPING, layers, ignore)

    def _meeting(self, collider: object, min_kind: int, layers: object, ignore: object) -> list[Collider]:
        asker = read_collider(collider, "collider")
        ignored = read_ignored(ignore)
        filter = filter_for(asker, layers)
        return self._intersecting(cast(pointer[PosedShape], NULL), min_kind, address(filter), ignored)

    def at_point(
        self, point: PointLike, *, layers: int | None = None, ignore: Collider | Iterable[Collider] = ()
    ) -> list[Collider]:
        """The colliders that contain a point, in order of id."""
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
        """The nearest collider and its distance, if that is at most `max_distance`, which may be infinity."""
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
        self, start: PointLike, end: PointLike, *, layers: int | None = None, ignore: Collider | Iterable[Collider] = ()
    ) -> Hit | None:
        """The first collider that a ray meets or grazes."""
        origin = read_point(start, "start")
        path = path_of(sub(read_point(end, "end"), origin))
        filter = filter_for(None, layers)
        ignored = read_ignored(ignore)
        bodies = declare(Buffer)
        ignore_in(address(filter), self._prepared(), ignored, address(bodies))
        cast_hit = first_ray_hit(address(self._store), origin, path, address(filter))
        buffer_close(address(bodies))
        if cast_hit.body != NULL:
            resolve_ray_normal(address(cast_hit), origin, path)
        return hit_of(address(cast_hit), path)

    def raycast_all(
        self, start: PointLike, end: PointLike, *, layers: int | None = None, ignore: Collider | Iterable[Collider] = ()
    ) -> list[Hit]:
        """One hit for each collider on a ray, nearest first."""
        origin = read_point(start, "start")
        path = path_of(sub(read_point(end, "end"), origin))
        filter = filter_for(None, layers)
        ignored = read_ignored(ignore)
        hits: list[Hit] = []
        bodies = declare(Buffer)
        ignore_in(address(filter), self._prepared(), ignored, address(bodies))
        cast_hits = declare(Buffer)
        buffer_open(address(cast_hits))
        all_ray_hits(address(self._store), origin, path, address(filter), address(cast_hits))
        buffer_close(address(bodies))
        return take_hits(address(cast_hits), Path(path.direction, 1), cast_hits.count, hits)

    def _validate(self) -> None:
        """For tests: raises AssertionError if the broad phase breaks one of its invariants. It changes nothing."""
        self._require_idle()
        fault = validate_store(address(self._store))
        if fault != VALID:
            raise AssertionError(f"the broad phase has fault {fault}, which bvh_validate.pxd names")

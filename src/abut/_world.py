# cython: annotation_typing=False
"""Worlds: what can be asked of many colliders at once."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer
from cython.cimports.abut._arguments import data_of, read_array, read_flag, read_number, read_point, read_size, shown
from cython.cimports.abut._collider import read_collider
from cython.cimports.abut._kernel import slide as sliding
from cython.cimports.abut._kernel.buffer import Buffer, Numbers, buffer_close, buffer_open
from cython.cimports.abut._kernel.extent import diagonal
from cython.cimports.abut._kernel.figure import Figure, Geometry, point_figure
from cython.cimports.abut._kernel.index import prepare_index
from cython.cimports.abut._kernel.pairs import MAX_PAIRS, find_pairs
from cython.cimports.abut._kernel.queries import (
    RayBatch,
    all_ray_strikes,
    bodies_meeting,
    cast_rays,
    first_ray_strike,
    first_sweep_strikes,
    nearest_body,
    sweep_strikes,
)
from cython.cimports.abut._kernel.ray import settle_ray
from cython.cimports.abut._kernel.search import Filter
from cython.cimports.abut._kernel.store import begin_busy, end_busy
from cython.cimports.abut._kernel.threads import BODIES_WORTH_RELEASE, RAYS_WORTH_RELEASE
from cython.cimports.abut._kernel.tolerances import LARGEST
from cython.cimports.abut._kernel.trig import turn_of
from cython.cimports.abut._kernel.trip import (
    Trip,
    is_blocked,
    push_clear,
    trip_close,
    trip_failed,
    trip_open,
    turn_freely,
)
from cython.cimports.abut._kernel.vec import Vec, path_of, scaled, sub
from cython.cimports.abut._moving import describe_trip, finish_trip
from cython.cimports.abut._pairs import Pairs
from cython.cimports.abut._results import hit_of
from cython.cimports.abut._selecting import filter_for, ignore_in, read_ignored, take_colliders, take_hits
from cython.cimports.libc.math import isfinite

from abut._stored import reduced

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from numpy.typing import ArrayLike
    from typing_extensions import Self

    from abut._collider import Collider
    from abut._hints import Floats, Ids, PairSequence, PointLike
    from abut._results import Event, Hit, Move
    from abut._roster import Roster
    from abut._stored import Reduced


class World(Roster):
    """World(colliders=(), *, threads=1)\n--\n
    A set of colliders that can be searched and moved among. There is no step: every query sees the latest
    assignment, and gives a snapshot. `layers`, where given, selects by the others' `layer` alone.
    """

    def colliding(self, collider: Collider, *, layers: int | None = None) -> list[Collider]:
        """The colliders that are not Separated from it, in order of id."""
        asker = read_collider(collider, "collider")
        filter = filter_for(asker, layers)
        return self._meeting(address(asker._body.figure), address(filter))

    def at_point(self, point: PointLike, *, layers: int | None = None) -> list[Collider]:
        """The colliders that contain a point, in order of id."""
        geometry = declare(Geometry)
        figure = point_figure(address(geometry), read_point(point, "point"))
        filter = filter_for(None, layers)
        return self._meeting(address(figure), address(filter))

    def _meeting(self, figure: pointer[Figure], filter: pointer[Filter]) -> list[Collider]:
        colliders: list[Collider] = []
        found = declare(Buffer)
        buffer_open(address(found))
        bodies_meeting(self._prepared(), figure, filter, address(found))
        return take_colliders(address(found), colliders)

    def blocked(self, collider: Collider) -> bool:
        """Whether it is Overlapping a blocker that is not one-way."""
        mover = read_collider(collider, "collider")
        trip = declare(Trip)
        trip_open(address(trip), self._prepared(), address(mover._body))
        blocked = is_blocked(address(trip))
        trip_close(address(trip))
        if trip_failed(address(trip)):
            raise MemoryError
        return blocked

    def nearest(
        self, point: PointLike, max_distance: float, *, layers: int | None = None
    ) -> tuple[Collider, float] | None:
        """The nearest collider and its distance, if that is at most `max_distance`."""
        center = read_point(point, "point")
        limit = read_size(max_distance, "max_distance")
        filter = filter_for(None, layers)
        found = nearest_body(self._prepared(), center, limit, address(filter))
        if found.body == NULL:
            return None
        collider = cast(Collider, found.body.owner)
        return collider, found.distance

    def raycast(
        self, start: PointLike, end: PointLike, *, layers: int | None = None, ignore: Iterable[Collider] = ()
    ) -> Hit | None:
        """The first collider that a ray meets or grazes."""
        origin = read_point(start, "start")
        path = path_of(sub(read_point(end, "end"), origin))
        filter = filter_for(None, layers)
        ignored = read_ignored(ignore)
        bodies = declare(Buffer)
        ignore_in(address(filter), self._prepared(), ignored, address(bodies))
        strike = first_ray_strike(address(self._store), origin, path, address(filter))
        buffer_close(address(bodies))
        if strike.body != NULL:
            settle_ray(address(strike), origin, path)
        return hit_of(address(strike), path)

    def raycast_all(
        self, start: PointLike, end: PointLike, *, layers: int | None = None, ignore: Iterable[Collider] = ()
    ) -> list[Hit]:
        """One hit for each collider on a ray, nearest first."""
        origin = read_point(start, "start")
        path = path_of(sub(read_point(end, "end"), origin))
        filter = filter_for(None, layers)
        ignored = read_ignored(ignore)
        hits: list[Hit] = []
        bodies = declare(Buffer)
        ignore_in(address(filter), self._prepared(), ignored, address(bodies))
        strikes = declare(Buffer)
        buffer_open(address(strikes))
        all_ray_strikes(address(self._store), origin, path, address(filter), address(strikes))
        buffer_close(address(bodies))
        return take_hits(address(strikes), path, strikes.count, hits)

    def raycast_many(
        self, starts: ArrayLike, ends: ArrayLike, *, layers: int | None = None, ignore: Iterable[Collider] = ()
    ) -> tuple[Floats, Ids]:
        """The first hit of each ray, from two n x 2 arrays: (fractions, ids), with 1 and -1 for a miss."""
        import numpy as np

        # Copies, so that no other thread can change a ray after it is checked.
        origins = read_array(starts, "starts", -1, True, LARGEST).copy()
        targets = read_array(ends, "ends", len(origins), True, LARGEST).copy()
        filter = filter_for(None, layers)
        ignored = read_ignored(ignore)
        fractions, ids = np.empty(len(origins), np.float64), np.empty(len(origins), np.int64)
        batch = RayBatch(
            address(self._store),
            address(filter),
            len(origins),
            cast(pointer[Vec], data_of(origins)),
            cast(pointer[Vec], data_of(targets)),
            cast(cython.p_double, data_of(fractions)),
            cast(Numbers, data_of(ids)),
        )
        self._require_idle()
        if not prepare_index(batch.store, batch.count):
            raise MemoryError
        bodies = declare(Buffer)
        ignore_in(address(filter), batch.store, ignored, address(bodies))
        self._cast_many(address(batch))
        buffer_close(address(bodies))
        return fractions, ids

    def _cast_many(self, batch: pointer[RayBatch]) -> None:
        if batch.count < RAYS_WORTH_RELEASE:
            cast_rays(batch)
            return
        begin_busy(batch.store)
        with cython.nogil:
            cast_rays(batch)
        end_busy(batch.store)

    def sweep(self, collider: Collider, delta: PointLike, *, layers: int | None = None) -> Hit | None:
        """The first collider, blocker or not, that moving by `delta` would make it overlap. Moves nothing."""
        hits = self._sweep(collider, delta, layers, True)
        return hits[0] if hits else None

    def sweep_all(self, collider: Collider, delta: PointLike, *, layers: int | None = None) -> list[Hit]:
        """One hit for each collider on the way, nearest first."""
        return self._sweep(collider, delta, layers, False)

    def _sweep(self, collider: object, delta: object, layers: object, first_only: bool) -> list[Hit]:
        mover = read_collider(collider, "collider")
        path = path_of(read_point(delta, "delta"))
        filter = filter_for(mover, layers)
        hits: list[Hit] = []
        strikes = declare(Buffer)
        buffer_open(address(strikes))
        figure = address(mover._body.figure)
        if first_only:
            first_sweep_strikes(self._prepared(), figure, path, address(filter), address(strikes))
        else:
            sweep_strikes(self._prepared(), figure, path, path.length, address(filter), address(strikes))
        return take_hits(address(strikes), path, 1 if first_only else strikes.count, hits)

    def pairs(self) -> PairSequence:
        """Every `Pair(a, b, kind)` that is not Separated, sorted by id. `.ids` and `.kinds` are arrays."""
        return self._find_pairs()  # type: ignore[return-value]

    def _find_pairs(self) -> Pairs:
        pairs = cast(Pairs, Pairs.__new__(Pairs))
        store = address(self._store)
        self._require_idle()
        keys = declare(Buffer)
        buffer_open(address(keys))
        if store.count < BODIES_WORTH_RELEASE:
            find_pairs(store, address(keys))
        else:
            begin_busy(store)
            with cython.nogil:
                find_pairs(store, address(keys))
            end_busy(store)
        try:
            if keys.count > MAX_PAIRS:
                raise ValueError(f"the world has more than {MAX_PAIRS:,} pairs")
            if keys.failed:
                raise MemoryError
            pairs._fill(store, self._members, address(keys))
        finally:
            buffer_close(address(keys))
        return pairs

    def events(self) -> list[Event]:
        """An event for each pair whose kind differs from the last call, removal included, sorted by id."""
        pairs = self._find_pairs()
        earlier = self._seen
        events = pairs._events_since(earlier)
        self._seen = pairs
        return events

    def move(self, collider: Collider, delta: PointLike, *, slide: bool = True) -> Move:
        """Moves it by `delta`, stopping Touching each blocker and, unless `slide` is false, going on along it."""
        mover = read_collider(collider, "collider")
        step = read_point(delta, "delta")
        keep_sliding = read_flag(slide, "slide")
        struck: list[Hit] = []
        trip = declare(Trip)
        trip_open(address(trip), self._prepared(), address(mover._body))
        try:
            stuck = is_blocked(address(trip)) and not push_clear(address(trip), diagonal(address(trip.figure)), NULL)
            left = 1.0 if stuck else sliding.slide(address(trip), step, 1, keep_sliding)
            move = describe_trip(address(trip), struck, scaled(step, 0 if keep_sliding else left), stuck)
            finish_trip(address(trip), mover)
        finally:
            trip_close(address(trip))
        return move

    def rotate(self, collider: Collider, degrees: float) -> float:
        """Turns it about its origin, stopping Touching the first blocker. Gives the degrees really turned."""
        mover = read_collider(collider, "collider")
        wanted = read_number(degrees, "degrees")
        if not isfinite(mover._body.angle + wanted):
            raise ValueError(f"degrees must leave the angle finite, not {shown(degrees)}")
        trip = declare(Trip)
        trip_open(address(trip), self._prepared(), address(mover._body))
        turned = turn_freely(address(trip), mover._body.angle, wanted) + 0.0
        trip_close(address(trip))
        if trip_failed(address(trip)):
            raise MemoryError
        body = mover._changing()
        body.angle += turned
        body.figure.pose.turn = turn_of(body.angle)
        return turned

    def copy(self) -> Self:
        """A snapshot: new colliders with the same ids and event state, sharing shapes and `data`."""
        twin = World.__new__(type(self))
        self._copy_into(twin)
        return twin

    def __copy__(self) -> Self:
        return self.copy()

    def __reduce__(self) -> Reduced:
        return reduced(self, World, {"threads": max(self._store.threads, 1)}, self._state())

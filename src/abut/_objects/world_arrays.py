# cython: annotation_typing=False
"""A world's queries that answer for many colliders or rays at once."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer
from cython.cimports.abut._base.arguments import data_of, read_flag, read_layers, read_size, shown
from cython.cimports.abut._kernel.base.buffer import Buffer, Int64s, buffer_close, buffer_open
from cython.cimports.abut._kernel.base.threads import BODIES_WORTH_RELEASE, RAYS_WORTH_RELEASE
from cython.cimports.abut._kernel.base.vec import Vec
from cython.cimports.abut._kernel.broadphase.bvh_query import Filter
from cython.cimports.abut._kernel.broadphase.bvh_update import prepare_index
from cython.cimports.abut._kernel.store.attachment import FOLLOWERS_INSIDE, follower_reach
from cython.cimports.abut._kernel.store.body_store import BodyStore, begin_busy, end_busy
from cython.cimports.abut._kernel.world.batch_sweep import SweepBatch, sweep_rows
from cython.cimports.abut._kernel.world.find_pairs import MAX_PAIRS, find_pairs
from cython.cimports.abut._kernel.world.pair_rule import PairRule
from cython.cimports.abut._kernel.world.part_rows import sweep_bodies_together
from cython.cimports.abut._kernel.world.ray_batch import PointRows, RayBatch, cast_rays
from cython.cimports.abut._objects.batch import any_array, read_batch, read_rows_of_points
from cython.cimports.abut._objects.contact_pairs import ContactPairs
from cython.cimports.abut._objects.filters import filter_for, filter_from, ignore_in, read_ignored
from cython.cimports.abut._objects.pairs import Pairs
from cython.cimports.abut._objects.world_arrays import Job

from abut._base.libraries import require
from abut._objects.ray_results import rays_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from numpy.typing import ArrayLike

    from abut._hints import Floats, Ids, PairSequence
    from abut._objects.array_results import Sweeps
    from abut._objects.batch import Batch
    from abut._objects.collider import Collider
    from abut._objects.ray_results import Rays
    from abut._objects.results import Event
    from abut._objects.world_moves import WorldMoves


class WorldArrays(WorldMoves):
    """The part of `World` whose queries take or give arrays."""

    def raycast_many(
        self,
        starts: ArrayLike,
        ends: ArrayLike,
        *,
        layers: int | None = None,
        ignore: Collider | Iterable[Collider] = (),
        senders: Collider | ArrayLike | None = None,
        one_way: bool = False,
        radius: float = 0,
    ) -> Rays:
        """Each ray's `raycast`, as a `Rays`: the tuple `(fractions, ids)`, which also has `points` and `normals`.

        Args:
            starts, ends: n x 2. One point may stand for all the starts, or for all the ends.
            layers, ignore, one_way: As in `raycast`.
            senders: One collider, or an id for each ray, with -1 for none.
            radius: Above 0, each ray is the `sweep` of a circle of this radius.

        Raises ValueError for an array of another shape, a number that is out of range, a sender that is in another
        world, or an id that this world never gave.

        >>> World([Collider(Box(1, 8), (5, -4))]).raycast_many((0, 0), [(10, 0), (0, 10)]).ids.tolist()
        [0, -1]
        """
        require("numpy")
        import numpy as np

        self._catch_up()
        store = address(self._store)
        origins, targets, count = read_rays(starts, ends)
        has_ids: cython.bint = senders is not None and not isinstance(senders, Collider)
        sender_ids = read_sender_ids(senders, count, store) if has_ids else None
        heeds_sides, thickness = read_flag(one_way, "one_way"), read_size(radius, "radius")
        ignored = read_ignored(ignore)
        fractions, ids = np.empty(count, np.float64), np.empty(count, np.int64)
        points, normals = np.empty((count, 2), np.float64), np.empty((count, 2), np.float64)
        rays = RayBatch(
            store,
            filter_from(None if has_ids else senders, "senders", store, layers),
            heeds_sides,
            thickness,
            count,
            point_rows(origins),
            point_rows(targets),
            cast(Int64s, data_of(sender_ids) if has_ids else NULL),
            cast(cython.p_double, data_of(fractions)),
            cast(Int64s, data_of(ids)),
            cast(pointer[Vec], data_of(points)),
            cast(pointer[Vec], data_of(normals)),
            NULL,
            False,
            0,
        )
        self._run_queries(cast_rays, address(rays), rays.count, address(rays.filter), ignored)
        if rays.failed:
            raise MemoryError
        return rays_of(fractions, ids, points, normals)

    def sweep_many(
        self,
        batch: Batch,
        deltas: ArrayLike,
        *,
        layers: int | None = None,
        ignore: Collider | Iterable[Collider] = (),
        together: bool = False,
        one_way: bool = False,
    ) -> Sweeps:
        """Each member's `sweep`, as a `Sweeps` of arrays. It moves nothing.

        Args:
            batch: The colliders to sweep.
            deltas: n x 2, by the batch's rows.
            layers, ignore, one_way: As in `sweep`.
            together: Whether all are under way at once. Two that cross then meet, and `points` is where they do.

        Raises ValueError for a member that is not in this world, or deltas of another shape or out of range.

        >>> world = World([Collider(Circle(1)), Collider(Circle(1), (10, 0))])
        >>> world.sweep_many(Batch(world), [(8, 0), (-8, 0)], together=True).fractions.tolist()
        [0.5, 0.5]
        """
        self._catch_up()
        members = read_batch(batch)
        steps = read_rows_of_points(deltas, "deltas", members._count)
        filter = filter_for(None, layers)
        filter.any_layer, filter.mutual = False, layers is None
        ignored = read_ignored(ignore)
        is_together, heeds_sides = read_flag(together, "together"), read_flag(one_way, "one_way")
        hits = cast(Sweeps, Sweeps.__new__(Sweeps))
        hits._allocate(members._count)
        sweeps = SweepBatch(
            address(self._store),
            filter,
            heeds_sides,
            is_together,
            NULL,
            cast(pointer[Vec], data_of(steps)),
            cast(cython.int, members._count),
            cast(cython.p_double, hits._column("fractions")),
            cast(Int64s, hits._column("ids")),
            cast(pointer[Vec], hits._column("points")),
            cast(pointer[Vec], hits._column("normals")),
            0,
            NULL,
            0,
            NULL,
            False,
        )
        sweeps.bodies = members._bodies_in(sweeps.store)
        if is_together:
            self._run_queries(sweep_bodies_together, address(sweeps), sweeps.count, address(sweeps.filter), ignored)
        else:
            self._run_queries(sweep_rows, address(sweeps), sweeps.count, address(sweeps.filter), ignored)
        if sweeps.failed:
            raise MemoryError
        return hits

    def _run_queries(
        self, job: Job, context: cython.p_void, count: int, filter: pointer[Filter], ignored: list[Collider] | None
    ) -> None:
        """Readies the index and the filter for a job of that many queries, and runs it."""
        store = address(self._store)
        self._require_idle()
        bodies = declare(Buffer)
        ignore_in(filter, store, ignored, address(bodies))
        # Only the GIL guards a part that is outside the world.
        if count < RAYS_WORTH_RELEASE or follower_reach(store, NULL, 0) != FOLLOWERS_INSIDE:
            if prepared := prepare_index(store, count):
                job(context)
        else:
            begin_busy(store)
            with cython.nogil:
                if prepared := prepare_index(store, count):
                    job(context)
            end_busy(store)
        buffer_close(address(bodies))
        if not prepared:
            raise MemoryError

    def pairs(self, *, between: tuple[int, int] | None = None, contacts: bool = False) -> PairSequence:
        """Every `Pair(a, b, kind)` that is not Separated, sorted by id. It also has the arrays `ids` and `kinds`.

        Args:
            between: Two sets of layers, in place of the two-way test. `a` is on the first, and `b` on the second.
            contacts: Whether to add the arrays `points`, `normals` and `depths`, of each `a.contact(b)`.

        Raises TypeError or ValueError if `between` is not two sets of layers, and ValueError for over 2^25 pairs.

        >>> world = World(Collider(Box(4, 4), (x, 0)) for x in (0, 3, 7))
        >>> [(a.id, b.id, kind.name) for a, b, kind in world.pairs()]
        [(0, 1, 'OVERLAPPING'), (1, 2, 'TOUCHING')]
        """
        rule = read_pair_rule(between)
        return self._find_pairs(rule, read_flag(contacts, "contacts"))  # type: ignore[return-value]

    def _find_pairs(self, rule: PairRule, with_contacts: bool) -> Pairs:
        self._catch_up()
        pairs = cast(Pairs, ContactPairs.__new__(ContactPairs) if with_contacts else Pairs.__new__(Pairs))
        store = address(self._store)
        self._require_idle()
        keys = declare(Buffer)
        buffer_open(address(keys))
        if store.count < BODIES_WORTH_RELEASE:
            find_pairs(store, rule, address(keys))
        else:
            begin_busy(store)
            with cython.nogil:
                find_pairs(store, rule, address(keys))
            end_busy(store)
        try:
            if keys.count > MAX_PAIRS:
                raise ValueError(f"the world has more than {MAX_PAIRS:,} pairs")
            if keys.failed:
                raise MemoryError
            if with_contacts:
                cast(ContactPairs, pairs)._find_contacts(store, address(keys))
            pairs._fill(store, self._members, address(keys))
        finally:
            buffer_close(address(keys))
        return pairs

    def events(self) -> list[Event]:
        """An `Event` for each pair whose kind differs from the last call, removal included, sorted by id.

        Raises ValueError for over 2^25 pairs.

        >>> world = World([Collider(Box(4, 4)), Collider(Circle(1))])
        >>> [event.began for event in world.events()], world.events()
        ([True], [])
        """
        pairs = self._find_pairs(read_pair_rule(None), False)
        earlier = self._seen
        events = pairs._events_since(earlier)
        self._seen = pairs
        return events


def read_rays(starts: object, ends: object) -> tuple[Floats, Floats, int]:
    """Two arrays that no other code can reach, and the number of rays. Each has that many rows, or one for all."""
    origins, targets = any_array(starts, "starts"), any_array(ends, "ends")
    if origins.shape == (2,):
        targets = read_rows_of_points(targets, "ends", -1)
        return read_rows_of_points(origins.reshape(1, 2), "starts", 1), targets, len(targets)
    origins = read_rows_of_points(origins, "starts", -1)
    if targets.shape == (2,):
        return origins, read_rows_of_points(targets.reshape(1, 2), "ends", 1), len(origins)
    return origins, read_rows_of_points(targets, "ends", len(origins)), len(origins)


def point_rows(points: Floats) -> PointRows:
    return PointRows(cast(pointer[Vec], data_of(points)), len(points) > 1)


def read_sender_ids(senders: object, rows: int, store: pointer[BodyStore]) -> Ids:
    """A new array. A collider that has left the world keeps its id, since its shots may still be flying."""
    given = any_array(senders, "senders")
    if given.dtype.kind not in "iu" and not (given.size == 0 and given.dtype.kind == "f"):
        raise TypeError(f"senders must be a Collider or an array of ids, not {shown(senders)}")
    sender_ids: Ids = given.astype("i8", order="C")
    if sender_ids.shape != (rows,):
        raise ValueError(f"senders must have the shape ({rows},), not {sender_ids.shape}")
    least = declare(cython.int, 0 if given.dtype.kind == "u" else -1)  # the largest unsigned number turns into -1
    numbers = cast(Int64s, data_of(sender_ids))
    for row in range(rows):
        if not least <= numbers[row] < store.next_id:
            raise ValueError(f"senders[{row}] must be -1 or an id of this world, not {given[row]}")
    return sender_ids


def read_pair_rule(between: Any) -> PairRule:
    if between is None:
        return PairRule(False, 0, 0)
    wanted = "between must be a pair of layer sets, not {}"
    if isinstance(between, (str, bytes, bytearray, dict, set, frozenset)):
        raise TypeError(wanted.format(shown(between)))
    try:
        first, second = between
    except TypeError:
        raise TypeError(wanted.format(shown(between))) from None
    except ValueError:
        raise ValueError(wanted.format(shown(between))) from None
    return PairRule(True, read_layers(first, "between[0]"), read_layers(second, "between[1]"))

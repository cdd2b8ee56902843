# cython: annotation_typing=False
"""A world's queries that answer for many colliders or rays at once."""

from __future__ import annotations

import cython
from cython import address, cast, declare, pointer
from cython.cimports.abut._base.arguments import (
    data_of,
    read_array,
)
from cython.cimports.abut._kernel.base.buffer import Buffer, Int64s, buffer_close, buffer_open
from cython.cimports.abut._kernel.base.threads import BODIES_WORTH_RELEASE, RAYS_WORTH_RELEASE
from cython.cimports.abut._kernel.base.tolerances import MAX_COORDINATE
from cython.cimports.abut._kernel.base.vec import Vec
from cython.cimports.abut._kernel.broadphase.body_store import begin_busy, end_busy
from cython.cimports.abut._kernel.broadphase.bvh_update import prepare_index
from cython.cimports.abut._kernel.world.find_pairs import MAX_PAIRS, find_pairs
from cython.cimports.abut._kernel.world.ray_queries import (
    RayBatch,
    cast_rays,
)
from cython.cimports.abut._objects.filters import filter_for, ignore_in, read_ignored
from cython.cimports.abut._objects.pairs import Pairs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from numpy.typing import ArrayLike

    from abut._hints import Floats, Ids, PairSequence
    from abut._objects.collider import Collider
    from abut._objects.results import Event
    from abut._objects.world_moves import WorldMoves


class WorldArrays(WorldMoves):
    """The part of `World` whose queries take or give arrays."""

    def raycast_many(
        self, starts: ArrayLike, ends: ArrayLike, *, layers: int | None = None, ignore: Iterable[Collider] = ()
    ) -> tuple[Floats, Ids]:
        """The first hit of each ray, from two n x 2 arrays: (fractions, ids), with 1 and -1 for a miss."""
        import numpy as np

        # Copies, so that no other thread can change a ray after it is checked.
        origins = read_array(starts, "starts", -1, True, MAX_COORDINATE).copy()
        targets = read_array(ends, "ends", len(origins), True, MAX_COORDINATE).copy()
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
            cast(Int64s, data_of(ids)),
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

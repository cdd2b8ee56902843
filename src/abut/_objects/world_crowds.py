# cython: annotation_typing=False
"""Moving many colliders among a world's blockers in one call.

Each call reads all its arguments and makes its results first. From then on no caller's code can run until it is done.
"""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer
from cython.cimports.abut._base.arguments import as_array, data_of, read_array, read_flag, read_size, read_whole, shown
from cython.cimports.abut._base.float_result import new_float, take_float
from cython.cimports.abut._kernel.base.buffer import Buffer, Int64s, buffer_close
from cython.cimports.abut._kernel.base.vec import Vec
from cython.cimports.abut._kernel.crowd import blocked_many as testing
from cython.cimports.abut._kernel.crowd import move_many as moving
from cython.cimports.abut._kernel.crowd import separate as separating
from cython.cimports.abut._kernel.crowd.blocked_many import PlaceTests
from cython.cimports.abut._kernel.crowd.move_many import CrowdMove
from cython.cimports.abut._kernel.crowd.outcome import MOVES_WORTH_RELEASE, OUT_OF_MEMORY, OUT_OF_RANGE, TOO_MANY_PAIRS
from cython.cimports.abut._kernel.crowd.separate import MAX_ITERATIONS, CrowdSeparation
from cython.cimports.abut._kernel.shape.body import Bodies
from cython.cimports.abut._kernel.store.attachment import FOLLOWERS_BUSY, FOLLOWERS_INSIDE, follower_reach
from cython.cimports.abut._kernel.store.body_store import BodyStore, begin_busy, end_busy
from cython.cimports.abut._kernel.world.find_pairs import MAX_PAIRS
from cython.cimports.abut._objects.batch import read_batch, read_rows_of_points
from cython.cimports.abut._objects.collider import read_collider
from cython.cimports.abut._objects.collider_base import raise_busy
from cython.cimports.abut._objects.filters import filter_for, ignore_in, read_ignored
from cython.cimports.abut._objects.world_crowds import CrowdJob
from cython.cimports.abut._objects.world_moves import read_bounce
from cython.cimports.libc.float import DBL_MAX

from abut._base.libraries import require

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from numpy.typing import ArrayLike

    from abut._hints import Flags, Floats
    from abut._objects.batch import Batch
    from abut._objects.collider import Collider
    from abut._objects.crowd_results import Moves
    from abut._objects.world_arrays import WorldArrays
    from abut._shapes.mask import Mask
    from abut._shapes.shape import Shape


class WorldCrowds(WorldArrays):
    """The part of `World` that moves a whole batch, or tests a collider at many positions."""

    def move_many(
        self,
        batch: Batch,
        deltas: ArrayLike,
        *,
        slide: bool = True,
        ignore: Collider | Iterable[Collider] = (),
        slip: float = 0,
        bounce: float | None = None,
    ) -> Moves:
        """Makes each enabled member's `move`, in the order of the rows. Gives a `Moves` of arrays.

        Args:
            batch: The colliders to move.
            deltas: n x 2, by the batch's rows.
            slide, ignore, slip, bounce: As in `move`.

        Raises ValueError, and moves none, for a member that is not in this world, deltas of another shape, or whatever
        `move` refuses.
        """
        self._catch_up()
        members = read_batch(batch)
        steps = read_rows_of_points(deltas, "deltas", members._count)
        crowd = declare(CrowdMove)
        crowd.keep_sliding, crowd.slip = read_flag(slide, "slide"), read_size(slip, "slip")
        crowd.bounce = read_bounce(bounce, crowd.keep_sliding)
        ignored = read_ignored(ignore)
        moves = cast(Moves, Moves.__new__(Moves))
        moves._allocate(members._count)
        crowd.deltas = cast(pointer[Vec], data_of(steps))
        crowd.positions = cast(pointer[Vec], moves._column("positions"))
        crowd.velocities = cast(pointer[Vec], moves._column("velocities"))
        crowd.stuck = cast(cython.p_uchar, moves._column("stuck"))
        crowd.ids = cast(Int64s, moves._column("ids"))
        crowd.normals = cast(pointer[Vec], moves._column("normals"))
        ignoring = filter_for(None, None)
        crowd.store, crowd.ignoring = address(self._store), address(ignoring)
        crowd.bodies, crowd.count = members._bodies_in(crowd.store), members._count
        self._require_idle()
        releases_gil = may_release_gil(crowd.store, crowd.bodies, crowd.count)
        ignored_bodies = declare(Buffer)
        ignore_in(crowd.ignoring, crowd.store, ignored, address(ignored_bodies))
        outcome = run_job(moving.move_many, address(crowd), crowd.store, releases_gil)
        buffer_close(address(ignored_bodies))
        check_outcome(outcome, "deltas")
        return moves

    def separate(self, batch: Batch, *, weights: ArrayLike | None = None, iterations: int = 4) -> float:
        """Pushes apart the members that overlap each other. Gives the greatest depth that is left.

        Every push is a sliding move among the blockers that are outside the batch. Call it in every frame.

        Args:
            batch: The colliders to part. A static one stays where it is.
            weights: One for each. Of two, the lighter goes farther.
            iterations: More of them leave less depth. With 0 it only measures.

        Raises ValueError for a member that is not in this world, a weight that is not above 0, iterations that are not
        from 0 to 10,000, or over 2^25 pairs that are near.

        >>> world = World([Collider(Circle(2)), Collider(Circle(2), (2, 0))])
        >>> depth = world.separate(Batch(world))
        >>> round(depth, 3), [round(member.x) for member in world]
        (0.0, [-1, 3])
        """
        self._catch_up()
        members = read_batch(batch)
        masses = None if weights is None else read_weights(weights, members._count)
        crowd = declare(CrowdSeparation)
        crowd.iterations, crowd.make_result = read_iterations(iterations), new_float
        crowd.weights = cast(cython.p_double, NULL if masses is None else data_of(masses))
        crowd.store = address(self._store)
        crowd.bodies, crowd.count = members._bodies_in(crowd.store), members._count
        self._require_idle()
        releases_gil = may_release_gil(crowd.store, crowd.bodies, crowd.count)
        outcome = run_job(separating.separate, address(crowd), crowd.store, releases_gil)
        check_outcome(outcome, "parting the members of batch")
        return 0.0 if crowd.result == NULL else take_float(crowd.result)  # type: ignore[return-value]

    def blocked_many(
        self, collider: Collider, positions: ArrayLike, *, ignore: Collider | Iterable[Collider] = ()
    ) -> Flags:
        """An array of flags: whether a collider would be `blocked` at each position. It moves nothing.

        Args:
            collider, ignore: As in `blocked`.
            positions: n x 2.

        Raises ValueError for positions of another shape, or out of range.
        """
        require("numpy")
        import numpy as np

        self._catch_up()
        asker = read_collider(collider, "collider")
        places = read_rows_of_points(positions, "positions", -1)
        ignored = read_ignored(ignore)
        blocked = np.empty(len(places), np.bool_)
        # A busy world guards only its own colliders, so for any other the kernel reads copies of the body and pixels.
        shape = private_shape = asker._shape
        if isinstance(shape, Mask) and asker._store != address(self._store) and len(places) >= MOVES_WORTH_RELEASE:
            private_shape = Mask.copy(shape)
        ignoring = filter_for(None, None)
        tests = declare(PlaceTests)
        tests.store, tests.body, tests.ignoring = address(self._store), address(asker._body), address(ignoring)
        tests.count, tests.positions = len(places), cast(pointer[Vec], data_of(places))
        tests.blocked = cast(cython.p_uchar, data_of(blocked))
        self._require_idle()
        private_body = asker._body
        is_guarded = (
            asker._store == tests.store and follower_reach(tests.store, address(tests.body), 1) == FOLLOWERS_INSIDE
        )
        if not is_guarded and not private_body.attached and (private_shape is not shape or not isinstance(shape, Mask)):
            private_body.shape.geometry = address(cast(Shape, private_shape)._geometry)
            tests.body, is_guarded = address(private_body), True
        ignored_bodies = declare(Buffer)
        ignore_in(tests.ignoring, tests.store, ignored, address(ignored_bodies))
        releases_gil: cython.bint = is_guarded and tests.count >= MOVES_WORTH_RELEASE
        outcome = run_job(testing.blocked_many, address(tests), tests.store, releases_gil)
        buffer_close(address(ignored_bodies))
        check_outcome(outcome, "positions")
        return blocked


def run_job(job: CrowdJob, context: cython.p_void, store: pointer[BodyStore], releases_gil: bool) -> int:
    """Gives the outcome. While the GIL is released, the store is busy to other threads."""
    if not releases_gil:
        return job(context)
    begin_busy(store)
    with cython.nogil:
        outcome: cython.int = job(context)
    end_busy(store)
    return outcome


def may_release_gil(store: pointer[BodyStore], bodies: Bodies, count: int) -> bool:
    """For a call that moves some of a store's bodies. It raises if they carry any that another thread is using."""
    reach = follower_reach(store, bodies, count)
    if reach == FOLLOWERS_BUSY:
        raise_busy()
    return reach == FOLLOWERS_INSIDE and count >= MOVES_WORTH_RELEASE


def read_weights(value: object, rows: int) -> Floats:
    """A checked array that no other code can reach."""
    weights = read_array(as_array(value, "weights", "biuf", rows, False).astype("d"), "weights", rows, False, DBL_MAX)
    numbers = cast(cython.p_double, data_of(weights))
    for row in range(rows):
        if numbers[row] <= 0:
            raise ValueError(f"weights[{row}] must be more than 0, not {numbers[row]}")
    return weights


def read_iterations(value: object) -> int:
    iterations = read_whole(value, "iterations")
    if not 0 <= iterations <= MAX_ITERATIONS:
        raise ValueError(f"iterations must be from 0 to {MAX_ITERATIONS:,}, not {shown(value)}")
    return iterations


def check_outcome(outcome: int, cause: str) -> None:
    if outcome == OUT_OF_MEMORY:
        raise MemoryError
    if outcome == OUT_OF_RANGE:
        raise ValueError(f"{cause} must keep every position within ±1e9")
    if outcome == TOO_MANY_PAIRS:
        raise ValueError(f"batch has more than {MAX_PAIRS:,} pairs of members that are near each other")

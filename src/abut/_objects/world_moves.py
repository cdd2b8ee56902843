# cython: annotation_typing=False
"""Moving one collider among a world's blockers."""

from __future__ import annotations

from cython import address, cast, declare
from cython.cimports.abut._base.arguments import read_flag, read_number, read_point, read_size, shown
from cython.cimports.abut._kernel.base.trig import rotation_of
from cython.cimports.abut._kernel.base.vec import scaled
from cython.cimports.abut._kernel.mover.body_move import move_body, note_one_way_floor, one_way_floor_met
from cython.cimports.abut._kernel.mover.body_turn import turn_body
from cython.cimports.abut._kernel.mover.bounce import bounce_of, flight_after, needs_flight
from cython.cimports.abut._kernel.mover.mover import is_blocked, mover_failed
from cython.cimports.abut._kernel.mover.velocity import velocity_after
from cython.cimports.abut._kernel.pushing.push_round import turn_and_push
from cython.cimports.abut._kernel.shape.body import note_moved
from cython.cimports.abut._kernel.store.attachment import pose_changed
from cython.cimports.abut._objects.collider import read_collider
from cython.cimports.abut._objects.filters import read_ignored, read_layer_option
from cython.cimports.abut._objects.move_results import (
    MoveCall,
    check_position,
    close_call,
    commit_move,
    describe_move,
    end_trial,
    open_call,
)
from cython.cimports.abut._objects.placing import before_placing
from cython.cimports.libc.math import isfinite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from abut._hints import PointLike
    from abut._objects.collider import Collider
    from abut._objects.results import Move
    from abut._objects.world_sweeps import WorldSweeps


class WorldMoves(WorldSweeps):
    """The part of `World` that moves and turns a collider."""

    def blocked(self, collider: Collider, *, ignore: Collider | Iterable[Collider] = ()) -> bool:
        """Whether a collider is Overlapping a blocker that is not one-way.

        Args:
            collider: The one that asks, with its solid children. It need not be in the world.
            ignore: One collider or several to leave out.

        Raises TypeError for a shape or a sprite in place of a collider.
        """
        moved, ignored = read_collider(collider, "collider"), read_ignored(ignore)
        call = declare(MoveCall)
        open_call(address(call), self, moved, ignored, 0, 0)
        blocked = is_blocked(address(call.mover))
        close_call(address(call))
        if mover_failed(address(call.mover)):
            raise MemoryError
        return blocked

    def move(
        self,
        collider: Collider,
        delta: PointLike,
        *,
        slide: bool = True,
        ignore: Collider | Iterable[Collider] = (),
        slip: float = 0,
        push: int = 0,
        sense: int = 0,
        bounce: float | None = None,
    ) -> Move:
        """Moves a collider until it is Touching a blocker, and then on along it. Gives a `Move`.

        One that starts inside blockers is first pushed out. If it cannot be, it stays, and the move is `stuck`.

        Args:
            collider: The mover, with its solid children. It need not be in the world.
            delta: How far to go.
            slide: If it is false, the move stops at the first blocker.
            ignore: One collider or several that it does not stop at, push or sense.
            slip: The longest side-step that may take it round a corner.
            push: The layers whose colliders it shoves out of its way, unless they are static.
            sense: The layers whose colliders are listed in `crossed` if it overlaps them on its way.
            bounce: The share of the speed into a surface that comes back. Keep `velocity` for the next frame.

        Raises ValueError for a move that would end out of range, a negative slip, or a bounce that is not from 0 to 1
        or comes with `slide=False`, and TypeError if `push` or `sense` is True in place of layers.

        >>> world = World([Collider(Box(99, 1), (0, 6), blocks=True)])
        >>> world.move(Collider(Box(2, 2)), (6, 8)).position
        (6.0, 4.0)
        >>> world.move(Collider(Box(2, 2)), (6, 8), bounce=0.5).velocity
        (6.0, -4.0)
        """
        return self._move(collider, delta, slide, ignore, slip, push, sense, bounce, True)

    def test_move(
        self,
        collider: Collider,
        delta: PointLike,
        *,
        slide: bool = True,
        ignore: Collider | Iterable[Collider] = (),
        slip: float = 0,
        push: int = 0,
        sense: int = 0,
        bounce: float | None = None,
    ) -> Move:
        """Gives the `Move` that `move` would, and changes nothing.

        Args:
            collider, delta, slide, ignore, slip, push, sense, bounce: As in `move`.

        Raises ValueError and TypeError as `move` does.
        """
        return self._move(collider, delta, slide, ignore, slip, push, sense, bounce, False)

    def _move(
        self,
        collider: object,
        delta: object,
        slide: object,
        ignore: object,
        slip: object,
        push: object,
        sense: object,
        bounce: object,
        commit: bool,
    ) -> Move:
        moved, step = read_collider(collider, "collider"), read_point(delta, "delta")
        keep_sliding, ignored, side_step = read_flag(slide, "slide"), read_ignored(ignore), read_size(slip, "slip")
        pushed_layers, sensed_layers = read_layer_option(push, "push"), read_layer_option(sense, "sense")
        share = read_bounce(bounce, keep_sliding)
        held: list[Any] = []
        call = declare(MoveCall)
        open_call(address(call), self, moved, ignored, pushed_layers, sensed_layers)
        try:
            call.mover.bounce = bounce_of(call.mover.body, step, share)
            outcome = move_body(address(call.mover), step, keep_sliding, side_step)
            velocity = velocity_after(address(call.mover), step)
            end_trial(address(call), outcome.stuck, 0, held)
            move = describe_move(
                address(call), scaled(step, 0 if keep_sliding else outcome.unspent), velocity, outcome.stuck
            )
            if commit:
                before_placing(moved._character, call.mover.shape.pose.position)
                flight = flight_after(address(call.mover.bounce), call.mover.shape.pose.position, velocity)
                commit_move(address(call), moved)
                if needs_flight(share):
                    moved._body.flight = flight
                note_one_way_floor(address(moved._body), one_way_floor_met(address(call.mover)), step)
                if not outcome.stuck:
                    note_moved(address(moved._body))
        finally:
            close_call(address(call))
        return move

    def rotate(
        self,
        collider: Collider,
        degrees: float,
        *,
        ignore: Collider | Iterable[Collider] = (),
        slip: float = 0,
        push: int = 0,
    ) -> float:
        """Turns a collider about its origin until it is Touching a blocker. Gives the degrees that it turned.

        Args:
            collider, ignore: As in `move`. One that starts `blocked` does not turn.
            degrees: How far to turn. Positive turns +x toward +y.
            slip: How far it may shift to make room for the turn.
            push: The layers whose colliders it shoves, as a door does. What cannot give way stops the turn.

        Raises ValueError if the angle would not be finite or slip is negative, and TypeError if `push` is True.

        >>> world = World([Collider(Box(99, 1), (0, 5), blocks=True)])
        >>> round(world.rotate(Collider(Capsule((0, 0), (10, 0), 0)), 90), 3)
        30.0
        """
        moved, wanted = read_collider(collider, "collider"), read_number(degrees, "degrees")
        ignored, shift = read_ignored(ignore), read_size(slip, "slip")
        pushed_layers = read_layer_option(push, "push")
        if not isfinite(moved._body.angle + wanted):
            raise ValueError(f"degrees must leave the angle finite, not {shown(degrees)}")
        held: list[Any] = []
        call, body = declare(MoveCall), moved._body_for_pose()
        open_call(address(call), self, moved, ignored, pushed_layers, 0)
        try:
            if pushed_layers == 0:
                turned = turn_body(address(call.mover), body.angle, wanted, shift)
            else:
                turned = turn_and_push(address(call.mover), wanted, shift)
            check_position(call.mover.shape.pose.position, "slip")
            end_trial(address(call), False, 0, held)
            result = cast(object, turned + 0.0)  # making it can fail, so that comes before any change
            commit_move(address(call), moved)
        finally:
            close_call(address(call))
        if turned != 0:
            note_moved(body)
        body.angle += turned
        body.shape.pose.rotation = rotation_of(body.angle)
        pose_changed(moved._store, body)
        return result  # type: ignore[return-value]


def read_bounce(value: object, keep_sliding: bool) -> float:
    if value is None:
        return 0
    share = read_number(value, "bounce")
    if not 0 <= share <= 1:
        raise ValueError(f"bounce must be from 0 to 1, or None, not {shown(value)}")
    if not keep_sliding:
        raise ValueError("bounce cannot be given with slide=False, which stops the move at its first hit")
    return share

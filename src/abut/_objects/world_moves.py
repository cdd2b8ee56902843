# cython: annotation_typing=False
"""Moving one collider among a world's blockers."""

from __future__ import annotations

from cython import address, cast, declare
from cython.cimports.abut._base.arguments import read_flag, read_number, read_point, read_size, shown
from cython.cimports.abut._kernel.base.trig import rotation_of
from cython.cimports.abut._kernel.base.vec import scaled
from cython.cimports.abut._kernel.mover.body_move import move_body
from cython.cimports.abut._kernel.mover.body_turn import turn_body
from cython.cimports.abut._kernel.mover.mover import is_blocked, mover_failed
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
        """Whether it is Overlapping a blocker that is not one-way."""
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
    ) -> Move:
        """Moves it by `delta`, stopping Touching each blocker and, unless `slide` is false, going on along it.

        It side-steps corners by up to `slip`, shoves the colliders on the layers `push`, and reports those that it
        crosses on the layers `sense`.
        """
        return self._move(collider, delta, slide, ignore, slip, push, sense, True)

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
    ) -> Move:
        """Gives what `move` would, and changes nothing."""
        return self._move(collider, delta, slide, ignore, slip, push, sense, False)

    def _move(
        self,
        collider: object,
        delta: object,
        slide: object,
        ignore: object,
        slip: object,
        push: object,
        sense: object,
        commit: bool,
    ) -> Move:
        moved, step = read_collider(collider, "collider"), read_point(delta, "delta")
        keep_sliding, ignored, side_step = read_flag(slide, "slide"), read_ignored(ignore), read_size(slip, "slip")
        pushed_layers, sensed_layers = read_layer_option(push, "push"), read_layer_option(sense, "sense")
        held: list[Any] = []
        call = declare(MoveCall)
        open_call(address(call), self, moved, ignored, pushed_layers, sensed_layers)
        try:
            outcome = move_body(address(call.mover), step, keep_sliding, side_step)
            end_trial(address(call), outcome.stuck, 0, held)
            move = describe_move(address(call), scaled(step, 0 if keep_sliding else outcome.unspent), outcome.stuck)
            if commit:
                before_placing(moved._character, call.mover.shape.pose.position)
                commit_move(address(call), moved)
        finally:
            close_call(address(call))
        return move

    def rotate(
        self, collider: Collider, degrees: float, *, ignore: Collider | Iterable[Collider] = (), slip: float = 0
    ) -> float:
        """Turns it about its origin, stopping Touching the first blocker. Gives the degrees really turned.

        It may shift by up to `slip` to make room for the turn.
        """
        moved, wanted = read_collider(collider, "collider"), read_number(degrees, "degrees")
        ignored, shift = read_ignored(ignore), read_size(slip, "slip")
        if not isfinite(moved._body.angle + wanted):
            raise ValueError(f"degrees must leave the angle finite, not {shown(degrees)}")
        call = declare(MoveCall)
        open_call(address(call), self, moved, ignored, 0, 0)
        turned = turn_body(address(call.mover), moved._body.angle, wanted, shift) + 0.0
        close_call(address(call))
        if mover_failed(address(call.mover)):
            raise MemoryError
        check_position(call.mover.shape.pose.position, "slip")
        result = cast(object, turned)  # making it can fail, so that comes before any change
        body = moved._body_for_pose()
        body.angle += turned
        body.shape.pose.rotation, body.shape.pose.position = rotation_of(body.angle), call.mover.shape.pose.position
        pose_changed(moved._store, body)
        return result  # type: ignore[return-value]

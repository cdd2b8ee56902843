# cython: annotation_typing=False
"""Moving one collider among a world's blockers."""

from __future__ import annotations

from cython import address, declare
from cython.cimports.abut._base.arguments import (
    read_flag,
    read_number,
    read_point,
    shown,
)
from cython.cimports.abut._kernel.base.trig import rotation_of
from cython.cimports.abut._kernel.base.vec import scaled
from cython.cimports.abut._kernel.mover.body_move import move_body
from cython.cimports.abut._kernel.mover.mover import (
    Mover,
    free_rotation,
    is_blocked,
    mover_close,
    mover_failed,
    mover_open,
)
from cython.cimports.abut._objects.collider import read_collider
from cython.cimports.abut._objects.move_results import describe_move, finish_move
from cython.cimports.libc.math import isfinite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from abut._hints import PointLike
    from abut._objects.collider import Collider
    from abut._objects.results import Hit, Move
    from abut._objects.world_sweeps import WorldSweeps


class WorldMoves(WorldSweeps):
    """The part of `World` that moves and turns a collider."""

    def blocked(self, collider: Collider) -> bool:
        """Whether it is Overlapping a blocker that is not one-way."""
        moved = read_collider(collider, "collider")
        mover = declare(Mover)
        mover_open(address(mover), self._prepared(), address(moved._body))
        blocked = is_blocked(address(mover))
        mover_close(address(mover))
        if mover_failed(address(mover)):
            raise MemoryError
        return blocked

    def move(self, collider: Collider, delta: PointLike, *, slide: bool = True) -> Move:
        """Moves it by `delta`, stopping Touching each blocker and, unless `slide` is false, going on along it."""
        moved = read_collider(collider, "collider")
        step = read_point(delta, "delta")
        keep_sliding = read_flag(slide, "slide")
        hits: list[Hit] = []
        mover = declare(Mover)
        mover_open(address(mover), self._prepared(), address(moved._body))
        try:
            outcome = move_body(address(mover), step, keep_sliding, 0)
            remainder = scaled(step, 0 if keep_sliding else outcome.unspent)
            move = describe_move(address(mover), hits, remainder, outcome.stuck)
            finish_move(address(mover), moved)
        finally:
            mover_close(address(mover))
        return move

    def rotate(self, collider: Collider, degrees: float) -> float:
        """Turns it about its origin, stopping Touching the first blocker. Gives the degrees really turned."""
        moved = read_collider(collider, "collider")
        wanted = read_number(degrees, "degrees")
        if not isfinite(moved._body.angle + wanted):
            raise ValueError(f"degrees must leave the angle finite, not {shown(degrees)}")
        mover = declare(Mover)
        mover_open(address(mover), self._prepared(), address(moved._body))
        turned = free_rotation(address(mover), moved._body.angle, wanted) + 0.0
        mover_close(address(mover))
        if mover_failed(address(mover)):
            raise MemoryError
        body = moved._body_for_write()
        body.angle += turned
        body.shape.pose.rotation = rotation_of(body.angle)
        return turned

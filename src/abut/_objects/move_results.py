# cython: annotation_typing=False
"""Turning the kernel's account of a move into a `Move`, and making it real."""

from __future__ import annotations

from cython import cast, pointer
from cython.cimports.abut._base.arguments import point_tuple
from cython.cimports.abut._kernel.base.tolerances import MAX_COORDINATE
from cython.cimports.abut._kernel.base.vec import Vec
from cython.cimports.abut._kernel.mover.mover import Mover, mover_failed
from cython.cimports.abut._kernel.mover.slide import hit_at
from cython.cimports.abut._objects.collider import Collider
from cython.cimports.abut._objects.results import Move, new_hit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def describe_move(mover: pointer[Mover], hits: list[Any], remainder: Vec, stuck: bool) -> Move:
    """`hits` is an empty list made before the move, so that the colliders are held before any object is made."""
    if mover_failed(mover):
        raise MemoryError
    position = mover.shape.pose.position
    if not (abs(position.x) <= MAX_COORDINATE and abs(position.y) <= MAX_COORDINATE):
        raise ValueError(f"delta must keep the position within ±1e9, but leads to {point_tuple(position)}")
    for index in range(mover.hits.count):
        hits.append(cast(object, hit_at(mover, index).body.owner))
    for index in range(mover.hits.count):
        move_hit = hit_at(mover, index)
        hits[index] = new_hit(hits[index], move_hit.fraction, move_hit.point, move_hit.normal)
    move = cast(Move, Move.__new__(Move))
    move._position, move._hits, move._remainder, move._stuck = position, tuple(hits), remainder, stuck
    return move


def finish_move(mover: pointer[Mover], moved: Collider) -> None:
    moved._body_for_write().shape.pose.position = mover.shape.pose.position

# cython: annotation_typing=False
"""Turning the kernel's account of a move into a `Move`, and making it real."""

from __future__ import annotations

from cython import cast, pointer
from cython.cimports.abut._arguments import point_tuple
from cython.cimports.abut._collider import Collider
from cython.cimports.abut._kernel.slide import impact_at
from cython.cimports.abut._kernel.tolerances import LARGEST
from cython.cimports.abut._kernel.trip import Trip, trip_failed
from cython.cimports.abut._kernel.vec import Vec
from cython.cimports.abut._results import Move, new_hit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def describe_trip(trip: pointer[Trip], struck: list[Any], remainder: Vec, stuck: bool) -> Move:
    """`struck` is an empty list made before the trip, so that the colliders are held before any object is made."""
    if trip_failed(trip):
        raise MemoryError
    position = trip.figure.pose.position
    if not (abs(position.x) <= LARGEST and abs(position.y) <= LARGEST):
        raise ValueError(f"delta must keep the position within ±1e9, but leads to {point_tuple(position)}")
    for index in range(trip.impacts.count):
        struck.append(cast(object, impact_at(trip, index).body.owner))
    for index in range(trip.impacts.count):
        impact = impact_at(trip, index)
        struck[index] = new_hit(struck[index], impact.fraction, impact.point, impact.normal)
    move = cast(Move, Move.__new__(Move))
    move._position, move._hits, move._remainder, move._stuck = position, tuple(struck), remainder, stuck
    return move


def finish_trip(trip: pointer[Trip], mover: Collider) -> None:
    mover._changing().figure.pose.position = trip.figure.pose.position

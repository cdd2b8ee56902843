"""Tidying and checking a polygon's outlines."""

from __future__ import annotations

import reprlib
from collections import Counter
from collections.abc import Container, Sequence
from typing import TypeAlias

Point: TypeAlias = tuple[float, float]
Ring: TypeAlias = list[Point]

# The relative rounding error of a coordinate. A corner nearer a line than this explains is on it.
ROUNDING = 4e-16


def turn_at(before: Point, corner: Point, after: Point) -> float:
    """Positive where the outline bends from +x toward +y; 0 where it is straight but for rounding."""
    in_x, in_y = corner[0] - before[0], corner[1] - before[1]
    out_x, out_y = after[0] - corner[0], after[1] - corner[1]
    turn = in_x * out_y - in_y * out_x
    error_x = max(abs(before[0]), abs(after[0])) * (abs(in_y) + abs(out_y))
    error_y = max(abs(before[1]), abs(after[1])) * (abs(in_x) + abs(out_x))
    return turn if abs(turn) > ROUNDING * (error_x + error_y) else 0.0


def _adds_nothing(before: Point, corner: Point, after: Point, kept: Container[Point]) -> bool:
    if corner in kept and corner not in (before, after):
        return False
    onward = (corner[0] - before[0]) * (after[0] - corner[0]) + (corner[1] - before[1]) * (after[1] - corner[1])
    return onward >= 0 and turn_at(before, corner, after) == 0


def without_collinear(points: Sequence[Point], kept: Container[Point] = ()) -> Ring:
    """Without repeated points, or collinear ones other than those to be kept."""
    ring: Ring = []
    for point in points:
        while len(ring) > 1 and _adds_nothing(ring[-2], ring[-1], point, kept):
            ring.pop()
        if not ring or point != ring[-1]:
            ring.append(point)
    start = 0
    while len(ring) - start > 2:
        if _adds_nothing(ring[-2], ring[-1], ring[start], kept):
            ring.pop()
        elif _adds_nothing(ring[-1], ring[start], ring[start + 1], kept):
            start += 1
        else:
            break
    return ring[start:]


def turns(ring: Ring) -> list[float]:
    return [turn_at(ring[index - 2], ring[index - 1], ring[index]) for index in range(len(ring))]


def shared_points(rings: Sequence[Sequence[Point]]) -> set[Point]:
    """Where outlines touch. If one lost such a point as collinear, rounding could make the other cross it."""
    return {point for point, count in Counter(point for ring in rings for point in set(ring)).items() if count > 1}


def checked_ring(points: Sequence[Point], name: str, kept: Container[Point]) -> Ring:
    ring = without_collinear(points, kept)
    if len(ring) < 3 or not any(turns(ring)):
        raise ValueError(f"{name} must enclose an area, but the outline is flat: {reprlib.repr(points)}")
    return ring


def as_convex(ring: Ring) -> Ring | None:
    """The ring wound from +x toward +y, if it is convex: it bends one way only, and goes round once."""
    bends = turns(ring)
    if min(bends) <= 0 <= max(bends):
        return None
    onward = [ring[index] > ring[index - 1] for index in range(len(ring))]
    if sum(onward[index] != onward[index - 1] for index in range(len(ring))) != 2:
        return None
    return ring if bends[0] > 0 else ring[::-1]

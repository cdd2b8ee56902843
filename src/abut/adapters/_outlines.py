"""What `draw` shows in any engine: which colliders, in which colours, as which lines."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence

import numpy as np

from abut import Box, Capsule, Circle, Collider, CollisionKind, Mask, Polygon, World

Point = tuple[float, float]
Line = tuple[Point, Point]
Bounds = tuple[float, float, float, float]

_KIND_COLORS = {
    CollisionKind.SEPARATED: (80, 220, 120),
    CollisionKind.TOUCHING: (255, 220, 50),
    CollisionKind.OVERLAPPING: (255, 70, 70),
}
_ARC_ERROR = 0.1  # world units between an arc and its chords
_MOST_CHORDS = 4096  # in half a circle
_CROSS_ARM = 2  # world units: a shape that is one point is drawn as a cross


def visible(collider_or_world: Collider | World, view: Bounds) -> list[Collider]:
    """The collider, or the world's enabled colliders, whose bounds meet the view."""
    if isinstance(collider_or_world, Collider):
        colliders = [collider_or_world]
    elif isinstance(collider_or_world, World):
        colliders = [collider for collider in collider_or_world if collider.enabled]
    else:
        raise TypeError(f"collider_or_world must be a Collider or a World, not {collider_or_world!r}")
    return [collider for collider in colliders if _meet(collider.bounds, view)]


def kind_color(collider: Collider) -> tuple[int, int, int]:
    """The colour for the deepest kind among the pairs that the collider's world would report for it."""
    others = [] if collider.world is None else collider.world.colliding(collider)
    kinds = (collider.collision_kind(other) for other in others if not (collider.static and other.static))
    return _KIND_COLORS[max(kinds, default=CollisionKind.SEPARATED)]


def outline(collider: Collider, view: Bounds) -> list[Line]:
    """The collider's edge in world coordinates, cut off just outside the view: pygame walks all of a line."""
    margin = view[0] - 2, view[1] - 2, view[2] + 2, view[3] + 2
    return [part for line in _edges(collider, margin) if (part := _clipped(line, margin))]


def _clipped(line: Line, view: Bounds) -> Line | None:
    """The part of a line in view, if it has any length (Liang-Barsky)."""
    (x, y), (end_x, end_y) = line
    dx, dy = end_x - x, end_y - y
    enter, leave = 0.0, 1.0
    for outward, room in ((-dx, x - view[0]), (-dy, y - view[1]), (dx, view[2] - x), (dy, view[3] - y)):
        if outward > 0:
            leave = min(leave, room / outward)
        elif outward < 0:
            enter = max(enter, room / outward)
        elif room < 0:
            return None
    if enter >= leave or dx == dy == 0:
        return None
    return (x + enter * dx, y + enter * dy), (x + leave * dx, y + leave * dy)


def _edges(collider: Collider, view: Bounds) -> list[Line]:
    shape = collider.shape
    if isinstance(shape, Mask):
        edges = _pixel_edges(shape, pixels_in_view(collider, shape.width, shape.height, view))
        return [(collider.to_world(start), collider.to_world(end)) for start, end in edges]
    lines: list[Line] = []
    for ring in _rings(shape, abs(collider.scale[0])):
        corners = [collider.to_world(corner) for corner in ring]
        if len(set(corners)) == 1:
            x, y = corners[0]
            lines += [((x - _CROSS_ARM, y), (x + _CROSS_ARM, y)), ((x, y - _CROSS_ARM), (x, y + _CROSS_ARM))]
        else:
            lines += itertools.pairwise([*corners, corners[0]])
    return lines


def pixels_in_view(collider: Collider, width: int, height: int, view: Bounds) -> tuple[int, int, int, int]:
    """The (x, y, width, height) of a picture in the collider's own coordinates that covers the view."""
    left, top, right, bottom = bounds_of([collider.to_local((x, y)) for x in view[::2] for y in view[1::2]])
    x, y = max(math.floor(left) - 1, 0), max(math.floor(top) - 1, 0)
    return x, y, max(min(math.ceil(right) + 1, width) - x, 0), max(min(math.ceil(bottom) + 1, height) - y, 0)


def bounds_of(points: Sequence[Point]) -> Bounds:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _meet(a: Bounds, b: Bounds) -> bool:
    return a[0] <= b[2] and b[0] <= a[2] and a[1] <= b[3] and b[1] <= a[3]


def _rings(shape: Box | Capsule | Circle | Polygon, scale: float) -> list[Sequence[Point]]:
    if isinstance(shape, Box):
        return [[(0, 0), (shape.width, 0), (shape.width, shape.height), (0, shape.height)]]
    if isinstance(shape, Polygon):
        return [shape.points, *shape.holes]
    start, end = (shape.start, shape.end) if isinstance(shape, Capsule) else ((0.0, 0.0), (0.0, 0.0))
    across = math.atan2(end[1] - start[1], end[0] - start[0]) + math.pi / 2
    # A chord over the angle a lies within radius * a**2 / 8 of its arc.
    chords = min(1 + int(math.pi * math.sqrt(shape.radius * scale / (8 * _ARC_ERROR))), _MOST_CHORDS)
    angles = [across + math.pi * step / chords for step in range(chords + 1)]
    arc = [(shape.radius * math.cos(angle), shape.radius * math.sin(angle)) for angle in angles]
    return [[(start[0] + x, start[1] + y) for x, y in arc] + [(end[0] - x, end[1] - y) for x, y in arc]]


def _pixel_edges(mask: Mask, region: tuple[int, int, int, int]) -> Iterator[Line]:
    """Each straight run of the edge between solid and clear pixels."""
    left, top, width, height = region
    if not (width and height):
        return
    solid = np.pad(mask.to_array(region), 1)
    for flipped, grid in enumerate((solid, solid.T)):
        edge = grid[1:] != grid[:-1]
        # Along a row the places where `edge` changes alternate: a run's start, then its end.
        rows, changes = np.nonzero(edge[:, 1:] != edge[:, :-1])
        for row, start, end in zip(rows[::2].tolist(), changes[::2].tolist(), changes[1::2].tolist(), strict=True):
            if flipped:
                yield (left + row, top + start), (left + row, top + end)
            else:
                yield (left + start, top + row), (left + end, top + row)

"""A balanced tree of boxes over a polygon's pieces, laid out as the kernel reads it."""

from __future__ import annotations

from typing import NamedTuple, TypeAlias

from abut._shapes.outlines.rings import Ring

Bounds: TypeAlias = tuple[float, float, float, float]


class PartNodeRow(NamedTuple):
    """The fields of the kernel's `PartNode`."""

    bounds: Bounds
    second: int
    first_point: int
    point_count: int
    bridge: bool


def lay_out(convex: list[Ring], bridges: list[Ring]) -> tuple[Ring, list[PartNodeRow]]:
    """The points of all the pieces, and the nodes in depth-first order."""
    points: Ring = []
    leaves = []
    for number, ring in enumerate(convex + bridges):
        leaves.append(PartNodeRow(bounds_of(ring), 0, len(points), len(ring), number >= len(convex)))
        points += ring
    rows: list[PartNodeRow] = []
    _grow(rows, leaves)
    return points, rows


def bounds_of(ring: Ring) -> Bounds:
    xs, ys = zip(*ring, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _grow(rows: list[PartNodeRow], leaves: list[PartNodeRow]) -> PartNodeRow:
    """Splits at the median of the longer side, so the depth is the logarithm of the count."""
    place = len(rows)
    rows.append(leaves[0])
    if len(leaves) > 1:
        min_xs, min_ys, max_xs, max_ys = zip(*(leaf.bounds for leaf in leaves), strict=True)
        bounds = min(min_xs), min(min_ys), max(max_xs), max(max_ys)
        axis = bounds[3] - bounds[1] > bounds[2] - bounds[0]
        leaves.sort(key=lambda leaf: leaf.bounds[axis] + leaf.bounds[axis + 2])
        first = _grow(rows, leaves[: len(leaves) // 2])
        second_place = len(rows)
        second = _grow(rows, leaves[len(leaves) // 2 :])
        rows[place] = PartNodeRow(bounds, second_place, 0, 0, first.bridge and second.bridge)
    return rows[place]

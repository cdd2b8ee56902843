"""Outlines, hulls and circles around solid pixels. Pixel (i, j) is the square [i, i+1] x [j, j+1]."""

from __future__ import annotations

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from abut._shapes.outlines.simplify import Indices, simplify

Ring = list[tuple[float, float]]


def outlines(solid: NDArray[np.bool_], tolerance: float) -> list[tuple[Ring, list[Ring]]]:
    """The outer ring and the holes of each group of pixels joined by their sides, in reading order."""
    if not solid.any():
        return []
    padded = np.pad(solid, 1)
    groups = _Groups(padded)
    x, y, vertical_partner = _corners(padded, groups)
    order, bounds = _walk(vertical_partner.tolist())
    x, y = x[order], y[order]

    # A ring starts at its top left corner, where the pixel inside it is solid unless the ring is a hole.
    first_x, first_y = x[bounds[:-1]], y[bounds[:-1]]
    is_outer = padded[first_y + 1, first_x + 1]
    owners = groups.at(first_x + 1, first_y + is_outer)

    kept = simplify(x, y, bounds, tolerance)
    points = list(zip(x[kept].astype(float).tolist(), y[kept].astype(float).tolist(), strict=True))
    spans = pairwise(np.searchsorted(kept, bounds).tolist())
    polygons: dict[int, tuple[Ring, list[Ring]]] = {}
    for (start, end), owner in zip(spans, owners.tolist(), strict=True):
        ring = points[start : end - 1]
        if owner in polygons:
            polygons[owner][1].append(ring)
        else:
            polygons[owner] = (ring, [])
    return list(polygons.values())


def hull(solid: NDArray[np.bool_]) -> Ring | None:
    """The convex hull, from its top left corner, turning from +x toward +y."""
    import shapely

    rows = np.flatnonzero(solid.any(axis=1))
    if not len(rows):
        return None
    left = solid.argmax(axis=1)[rows]
    right = solid.shape[1] - solid[:, ::-1].argmax(axis=1)[rows]
    corners = np.concatenate([np.column_stack([x, y]) for x in (left, right) for y in (rows, rows + 1)])
    outline = shapely.get_coordinates(shapely.orient_polygons(shapely.convex_hull(shapely.LineString(corners))))
    ring = [(x, y) for x, y in outline[:-1].tolist()]
    first = ring.index((left[0], rows[0]))
    return ring[first:] + ring[:first]


def bounding_circle(solid: NDArray[np.bool_]) -> tuple[tuple[float, float], float] | None:
    """The centre and radius of the smallest circle around the pixels."""
    import shapely

    ring = hull(solid)
    if ring is None:
        return None
    left, top, right, bottom = shapely.minimum_bounding_circle(shapely.Polygon(ring)).bounds
    # Rounding drops the last bits, which differ between builds of GEOS; the radius is measured afterwards.
    center = (round((left + right) / 2, 9), round((top + bottom) / 2, 9))
    return center, float(np.sqrt(np.square(np.array(ring) - center).sum(axis=1).max()))


class _Groups:
    """Labels the groups of solid pixels that are joined by their sides, by merging runs within rows."""

    def __init__(self, padded: NDArray[np.bool_]) -> None:
        self._width = padded.shape[1]
        self._runs = _run_starts(padded)
        joints = _run_starts(padded[:-1] & padded[1:])
        above, below = self._run_at(joints), self._run_at(joints + self._width)
        labels = np.arange(len(self._runs))
        while len(above):
            np.minimum.at(labels, np.maximum(above, below), np.minimum(above, below))
            while not np.array_equal(parents := labels[labels], labels):
                labels = parents
            above, below = labels[above], labels[below]
            apart = above != below
            above, below = above[apart], below[apart]
        self._labels = labels

    def at(self, column: Indices, row: Indices) -> Indices:
        return self._labels[self._run_at(row * self._width + column)]

    def _run_at(self, pixels: Indices) -> Indices:
        return np.searchsorted(self._runs, pixels, side="right") - 1


def _run_starts(padded: NDArray[np.bool_]) -> Indices:
    flat = padded.ravel()
    return np.flatnonzero(flat[1:] > flat[:-1]).astype(np.int64) + 1


def _corners(padded: NDArray[np.bool_], groups: _Groups) -> tuple[Indices, Indices, Indices]:
    """The outline's corners in reading order, and the other end of each one's vertical edge.

    Corners 2k and 2k + 1 are the ends of a horizontal edge. A saddle, where two solid pixels meet diagonally,
    is two corners. These go round the solid pixels if they belong to different groups, and round the clear
    ones otherwise, so that no ring touches itself.
    """
    changes = padded[:, 1:] != padded[:, :-1]
    is_saddle = changes[:-1] & changes[1:] & (padded[:-1, :-1] != padded[1:, :-1])
    y, x = np.nonzero((changes[:-1] != changes[1:]) | is_saddle)
    copies = is_saddle[y, x] + 1
    twins = (np.cumsum(copies) - 2)[copies == 2]
    x, y = np.repeat(x, copies).astype(np.int64), np.repeat(y, copies).astype(np.int64)

    column, row = x[twins], y[twins]
    top_left_solid = padded[row, column]
    joined = groups.at(column + ~top_left_solid, row) == groups.at(column + top_left_solid, row + 1)
    left_twin_goes_down = top_left_solid == joined
    rank = (x * len(padded) + y) * 2
    rank[twins + ~left_twin_goes_down] += 1

    down_columns = np.argsort(rank)
    partner = np.empty_like(x)
    partner[down_columns] = down_columns[np.arange(len(x)) ^ 1]
    return x, y, partner


def _walk(vertical_partner: list[int]) -> tuple[Indices, Indices]:
    """Corners ring by ring, each ring closed by repeating its first; and the bounds between rings."""
    seen = bytearray(len(vertical_partner) // 2)
    order: list[int] = []
    bounds = [0]
    for edge in range(len(seen)):
        if seen[edge]:
            continue
        corner = 2 * edge
        while not seen[corner >> 1]:
            seen[corner >> 1] = True
            order += (corner, corner ^ 1)
            corner = vertical_partner[corner ^ 1]
        order.append(corner)
        bounds.append(len(order))
    return np.array(order, np.int64), np.array(bounds, np.int64)

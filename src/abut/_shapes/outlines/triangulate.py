"""A polygon as triangles that meet side to side."""

from __future__ import annotations

import reprlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from itertools import pairwise, product
from typing import TypeAlias

import numpy as np
import shapely
from numpy.typing import NDArray

from abut._shapes.outlines.rings import Point, Ring, turn_at

Side: TypeAlias = frozenset[Point]


def triangles_of(polygon: shapely.Polygon) -> list[Ring]:
    """Each is wound from +x toward +y. Flat ones are left out, and their neighbours split to meet across them."""
    triangles, flat = [], []
    for first, second, third, _ in _triangulate(polygon).reshape(-1, 4, 2).tolist():
        triangle = [(first[0], first[1]), (second[0], second[1]), (third[0], third[1])]
        if turn := turn_at(*triangle):
            triangles.append(triangle if turn > 0 else triangle[::-1])
        else:
            flat.append(triangle)
    if not flat:
        return triangles
    lines = _lines_of(flat)
    return [part for triangle in triangles for part in _split(triangle, lines)]


def _triangulate(polygon: shapely.Polygon) -> NDArray[np.float64]:
    """Rows of x and y, four a triangle.

    GEOS fails on a few valid polygons with holes, depending on which way they face. Mirroring and transposing are
    exact, so each of the eight ways is tried.
    """
    for order, signs in product(([0, 1], [1, 0]), product((1, -1), repeat=2)):
        turned = shapely.set_coordinates(copy(polygon), shapely.get_coordinates(polygon)[:, order] * signs)
        with suppress(shapely.errors.GEOSException):
            triangles = shapely.constrained_delaunay_triangles(turned)
            if abs(triangles.area - turned.area) <= 1e-6 * turned.area:
                found: NDArray[np.float64] = shapely.get_coordinates(triangles) * signs
                return found[:, order]
    raise ValueError(f"points could not be cut into triangles: {reprlib.repr(polygon.wkt)}")


def _sides(triangle: Ring) -> list[Side]:
    return [frozenset((triangle[index - 1], triangle[index])) for index in range(3)]


def _lines_of(flat: list[Ring]) -> dict[Side, dict[Point, int]]:
    """Flat triangles that share sides lie along one line. For each side, that line's points, numbered in order."""
    beside = defaultdict(list)
    for triangle in flat:
        for side in _sides(triangle):
            beside[side].append(triangle)
    lines: dict[Side, dict[Point, int]] = {}
    while beside:
        sides = [next(iter(beside))]
        for side in sides:
            sides += (other for triangle in beside.pop(side, ()) for other in _sides(triangle))
        points = frozenset.union(*sides)
        xs, ys = zip(*points, strict=True)
        axis = max(ys) - min(ys) > max(xs) - min(xs)
        ordered = sorted(points, key=lambda point: (point[axis], point))
        places = {point: place for place, point in enumerate(ordered)}
        lines.update((side, places) for side in sides)
    return lines


def _split(triangle: Ring, lines: dict[Side, dict[Point, int]]) -> Iterator[Ring]:
    """Fans out from the far corner to the points that lie along a side."""
    for index, side in enumerate(_sides(triangle)):
        start, end, far = triangle[index - 1], triangle[index], triangle[index - 2]
        places = lines.get(side)
        if places and far not in places and abs(places[start] - places[end]) > 1:
            step = 1 if places[start] < places[end] else -1
            for edge in pairwise([*list(places)[places[start] : places[end] : step], end]):
                yield from _split([*edge, far], lines)
            return
    yield triangle

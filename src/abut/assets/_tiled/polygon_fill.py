"""The area that the editor fills for a polygon, which may touch or cross itself."""

from __future__ import annotations

import math
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from abut import Capsule, Polygon
from abut._base.libraries import require
from abut.assets._limits import Budget
from abut.assets._node import Node
from abut.assets._transforms import Point

if TYPE_CHECKING:
    import shapely

# A ring whose mean width is less than this, in pixels, is what rounding left of two edges on one line.
_SLIVER_WIDTH = 1e-7
# Corners are snapped to a grid this many bits finer than the largest coordinate.
_GRID_BITS = 40
# A step of less than 1, in a direction that no drawn edge has.
_ASIDE = (math.e / 10, math.pi / 10)
# Crossings are counted for so few edges at a time that no more than this many pairs are held.
_PAIRS_AT_ONCE = 2**16


def filled_shapes(points: list[Point], budget: Budget, place: Node) -> list[Polygon] | list[Capsule]:
    """One polygon for each piece of the area, or the edges as segments if there is no area."""
    try:
        return [Polygon(points)]
    except ValueError:
        edges = [edge for edge in pairwise(points + points[:1]) if edge[0] != edge[1]]
    pieces = _even_odd_pieces(edges, budget, place) if len(edges) > 2 else []
    if pieces:
        return pieces
    distinct = {frozenset(edge): edge for edge in edges or zip(points[:1], points[:1], strict=True)}
    return [Capsule(start, end, 0) for start, end in distinct.values()]


def _even_odd_pieces(edges: list[tuple[Point, Point]], budget: Budget, place: Node) -> list[Polygon]:
    """The edges cut the plane into faces. A face is filled if a ray from inside it crosses an odd number of edges.

    Snap rounding finds the faces, so that edges which lie on one line but for rounding become one edge.
    """
    require("shapely")
    import shapely

    lines = np.asarray(shapely.linestrings(edges))
    tree, step = shapely.STRtree(lines), max(1, _PAIRS_AT_ONCE // len(lines))
    for start in range(0, len(lines), step):
        some, others = tree.query(lines[start : start + step], "intersects")
        budget.spend(int(np.count_nonzero(others > start + some + 1)), "polygon crossings", place)
    grid = math.ldexp(1, math.frexp(max(1.0, np.abs(edges).max()))[1] - _GRID_BITS)
    try:
        faces = shapely.get_parts(shapely.polygonize([shapely.union_all(lines, grid_size=grid)]))
        outline = shapely.Polygon([start for start, _ in edges])
        shapely.prepare(outline)
        # The middle of a face may lie on an edge that goes in and comes back, so the ray starts a little aside.
        middles = shapely.point_on_surface(faces)
        room = shapely.distance(middles, shapely.boundary(faces))
        odd = shapely.contains_xy(outline, shapely.get_coordinates(middles) + np.outer(room, _ASIDE))
        area = shapely.union_all(faces[odd], grid_size=grid)
    except shapely.errors.GEOSException as error:
        raise place.error(f"the polygon's area cannot be worked out: {error}") from None
    return [
        Polygon(_points(piece.exterior), [_points(hole) for hole in piece.interiors if _has_width(hole)])
        for piece in shapely.get_parts(shapely.normalize(area))
        if _has_width(piece.exterior)
    ]


def _has_width(ring: shapely.LinearRing) -> bool:
    import shapely

    return bool(2 * shapely.Polygon(ring).area > _SLIVER_WIDTH * ring.length)


def _points(ring: shapely.LinearRing) -> list[Point]:
    return [(x, y) for x, y in ring.coords[:-1]]

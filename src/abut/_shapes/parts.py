"""Cutting a concave polygon into convex parts, and bridging the seams between them."""

from __future__ import annotations

import reprlib
from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from itertools import pairwise, product
from typing import NamedTuple, TypeAlias

import numpy as np
import shapely
from numpy.typing import NDArray

from abut._shapes.rings import Point, Ring, as_convex, tidied, turn_at

Edge: TypeAlias = tuple[Point, Point]

# A descent may test one part against many nodes, each time walking all its corners.
MAX_CORNERS = 24


class Parts(NamedTuple):
    convex: list[Ring]
    bridges: list[Ring]


class _Mesh:
    """Faces as linked directed edges. A seam is an edge whose reverse is there too."""

    def __init__(self, triangles: list[Ring]) -> None:
        self.after: dict[Edge, Point] = {}
        self.before: dict[Edge, Point] = {}
        for triangle in triangles:
            for index in range(3):
                edge = triangle[index - 1], triangle[index]
                self.after[edge] = self.before[edge] = triangle[index - 2]

    def seams(self) -> list[Edge]:
        """Longest first, and otherwise in an order that does not depend on the triangulator's."""
        seams = [(start, end) for start, end in self.after if start < end and (end, start) in self.after]
        return sorted(seams, key=lambda seam: (-_squared_length(*seam), seam))

    def dissolve(self, start: Point, end: Point) -> None:
        """Joins the faces on the two sides of a seam, if they make a convex one (Hertel and Mehlhorn)."""
        joints = [
            (self.before[start, end], start, self.after[end, start]),
            (self.before[end, start], end, self.after[start, end]),
        ]
        if any(turn_at(*joint) < 0 or joint[0] == joint[2] for joint in joints):
            return
        for before, corner, after in joints:
            self.after[before, corner] = after
            self.before[corner, after] = before
        for edge in (start, end), (end, start):
            del self.after[edge], self.before[edge]

    def faces(self) -> Iterator[tuple[Ring, Ring]]:
        """Each face with all its vertices, and with its true corners alone."""
        unseen = set(self.after)
        for edge in sorted(unseen):
            face = []
            while edge in unseen:
                unseen.remove(edge)
                face.append(edge[0])
                edge = edge[1], self.after[edge]
            if len(corners := tidied(face)) > 2:
                yield face, corners


def _pared(face: Ring, corners: Ring) -> Iterator[tuple[Ring, Ring]]:
    """A convex face as faces of few corners: caps are cut from its rim, round after round."""
    while len(corners) > MAX_CORNERS:
        places = {point: index for index, point in enumerate(face)}
        caps = len(corners) // 8
        kept = [corners[cap * len(corners) // caps] for cap in range(caps)]
        for start, end in pairwise([places[point] for point in [*kept, kept[0]]]):
            rim = face[start : end + 1] if start < end else face[start:] + face[: end + 1]
            yield rim, tidied(rim)
        face, corners = kept, tidied(kept)
    yield face, corners


def split(shell: Ring, holes: list[Ring]) -> Parts:
    polygon = shapely.Polygon(shell, holes)
    if not polygon.is_valid:
        reason = shapely.is_valid_reason(polygon)
        rule = "holes must lie apart within points, and neither may" if holes else "points must not"
        raise ValueError(f"{rule} be self-crossing ({reason}): {reprlib.repr(shell)}")
    mesh = _Mesh(_triangles(polygon))
    for seam in mesh.seams():
        mesh.dissolve(*seam)
    convex = []
    flanks: dict[Edge, Ring] = {}
    for face, corners in (part for whole in mesh.faces() for part in _pared(*whole)):
        convex.append(corners)
        flanks.update(_flanks(face, corners))
    seams = [(start, end) for start, end in flanks if start < end and (end, start) in flanks]
    return Parts(convex, [bridge for seam in seams if (bridge := _bridge(*seam, flanks))])


def _flanks(face: Ring, corners: Ring) -> Iterator[tuple[Edge, Ring]]:
    """For each edge of a face, the corners round the side that it is part of, in order from that side's end."""
    first = face.index(corners[0])
    side = -1
    for edge in pairwise([*face[first:], *face[: first + 1]]):
        if edge[0] == corners[(side + 1) % len(corners)]:
            side += 1
        yield edge, [corners[(side + step) % len(corners)] for step in (1, 2, -1, 0)]


def _bridge(start: Point, end: Point, flanks: dict[Edge, Ring]) -> Ring | None:
    """The parts of both faces that flank a seam, cut square at its ends so that together they are convex."""
    ring = [start, *flanks[end, start], end, *flanks[start, end]]
    ring = tidied(_cut(_cut(ring, start, end), end, start))
    return as_convex(ring) if len(ring) > 2 else None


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


def _triangles(polygon: shapely.Polygon) -> list[Ring]:
    triangles = []
    for first, second, third, _ in _triangulate(polygon).reshape(-1, 4, 2).tolist():
        triangle = [(first[0], first[1]), (second[0], second[1]), (third[0], third[1])]
        if turn := turn_at(*triangle):
            triangles.append(triangle if turn > 0 else triangle[::-1])
    return triangles


def _squared_length(start: Point, end: Point) -> float:
    return (end[0] - start[0]) * (end[0] - start[0]) + (end[1] - start[1]) * (end[1] - start[1])


def _cut(ring: Ring, start: Point, end: Point) -> Ring:
    """The part of a ring that is not behind `start`, looking toward `end`."""
    nearly = 1e-9 * _squared_length(start, end)
    places = [(x - start[0]) * (end[0] - start[0]) + (y - start[1]) * (end[1] - start[1]) for x, y in ring]
    kept = []
    for index, (point, place) in enumerate(zip(ring, places, strict=True)):
        last, last_place = ring[index - 1], places[index - 1]
        if min(place, last_place) < -nearly and max(place, last_place) > nearly:
            share = last_place / (last_place - place)
            kept.append((last[0] + (point[0] - last[0]) * share, last[1] + (point[1] - last[1]) * share))
        if place >= -nearly:
            kept.append(point)
    return kept

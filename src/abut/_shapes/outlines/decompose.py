"""Cutting a concave polygon into convex parts, and bridging the seams between them."""

from __future__ import annotations

import reprlib
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple, TypeAlias

import shapely

from abut._shapes.outlines.rings import Point, Ring, turn_at, turns, without_collinear
from abut._shapes.outlines.triangulate import triangles_of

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
            if len(corners := without_collinear(face)) > 2:
                yield face, corners


def _split_large(face: Ring, corners: Ring) -> Iterator[tuple[Ring, Ring]]:
    """A convex face as faces of few corners: caps are cut from its rim, round after round."""
    while len(corners) > MAX_CORNERS:
        places = {point: index for index, point in enumerate(face)}
        caps = len(corners) // 8
        kept = [corners[cap * len(corners) // caps] for cap in range(caps)]
        for start, end in pairwise([places[point] for point in [*kept, kept[0]]]):
            rim = face[start : end + 1] if start < end else face[start:] + face[: end + 1]
            yield rim, without_collinear(rim)
        face, corners = kept, without_collinear(kept)
    yield face, corners


def split(shell: Ring, holes: list[Ring]) -> Parts:
    polygon = shapely.Polygon(shell, holes)
    if not polygon.is_valid:
        reason = shapely.is_valid_reason(polygon)
        rule = "holes must lie within points, share no side, and not" if holes else "points must not"
        raise ValueError(f"{rule} be self-crossing ({reason}): {reprlib.repr(shell)}")
    mesh = _Mesh(triangles_of(polygon))
    for seam in mesh.seams():
        mesh.dissolve(*seam)
    convex = []
    adjacent: dict[Edge, Ring] = {}
    for face, corners in (part for whole in mesh.faces() for part in _split_large(*whole)):
        convex.append(corners)
        adjacent.update(_adjacent_rings(face, corners))
    seams = [(start, end) for start, end in adjacent if start < end and (end, start) in adjacent]
    return Parts(convex, [bridge for seam in seams if (bridge := _bridge(*seam, adjacent))])


def _adjacent_rings(face: Ring, corners: Ring) -> Iterator[tuple[Edge, Ring]]:
    """For each edge of a face, its corners in order from the end of the side that the edge is part of."""
    first = face.index(corners[0])
    side = -1
    for edge in pairwise([*face[first:], *face[: first + 1]]):
        if edge[0] == corners[(side + 1) % len(corners)]:
            side += 1
        yield edge, corners[side + 1 :] + corners[: side + 1]


def _bridge(start: Point, end: Point, adjacent: dict[Edge, Ring]) -> Ring | None:
    """The parts of both faces that flank a seam, cut square at its ends so that together they are convex."""
    ring = [start, *adjacent[end, start], end, *adjacent[start, end]]
    ring = without_collinear(_cut(_cut(ring, start, end), end, start))
    # Rounding leaves slight dents along the cuts. Each removal changes its neighbours' turns.
    while len(ring) > 2 and (least := min(bends := turns(ring))) <= 0:
        del ring[bends.index(least) - 1]
    return ring if len(ring) > 2 else None


def _squared_length(start: Point, end: Point) -> float:
    return (end[0] - start[0]) * (end[0] - start[0]) + (end[1] - start[1]) * (end[1] - start[1])


def _cut(ring: Ring, start: Point, end: Point) -> Ring:
    """The part of a ring that is not behind `start`, looking toward `end`."""
    places = [(x - start[0]) * (end[0] - start[0]) + (y - start[1]) * (end[1] - start[1]) for x, y in ring]
    kept = []
    for index, (point, place) in enumerate(zip(ring, places, strict=True)):
        last, last_place = ring[index - 1], places[index - 1]
        if min(place, last_place) < 0 < max(place, last_place):
            share = last_place / (last_place - place)
            kept.append((last[0] + (point[0] - last[0]) * share, last[1] + (point[1] - last[1]) * share))
        if place >= 0:
            kept.append(point)
    return kept

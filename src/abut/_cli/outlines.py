"""The rings that bound a collider, for drawing."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray

from abut import Box, Capsule, Circle, Collider, Mask, Polygon

Points = NDArray[np.float64]
# An outer ring, then its holes.
Part = list[Points]


def to_world(collider: Collider, points: Points) -> Points:
    start, right, down = (np.array(collider.to_world(point)) for point in ((0, 0), (1, 0), (0, 1)))
    posed: Points = start + points @ np.array([right - start, down - start])
    return posed


class Outlines:
    """Works out each shape's rings once, however many colliders share it."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[object, list[Part]]] = {}

    def of(self, collider: Collider) -> list[Part]:
        shape = collider.shape
        if id(shape) not in self._known:
            self._known[id(shape)] = (shape, _parts(shape))
        return [[to_world(collider, ring) for ring in part] for part in self._known[id(shape)][1]]


def _parts(shape: object) -> list[Part]:
    if isinstance(shape, Mask):
        return [part for polygon in shape.polygons(0) for part in _parts(polygon)]
    if isinstance(shape, Polygon):
        return [[np.array(ring, float) for ring in (shape.points, *shape.holes)]]
    if isinstance(shape, Box):
        return [[np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float) * (shape.width, shape.height)]]
    if isinstance(shape, Circle):
        return _parts(Capsule((0, 0), (0, 0), shape.radius))
    assert isinstance(shape, Capsule)
    heading = math.atan2(shape.end[1] - shape.start[1], shape.end[0] - shape.start[0])
    angles = heading + np.linspace(-math.pi / 2, math.pi / 2, 49)
    cap = shape.radius * np.column_stack([np.cos(angles), np.sin(angles)])
    return [[np.concatenate([shape.end + cap, shape.start - cap])]]

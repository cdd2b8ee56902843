"""The shapes of rectangles, ellipses, capsules, points, polygons and polylines."""

from __future__ import annotations

import math
from itertools import pairwise

from abut import Box, Capsule, Circle, Polygon
from abut.assets._limits import Budget
from abut.assets._tiled.objects import MapObject
from abut.assets._tiled.polygon_fill import filled_shapes
from abut.assets._transforms import IDENTITY, Linear, Point, Shape, turn

# How far, in the map's pixels, a polygon may fall inside the curve that it stands for.
_CURVE_ERROR = 0.09

# A shape, and where its own (0, 0) lies.
AnchoredShape = tuple[Shape, Point]


def is_point(item: MapObject) -> bool:
    """Before Tiled had points, people marked spots with objects of no size."""
    return item.form == "point" or (item.form in ("rectangle", "ellipse", "capsule") and not any(item.size))


def object_shapes(
    item: MapObject, projection: Linear, rotation: float, scale: Point, budget: Budget
) -> list[AnchoredShape]:
    """The object's shapes around its position, projected and then turned.

    `scale` is what their collider will have. It is not applied, but decides how round shapes are made.
    """
    if item.form == "text":
        return []
    if is_point(item):
        return [(Circle(0), (0, 0))]
    linear = turn(rotation).after(projection)
    width, height = item.size
    budget.spend(len(item.points), "polygon vertices", item.node)
    if item.form == "polyline":
        return _segments(item.points, linear)
    if item.form == "polygon":
        return [(shape, (0, 0)) for shape in filled_shapes([linear(x, y) for x, y in item.points], budget, item.node)]
    if item.form == "rectangle" and linear == IDENTITY:
        return [(Box(abs(width), abs(height)), (min(width, 0), min(height, 0)))]
    if not width or not height:
        return _segments(((0, 0), (width, height)), linear)
    if item.form == "rectangle":
        return [(Polygon([linear(x, y) for x, y in ((0, 0), (width, 0), (width, height), (0, height))]), (0, 0))]

    # An ellipse or capsule is four quarter arcs, whose centres are `reach` from the middle.
    center = linear(width / 2, height / 2)
    radius_x, radius_y = abs(width) / 2, abs(height) / 2
    if item.form == "capsule":
        radius_x = radius_y = min(radius_x, radius_y)
    reach_x, reach_y = abs(width) / 2 - radius_x, abs(height) / 2 - radius_y
    if radius_x == radius_y and projection == IDENTITY and abs(scale[0]) == abs(scale[1]):
        if not reach_x and not reach_y:
            return [(Circle(radius_x), center)]
        return [(Capsule(linear(-reach_x, -reach_y), linear(reach_x, reach_y), radius_x), center)]

    # A chord over the angle t falls r t^2 / 8 or less inside its arc.
    stretch = max(map(abs, scale)) * _largest_stretch(projection)
    steps = max(4, math.ceil(math.pi / 2 * math.sqrt(max(radius_x, radius_y) * stretch / (8 * _CURVE_ERROR))))
    budget.spend(4 * steps, "polygon vertices", item.node)
    arc = [(reach_x + radius_x * x, reach_y + radius_y * y) for x, y in _quarter_circle(steps)]
    half = arc + [(-x, y) for x, y in reversed(arc)]
    outline = dict.fromkeys(half + [(-x, -y) for x, y in half])
    return [(Polygon([linear(x, y) for x, y in outline]), center)]


def _segments(points: tuple[Point, ...], linear: Linear) -> list[AnchoredShape]:
    ends = [linear(x, y) for x, y in points]
    return [(Capsule(start, end, 0), (0, 0)) for start, end in pairwise(ends if len(ends) > 1 else ends * 2)]


def _quarter_circle(steps: int) -> list[Point]:
    return [turn(90 * step / steps).x_axis for step in range(steps + 1)]


def _largest_stretch(linear: Linear) -> float:
    """An upper bound: the root of the sum of the squared entries."""
    return 1.0 if linear == IDENTITY else math.sqrt(sum(entry * entry for axis in linear for entry in axis))

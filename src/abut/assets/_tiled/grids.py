"""Where each orientation puts its cells and objects, in the editor's pixels."""

from __future__ import annotations

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from abut import Box, Polygon
from abut.assets._node import Node
from abut.assets._transforms import IDENTITY, Linear, Point

Indices = NDArray[np.int64]
Coordinates = NDArray[np.floating[Any]]


class Grid:
    """An orthogonal grid, and the base of the others. A cell's outline and `tile_corner` are from its anchor."""

    is_hexagonal = False
    object_alignment = "bottomleft"

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        # Objects are stored on a flat plane, which the editor projects and then shifts to the right.
        self.projection = IDENTITY
        self.shift = 0
        # Where the bottom left corner of a tile's picture goes.
        self.tile_corner: Point = (0, height)

    @cached_property
    def cell(self) -> Box | Polygon:
        outline = self._outline()
        return Box(self.width, self.height) if outline is None else Polygon(outline)

    def project(self, x: float, y: float) -> Point:
        x, y = self.projection(x, y)
        return x + self.shift, y

    def anchors(self, columns: Indices, rows: Indices) -> tuple[Coordinates, Coordinates]:
        return columns * float(self.width), rows * float(self.height)

    def _outline(self) -> list[Point] | None:
        return None


class ObliqueGrid(Grid):
    def __init__(self, width: int, height: int, skew_x: float, skew_y: float) -> None:
        super().__init__(width, height)
        self._skew_x, self._skew_y = skew_x, skew_y
        self.projection = Linear((1, skew_y / width), (skew_x / height, 1))
        self.tile_corner = (skew_x, height)

    def anchors(self, columns: Indices, rows: Indices) -> tuple[Coordinates, Coordinates]:
        x, y = super().anchors(columns, rows)
        return x + rows * self._skew_x, y + columns * self._skew_y

    def _outline(self) -> list[Point]:
        far_corner = (self.width + self._skew_x, self.height + self._skew_y)
        return [(0, 0), (self.width, self._skew_y), far_corner, self.tile_corner]


class IsometricGrid(Grid):
    """A cell is a square of side `height` on the objects' plane. The map's leftmost corner is at x = 0."""

    object_alignment = "bottom"

    def __init__(self, width: int, height: int, row_count: int) -> None:
        super().__init__(width, height)
        self.projection = Linear((width / height / 2, 0.5), (-width / height / 2, 0.5))
        self.shift = row_count * width // 2

    def anchors(self, columns: Indices, rows: Indices) -> tuple[Coordinates, Coordinates]:
        return (columns - rows - 1) * (self.width / 2) + self.shift, (columns + rows) * (self.height / 2)

    def _outline(self) -> list[Point]:
        width, height = self.width, self.height
        return [(width / 2, 0), (width, height / 2), (width / 2, height), (0, height / 2)]


class StaggeredGrid(Grid):
    """Hexagons, or diamonds if `side` is 0. The editor rounds the slanted edges down to whole pixels."""

    def __init__(self, width: int, height: int, node: Node, is_hexagonal: bool) -> None:
        super().__init__(width, height)
        self.is_hexagonal = is_hexagonal
        self._along_x = node.choice("staggeraxis", ("x", "y"), "y") == "x"
        self._shifted_parity = node.choice("staggerindex", ("odd", "even"), "odd") == "odd"
        side = node.integer("hexsidelength", 0) if is_hexagonal else 0
        if side > (width if self._along_x else height):
            raise node.wrong("hexsidelength", "no longer than a tile")
        self._side_x, self._side_y = (side, 0) if self._along_x else (0, side)
        self._slant_x, self._slant_y = (width - self._side_x) // 2, (height - self._side_y) // 2
        self.tile_corner = (0, 2 * self._slant_y + self._side_y)

    def anchors(self, columns: Indices, rows: Indices) -> tuple[Coordinates, Coordinates]:
        step_x, step_y = float(self._slant_x + self._side_x), float(self._slant_y + self._side_y)
        if self._along_x:
            return columns * step_x, (2 * rows + (columns % 2 == self._shifted_parity)) * step_y
        return (2 * columns + (rows % 2 == self._shifted_parity)) * step_x, rows * step_y

    def _outline(self) -> list[Point]:
        x1, y1 = self._slant_x, self._slant_y
        x2, y2 = x1 + self._side_x, y1 + self._side_y
        corners: list[Point] = [(x1, 0), (x2, 0), (x1 + x2, y1), (x1 + x2, y2), (x2, y1 + y2), (x1, y1 + y2)]
        return list(dict.fromkeys([*corners, (0, y2), (0, y1)]))


def read_grid(node: Node) -> Grid:
    orientation = node.choice("orientation", ("orthogonal", "isometric", "oblique", "staggered", "hexagonal"))
    width, height = node.integer("tilewidth", minimum=1), node.integer("tileheight", minimum=1)
    if orientation == "orthogonal":
        return Grid(width, height)
    if orientation == "isometric":
        return IsometricGrid(width, height, node.integer("height"))
    if orientation == "oblique":
        return ObliqueGrid(width, height, node.number("skewx", 0), node.number("skewy", 0))
    return StaggeredGrid(width, height, node, orientation == "hexagonal")

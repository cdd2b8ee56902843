"""What of a tile is solid. Every cell and object of one tile gets the same shapes."""

from __future__ import annotations

from typing import NamedTuple

from abut import Box, Mask
from abut.assets._picture import TILE_THRESHOLD
from abut.assets._tiled.object_shapes import is_point, object_shapes
from abut.assets._tiled.objects import Library, MapObject
from abut.assets._tiled.tilesets import Tile
from abut.assets._transforms import IDENTITY, Point, Shape


class Solid(NamedTuple):
    """A shape whose (0, 0) is at `anchor` in the tile's picture, and the collision object that it is from."""

    shape: Shape
    anchor: Point = (0, 0)
    source: MapObject | None = None

    @property
    def blocks(self) -> bool:
        return self.source is None or not is_point(self.source)


class TileSolids:
    def __init__(self, library: Library, mode: str) -> None:
        self._library, self._mode = library, mode
        self._objects: dict[Tile, list[MapObject]] = {}
        self._solids: dict[tuple[Tile, Point], list[Solid]] = {}

    def fills_cell(self, tile: Tile) -> bool:
        return self._mode == "cell" or (self._mode == "auto" and not self._collision_objects(tile))

    def drawn(self, tile: Tile) -> Tile:
        """The tile whose picture the solids are measured in."""
        return tile.shown if self._mode == "pixels" else tile

    def of(self, tile: Tile, scale: Point) -> list[Solid]:
        """Curves alone depend on the scale: a stretched circle becomes a polygon, fine enough for that size."""
        has_curves = self._mode in ("auto", "shapes") and any(
            item.form in ("ellipse", "capsule") for item in self._collision_objects(tile)
        )
        key = (tile, (abs(scale[0]), abs(scale[1])) if has_curves else (1.0, 1.0))
        if key not in self._solids:
            self._solids[key] = self._make(*key)
        return self._solids[key]

    def _make(self, tile: Tile, scale: Point) -> list[Solid]:
        if self.fills_cell(tile):
            return [Solid(Box(*tile.size))]
        if self._mode == "pixels":
            self._library.budget.spend(tile.size[0] * tile.size[1], "mask pixels", tile.node)
            return [Solid(Mask(tile.picture.solid(tile.region, TILE_THRESHOLD, tile.node)))]
        solids = []
        grid = tile.tileset.isometric_grid
        for item in self._collision_objects(tile):
            x, y = item.position
            if grid:
                x, y = grid.project(x, y)
                y += tile.size[1] - grid.height
            with item.node.blamed():
                shapes = object_shapes(
                    item, grid.projection if grid else IDENTITY, item.rotation, scale, self._library.budget
                )
            solids += [Solid(shape, (x + dx, y + dy), item) for shape, (dx, dy) in shapes]
        return solids

    def _collision_objects(self, tile: Tile) -> list[MapObject]:
        if tile not in self._objects:
            nodes = tile.node.child("objectgroup").children("objects", "object", "id")
            items = (self._library.read_object(node, None) for node in nodes)
            self._objects[tile] = [item for item in items if item.form != "text"]
        return self._objects[tile]

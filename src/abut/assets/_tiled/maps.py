"""A map as flat layers, and where its tiles are drawn."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from abut.assets._limits import check_nesting
from abut.assets._node import Node
from abut.assets._tiled.cells import Cells, read_cells
from abut.assets._tiled.documents import open_document
from abut.assets._tiled.grids import Coordinates, read_grid
from abut.assets._tiled.objects import Library, MapObject
from abut.assets._tiled.properties import NO_PROPERTIES, Properties, inherit, read_properties
from abut.assets._tiled.tilesets import ALIGNMENTS, Tile, TileUse
from abut.assets._transforms import Point, Pose


class Layer(NamedTuple):
    """`names` runs from the outermost group to the layer's own. The rest has the groups' share in it."""

    node: Node
    kind: str
    names: tuple[str, ...]
    offset: Point
    properties: Properties
    visible: bool


class PlacedTiles(NamedTuple):
    """Cell k holds `uses[kinds[k]]`, and its anchor is at `x[k]`, `y[k]`."""

    cells: Cells
    x: Coordinates
    y: Coordinates
    kinds: NDArray[np.intp]
    uses: list[TileUse]


class TiledMap:
    def __init__(self, path: Path, images: Mapping[str, object] | None = None) -> None:
        self.node = open_document(path, "map")
        self.grid = read_grid(self.node)
        self.library = Library(path.parent, images or {})
        self.budget = self.library.budget
        self.gids = self.library.gid_table(list(self.node.children("tilesets", "tileset")))
        self.layers = list(self._flatten(Layer(self.node, "group", (), (0, 0), NO_PROPERTIES, True)))
        if not self.layers:
            # Nothing can come of such a map, so a tileset that it lacks is all there is to tell.
            self.gids.require_all()
        self._check_tileset_names(set(images or ()))

    def _check_tileset_names(self, names: set[str]) -> None:
        """A name that the map does not list may be that of a template's tileset, or of one that cannot be read."""
        known = self.library.pictures.tileset_names
        if not names.issubset(known):
            for layer in self.layers:
                list(self.objects(layer))
        if unknown := names.difference(known):
            self.gids.require_all()
            raise ValueError(f"images names {min(unknown)!r}, but the tilesets of {self.node.file} are {known}")

    def placed_tiles(self, layer: Layer) -> PlacedTiles:
        cells = read_cells(layer.node, self.node.flag("infinite"), self.budget)
        x, y = self.grid.anchors(cells.columns, cells.rows)
        gids, firsts, kinds = np.unique(cells.gids, return_index=True, return_inverse=True)
        places = zip(gids.tolist(), cells.columns[firsts].tolist(), cells.rows[firsts].tolist(), strict=True)
        uses = [self.gids.find(gid, layer.node.inside({}, f"cell ({column}, {row})")) for gid, column, row in places]
        return PlacedTiles(cells, x + layer.offset[0], y + layer.offset[1], kinds, uses)

    def objects(self, layer: Layer) -> Iterator[tuple[MapObject, Pose]]:
        """Each object with its position and rotation in the map."""
        for node in layer.node.children("objects", "object", "id"):
            item = self.library.read_object(node, self.gids)
            x, y = self.grid.project(*item.position)
            yield item, Pose(x + layer.offset[0], y + layer.offset[1], item.rotation)

    def pose_in_cell(self, use: TileUse, drawn: Tile) -> Pose:
        """The pose of a tile's picture from its cell's anchor. One larger than the cell grows up and right."""
        grid = self.grid
        size = (grid.width, grid.height) if use.tile.tileset.fits_grid else use.tile.size
        return use.pose(drawn, size, grid).within(Pose(grid.tile_corner[0], grid.tile_corner[1] - size[1]))

    def pose_as_object(self, use: TileUse, drawn: Tile, item: MapObject, pose: Pose) -> Pose:
        """The pose in the map of a tile object's picture."""
        width, height = item.size[0] or use.tile.size[0], item.size[1] or use.tile.size[1]
        share_x, share_y = ALIGNMENTS.get(use.tile.tileset.alignment) or ALIGNMENTS[self.grid.object_alignment]
        return use.pose(drawn, (width, height), self.grid).within(pose.at(-share_x * width, -share_y * height))

    def _flatten(self, group: Layer) -> Iterator[Layer]:
        check_nesting(len(group.names), "groups", self.node)
        for node in group.node.children("layers", "layer"):
            layer = Layer(
                node,
                node.choice("type", ("tilelayer", "objectgroup", "imagelayer", "group")),
                (*group.names, node.text("name", "")),
                (group.offset[0] + node.number("offsetx", 0), group.offset[1] + node.number("offsety", 0)),
                inherit(group.properties, read_properties(node, self.library.map_folder), self.budget, node),
                group.visible and node.flag("visible", True),
            )
            yield layer
            if layer.kind == "group":
                yield from self._flatten(layer)

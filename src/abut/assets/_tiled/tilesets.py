"""Tilesets, their tiles, and how a tile's picture is flipped and fitted."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from abut import AssetError
from abut._shapes.images.pixel_checks import Color, Region
from abut.assets._limits import Budget
from abut.assets._node import Node, quoted
from abut.assets._picture import TILE_THRESHOLD, FilePicture, Picture, given_picture
from abut.assets._results import FrozenMapping
from abut.assets._sheet import frame_starts
from abut.assets._tiled.cells import ID_BITS, decode_base64
from abut.assets._tiled.grids import Grid, IsometricGrid
from abut.assets._tiled.properties import class_name, read_properties
from abut.assets._transforms import Point, Pose

_MIRROR_X, _MIRROR_Y, _DIAGONAL, _HEX_120 = 1 << 31, 1 << 30, 1 << 29, 1 << 28

# The point of a tile object that its position names, as a share of its size.
ALIGNMENTS = {
    "topleft": (0, 0), "top": (0.5, 0), "topright": (1, 0),
    "left": (0, 0.5), "center": (0.5, 0.5), "right": (1, 0.5),
    "bottomleft": (0, 1), "bottom": (0.5, 1), "bottomright": (1, 1),
}  # fmt: skip


class Pictures:
    """The images of one map, each opened once however many tiles cut from it."""

    def __init__(self, budget: Budget, given: Mapping[str, object]) -> None:
        self._budget, self._given = budget, given
        self._known: dict[object, Picture] = {}
        self.tileset_names: list[str] = []

    def of_tileset(self, node: Node) -> Picture | None:
        """The caller's image for it, or else its own. A collection of images has none."""
        name, own = str(node.get("name", "")), self.of(node)
        self.tileset_names.append(name)
        if name not in self._given:
            return own
        if own is None:
            raise ValueError(f"images names {name!r}, a tileset that has an image for each tile, and not one for all")
        return given_picture(f"images[{name!r}]", self._given[name], TILE_THRESHOLD, _transparent_color(node))

    def of(self, node: Node) -> Picture | None:
        source = node.text("image", "") or (decode_base64(node, "imagedata") if "imagedata" in node else None)
        if source is None:
            return None
        colorkey = _transparent_color(node)
        return self._known.setdefault((node.file, source, colorkey), FilePicture(node, source, self._budget, colorkey))


class Tileset:
    def __init__(self, node: Node, pictures: Pictures, map_folder: Path) -> None:
        self.node, self.pictures, self.map_folder = node, pictures, map_folder
        self.sheet = pictures.of_tileset(node)
        self.offset = (node.child("tileoffset").number("x", 0), node.child("tileoffset").number("y", 0))
        self.alignment = node.choice("objectalignment", ("unspecified", *ALIGNMENTS), "unspecified")
        self.fits_grid = node.choice("tilerendersize", ("tile", "grid"), "tile") == "grid"
        self.keeps_aspect = node.choice("fillmode", ("stretch", "preserve-aspect-fit"), "stretch") != "stretch"
        self._described = {tile.integer("id"): tile for tile in self._tile_nodes()}
        self._tiles: dict[int, Tile] = {}

    @cached_property
    def tile_size(self) -> tuple[int, int]:
        return self.node.integer("tilewidth", minimum=1), self.node.integer("tileheight", minimum=1)

    @cached_property
    def isometric_grid(self) -> Grid | None:
        """If there is one, the tiles' collision objects are drawn on its plane."""
        grid = self.node.child("grid")
        if grid.choice("orientation", ("orthogonal", "isometric"), "orthogonal") == "orthogonal":
            return None
        return IsometricGrid(grid.integer("width", minimum=1), grid.integer("height", minimum=1), 1)

    def tile(self, index: int) -> Tile | None:
        if index not in self._tiles:
            if index in self._described:
                self._tiles[index] = Tile(self, index, self._described[index])
            elif self.sheet and (index < self.node.integer("tilecount", 0) or self.sheet_region(index)):
                self._tiles[index] = Tile(self, index, self.node.inside({}, f"tile {index}"))
        return self._tiles.get(index)

    def sheet_region(self, index: int) -> Region | None:
        lefts, tops = self._sheet_starts
        if index >= len(lefts) * len(tops):
            return None
        return lefts[index % len(lefts)], tops[index // len(lefts)], *self.tile_size

    @cached_property
    def _sheet_starts(self) -> tuple[range, range]:
        margin, spacing = self.node.integer("margin", 0), self.node.integer("spacing", 0)
        (width, height), (tile_width, tile_height) = _image_size(self.node, self.sheet), self.tile_size
        return frame_starts(width, tile_width, margin, spacing), frame_starts(height, tile_height, margin, spacing)

    def _tile_nodes(self) -> list[Node]:
        node = self.node
        if not isinstance(node.fields.get("tiles", {}), dict):
            return list(node.children("tiles", "tile", "id"))
        # Before Tiled 1.2, JSON kept tiles, their properties and the types of those in three objects keyed by id.
        tiles, properties = node.child("tiles"), node.child("tileproperties").fields
        types = node.child("tilepropertytypes").fields
        return [
            node.inside(
                {
                    **tiles.child(key).fields,
                    "id": key,
                    "properties": properties.get(key),
                    "propertytypes": types.get(key),
                },
                f"tile {quoted(key)}",
            )
            for key in {**tiles.fields, **properties}
        ]


class Tile:
    def __init__(self, tileset: Tileset, index: int, node: Node) -> None:
        self.tileset, self.index, self.node = tileset, index, node
        self.type = class_name(node)
        # Before Tiled 1.1 the group of collision objects had properties too, which the editor now gives to the tile.
        older, own = (read_properties(holder, tileset.map_folder) for holder in (node.child("objectgroup"), node))
        self.properties = FrozenMapping({**older, **own}) if older else own

    @cached_property
    def picture(self) -> Picture:
        picture = self.tileset.sheet or self.tileset.pictures.of(self.node)
        if picture is None:
            raise self.node.error("it has no image")
        return picture

    @cached_property
    def region(self) -> Region:
        """Where the tile lies in its picture."""
        node = self.node
        if self.tileset.sheet:
            region = self.tileset.sheet_region(self.index)
            if region is None:
                raise node.error("it lies outside the tileset's image")
            return region
        size = node.integer("width", 0), node.integer("height", 0)
        width, height = size if all(size) else _image_size(node, self.picture)
        return node.integer("x", 0), node.integer("y", 0), width, height

    @cached_property
    def size(self) -> tuple[int, int]:
        return self.tileset.tile_size if self.tileset.sheet else self.region[2:]

    @cached_property
    def shown(self) -> Tile:
        """The tile whose picture the editor draws for this one: the first frame, if it is animated."""
        for frame in self.node.children("animation", "frame"):
            tile = self.tileset.tile(frame.integer("tileid"))
            if tile is None:
                raise frame.wrong("tileid", "a tile of this tileset")
            return tile
        return self


class TileUse(NamedTuple):
    """A tile with the flip flags of one cell or object."""

    tile: Tile
    flags: int

    def pose(self, drawn: Tile, size: Point, grid: Grid) -> Pose:
        """The pose of `drawn`'s picture, fitted to a rectangle of `size` whose top left corner is (0, 0)."""
        (width, height), tileset = drawn.size, self.tile.tileset
        scale_x, scale_y = size[0] / width, size[1] / height
        if tileset.keeps_aspect:
            scale_x = scale_y = min(scale_x, scale_y)
        center_x, center_y = size[0] / 2 + tileset.offset[0] * scale_x, size[1] / 2 + tileset.offset[1] * scale_y
        mirror_x, mirror_y, angle = bool(self.flags & _MIRROR_X), bool(self.flags & _MIRROR_Y), 0
        if grid.is_hexagonal:
            angle = 60 * bool(self.flags & _DIAGONAL) + 120 * bool(self.flags & _HEX_120)
        elif self.flags & _DIAGONAL:
            # Swapping the axes is a mirror and a quarter turn, and the bottom left corner stays where it was.
            mirror_x, mirror_y, angle = mirror_y, not mirror_x, 90
            center_x, center_y = center_x + (size[1] - size[0]) / 2, center_y + (size[1] - size[0]) / 2
        scale = (-scale_x if mirror_x else scale_x, -scale_y if mirror_y else scale_y)
        return Pose(center_x, center_y, angle, scale).at(-width / 2, -height / 2)


class GidTable:
    """The tilesets of a map or template, by their first global id. An error stands for one that cannot be read."""

    def __init__(self, tilesets: dict[int, Tileset | AssetError]) -> None:
        self._tilesets = tilesets
        self._first_gid_of = {tileset: first for first, tileset in reversed(tilesets.items())}
        self._first_gids = sorted(self._tilesets)

    def find(self, gid: int, place: Node) -> TileUse:
        number = gid & ID_BITS
        position = bisect_right(self._first_gids, number)
        first = self._first_gids[position - 1] if position else None
        tile = None if first is None else self._readable(first).tile(number - first)
        if tile is None:
            raise place.error(f"no tileset has a tile with gid {number}")
        return TileUse(tile, gid & ~ID_BITS)

    def gid_of(self, tile: Tile) -> int | None:
        """`None` for a template's tile from a tileset that the map does not list."""
        first = self._first_gid_of.get(tile.tileset)
        return None if first is None else first + tile.index

    def require_all(self) -> None:
        for first_gid in self._first_gids:
            self._readable(first_gid)

    def _readable(self, first_gid: int) -> Tileset:
        tileset = self._tilesets[first_gid]
        if isinstance(tileset, AssetError):
            raise tileset
        return tileset


def _image_size(node: Node, picture: Picture | None) -> tuple[int, int]:
    """The editor goes by the image. Without it, the stated size is enough to place shapes."""
    try:
        if picture is not None:
            return picture.size
    except AssetError:
        if not node.integer("imagewidth", 0):
            raise
    return node.integer("imagewidth", minimum=1), node.integer("imageheight", minimum=1)


def _transparent_color(node: Node) -> Color | None:
    spelling = node.text("transparentcolor", "")
    if not spelling:
        return None
    if not re.fullmatch(r"#?([0-9a-fA-F]{2}){3,4}", spelling):
        raise node.wrong("transparentcolor", "a colour like #ff00ff")
    red, green, blue = bytes.fromhex(spelling[-6:])
    return red, green, blue

"""The values of an IntGrid layer, and the tiles of any layer, as arrays."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from abut._shapes.images.pixel_checks import Region
from abut.assets._ldtk.project import Bounds, Layer, Project
from abut.assets._limits import Budget
from abut.assets._node import MAX_NUMBER, Node
from abut.assets._picture import Picture
from abut.assets._transforms import Pose

Integers = NDArray[np.int64]
_FLIP_X, _FLIP_Y = 1, 2


class Tiles(NamedTuple):
    """Tile k is at `x[k]`, `y[k]` in its layer, and looks like `looks[kinds[k]]`. They go from back to front."""

    x: Integers
    y: Integers
    kinds: NDArray[np.intp]
    # The x and y in the tileset's image, and the flip bits.
    looks: list[tuple[int, int, int]]


class TilePicture(NamedTuple):
    """A part of a tileset's image, and its pose from the place of its tile."""

    picture: Picture
    region: Region
    pose: Pose

    @property
    def bounds(self) -> Bounds:
        (x, y, _, _), far = self.pose, self.pose.at(*self.region[2:])
        return min(x, far.x), min(y, far.y), max(x, far.x), max(y, far.y)

    def within(self, bounds: Bounds) -> TilePicture:
        """Its pixels that reach into a part of its bounds."""
        starts, sizes = [], []
        for axis in (0, 1):
            low, high = sorted((edge - self.pose[:2][axis]) * self.pose.scale[axis] for edge in bounds[axis::2])
            starts.append(math.floor(low))
            sizes.append(math.ceil(high) - starts[-1])
        region = self.region[0] + starts[0], self.region[1] + starts[1], sizes[0], sizes[1]
        return TilePicture(self.picture, region, self.pose.at(*starts))


def cut_to_layer(
    layer: Layer, x: Integers, y: Integers, kinds: NDArray[np.intp], bounds: list[Bounds]
) -> tuple[Integers, Integers, NDArray[np.intp], list[tuple[int, Bounds]]]:
    """The editor shows nothing past a level's edges, which need not lie on the grid.

    Item k covers `bounds[kinds[k]]` from `x[k]`, `y[k]`. Gives the same three arrays for the items that are left, and
    for each new kind, its old kind and what is left of its bounds.
    """
    left, top, right, bottom = layer.bounds
    table = np.array(bounds, float).reshape(-1, 4)
    (least_x, least_y), (most_x, most_y) = table[:, :2].min(axis=0, initial=0), table[:, 2:].max(axis=0, initial=0)
    near = np.flatnonzero((x < left - least_x) | (y < top - least_y) | (x > right - most_x) | (y > bottom - most_y))
    places = np.column_stack([x[near], y[near]])
    starts = np.maximum(table[kinds[near], :2], (left, top) - places)
    ends = np.minimum(table[kinds[near], 2:], (right, bottom) - places)
    shows = (starts < ends).all(axis=1)
    cuts, cut_kinds = np.unique(np.column_stack([kinds[near], starts, ends])[shows], axis=0, return_inverse=True)
    numbers = {pair: number for number, pair in enumerate(enumerate(bounds))}
    renumbered = [numbers.setdefault((int(kind), tuple(rest)), len(numbers)) for kind, *rest in cuts.tolist()]
    kinds = kinds.copy()
    kinds[near[shows]] = np.array(renumbered, np.intp)[cut_kinds.reshape(-1)]
    x, y, kinds = (np.delete(values, near[~shows]) for values in (x, y, kinds))
    return x, y, kinds, list(numbers)


def grid_values(layer: Layer, budget: Budget) -> tuple[Integers, Integers, Integers]:
    """The columns, rows and values of the cells that are not empty, row by row."""
    node = layer.node
    width, height = node.integer("__cWid"), node.integer("__cHei")
    budget.spend(width * height, "cells", node)
    if "intGridCsv" in node or "intGrid" not in node:
        if not isinstance(node.get("intGridCsv"), list):
            raise node.wrong("intGridCsv", "a list")
        values = _whole_numbers(node.items("intGridCsv"))
        if values is None:
            listed = enumerate(node.items("intGridCsv"), 1)
            checked = (node.inside({"it": value}, f"value {number:,} of intGridCsv") for number, value in listed)
            values = np.array([item.integer("it", minimum=None) for item in checked], np.int64)
        if len(values) != width * height:
            raise node.error(f"it has {len(values):,} cells of data, but {width} x {height} needs {width * height:,}")
    else:
        # Before LDtk 0.8, the cells in use were listed, with values that counted from 0.
        values = np.zeros(width * height, np.int64)
        for cell in node.children("intGrid", "cell", "coordId"):
            if cell.integer("coordId") < len(values):
                values[cell.integer("coordId")] = cell.integer("v", minimum=-1) + 1
    used = values > 0
    budget.spend(int(np.count_nonzero(used)), "tiles", node)
    rows, columns = np.divmod(np.flatnonzero(used).astype(np.int64), max(width, 1))
    return columns, rows, values[used]


def read_tiles(layer: Layer, budget: Budget) -> Tiles:
    node, key = layer.node, "gridTiles" if layer.kind == "Tiles" else "autoLayerTiles"
    budget.spend(len(node.items(key)), "tiles", node)
    try:
        columns = [[tile[name] for tile in node.items(key)] for name in ("px", "src", "f")]
        is_paired = set(map(len, chain(*columns[:2]))) <= {2}
        numbers = _whole_numbers([*chain(*columns[0]), *chain(*columns[1]), *columns[2]]) if is_paired else None
    except (KeyError, TypeError):
        numbers = None
    if numbers is None:
        table = np.array([_checked_tile(tile) for tile in node.children(key, "tile", "")], np.int64).T
    else:
        places, sources, flips = np.split(numbers, [2 * len(columns[0]), 4 * len(columns[0])])
        table = np.array([places[::2], places[1::2], sources[::2], sources[1::2], flips])
    x, y, source_x, source_y, flips = table
    flips = flips & (_FLIP_X | _FLIP_Y)
    _, firsts, kinds = np.unique(pair_keys(source_x, source_y) << 2 | flips, return_index=True, return_inverse=True)
    return Tiles(x, y, kinds, list(zip(*(each[firsts].tolist() for each in (source_x, source_y, flips)), strict=True)))


def pair_keys(x: Integers, y: Integers) -> Integers:
    """One number for each pair. Both are within ±2^30, so two more bits can be shifted in without a clash."""
    return x * 2**31 + y


def drawn_tiles(
    project: Project, layer: Layer, tiles: Tiles
) -> tuple[Integers, Integers, NDArray[np.intp], list[TilePicture]]:
    """The x, y and kind of each tile that shows, and the picture of each kind."""
    pictures = list(_tile_pictures(project, layer, tiles))
    x, y, kinds, cuts = cut_to_layer(layer, tiles.x, tiles.y, tiles.kinds, [picture.bounds for picture in pictures])
    return x, y, kinds, [pictures[kind].within(bounds) for kind, bounds in cuts]


def _tile_pictures(project: Project, layer: Layer, tiles: Tiles) -> Iterator[TilePicture]:
    """One for each look. A tile of another size than the grid is set by the layer's pivot, and flips in its cell."""
    if not tiles.looks:
        return
    users = [(layer.node, "__tilesetDefUid"), (layer.node, "overrideTilesetUid")]
    users += [(layer.definition, "tilesetDefUid"), (layer.definition, "autoTilesetDefUid")]
    uid = next((user.integer(key) for user, key in users if key in user), -1)
    if (tileset := project.defined("tilesets").get(uid)) is None:
        raise layer.node.error("it has tiles, but no tileset")
    picture, side, grid = project.picture(tileset), tileset.integer("tileGridSize", minimum=1), layer.grid_size
    # The rules of an auto layer have already put the pivot into each tile's place.
    pivot = [layer.definition.number(f"tilePivot{axis}", 0) * (layer.kind == "Tiles") for axis in "XY"]
    left, top = (share * (grid - side) for share in pivot)
    for x, y, flips in tiles.looks:
        if not (0 <= x < picture.size[0] and 0 <= y < picture.size[1]):
            raise layer.node.error(f"a tile is from {x, y}, outside the {picture.size[0]} x {picture.size[1]} image")
        # The editor also offers the partial tiles at the image's right and bottom.
        region = x, y, min(side, picture.size[0] - x), min(side, picture.size[1] - y)
        scale = (-1.0 if flips & _FLIP_X else 1.0), (-1.0 if flips & _FLIP_Y else 1.0)
        yield TilePicture(picture, region, Pose(grid / 2, grid / 2, 0, scale).at(left - grid / 2, top - grid / 2))


def _whole_numbers(values: list[Any]) -> Integers | None:
    """The quick way, for values as the editor writes them. The slow way takes 1.0 for 1, and says what is wrong."""
    if not set(map(type, values)) <= {int}:
        return None
    try:
        numbers = np.array(values, np.int64)
    except OverflowError:
        return None
    return numbers if ((numbers >= -MAX_NUMBER) & (numbers <= MAX_NUMBER)).all() else None


def _checked_tile(tile: Node) -> list[int]:
    pairs = [tile.pair("px"), tile.pair("src")]
    for key, pair in zip(("px", "src"), pairs, strict=True):
        if not all(number.is_integer() for number in pair):
            raise tile.wrong(key, "two whole numbers")
    return [*map(int, chain(*pairs)), tile.integer("f", 0)]

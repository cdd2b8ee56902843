"""The values of an IntGrid layer, and the tiles of any layer, as arrays."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from abut._shapes.images.pixel_checks import Region
from abut.assets._ldtk.project import Layer, Project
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


def tile_pictures(project: Project, layer: Layer, tiles: Tiles) -> Iterator[TilePicture]:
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

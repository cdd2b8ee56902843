"""A Tiled map as colliders. The whole map is checked and counted first, and only then are colliders made."""

from __future__ import annotations

import os
import reprlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Literal

import numpy as np

from abut import Collider
from abut.assets._arguments import check_choice, check_known, checked_names, checked_path
from abut.assets._plans import FilledCells, Part, Plan, collector_paused, make_colliders
from abut.assets._results import Labels, TiledData
from abut.assets._tiled.maps import Layer, TiledMap
from abut.assets._tiled.object_shapes import is_point, object_shapes
from abut.assets._tiled.objects import MapObject
from abut.assets._tiled.properties import inherit
from abut.assets._tiled.solids import Solid, TileSolids
from abut.assets._tiled.tilesets import Tile, TileUse
from abut.assets._transforms import Pose

_MODES = ("auto", "shapes", "cell", "pixels")


def load_tiled(
    path: str | os.PathLike[str],
    *,
    layers: str | Iterable[str] | None = None,
    tiles: Literal["auto", "shapes", "cell", "pixels"] = "auto",
    images: Mapping[str, object] | None = None,
) -> list[Collider]:
    """Reads a Tiled map as static colliders, in the editor's pixels and in file order.

    Everything blocks except points. Each collider's `data` is a `TiledData`.

    Args:
        path: The map, in XML or JSON.
        layers: One layer or group, or several. The default is all, hidden ones too.
        tiles: What of a tile is solid: its collision objects ("shapes"), its "cell", its "pixels", or with "auto" its
            collision objects if it has any and else its cell.
        images: Maps a tileset's name to any source of `Mask.from_image`, in place of the file that it names.

    Raises FileNotFoundError for a missing file, `AssetError` for a broken one, and ValueError for a layer or tileset
    that the map does not have.

    >>> level = World(load_tiled("cave.tmx"))
    >>> {collider.data.properties["worth"] for collider in level if collider.data.type == "coin"}
    {5}
    """
    check_choice("tiles", tiles, _MODES)
    names = checked_names("layers", layers)
    if images is not None and not (isinstance(images, Mapping) and all(isinstance(name, str) for name in images)):
        raise TypeError(f"images must map the names of tilesets to images, not {reprlib.repr(images)}")
    with collector_paused():
        return make_colliders(tiled_plans(TiledMap(checked_path(path), dict(images or {})), names, tiles), TiledData)


def tiled_plans(tiled_map: TiledMap, names: set[str] | None, tiles: str) -> list[Plan]:
    check_known("layers", names, (layer.names[-1] for layer in tiled_map.layers), tiled_map.node.file)
    chosen = [layer for layer in tiled_map.layers if names is None or not names.isdisjoint(layer.names)]
    planner = _Planner(tiled_map, tiles)
    return [plan for layer in chosen for plan in planner.plan(layer)]


class _Planner:
    def __init__(self, tiled_map: TiledMap, mode: str) -> None:
        self._map, self._budget = tiled_map, tiled_map.budget
        self._solids = TileSolids(tiled_map.library, mode)

    def plan(self, layer: Layer) -> Iterator[Plan]:
        if layer.kind == "tilelayer":
            with layer.node.blamed():
                yield layer.node, self._filled_cells(layer)
        elif layer.kind == "objectgroup":
            for item, pose in self._map.objects(layer):
                with item.node.blamed():
                    parts = self._object_parts(layer, item, pose)
                self._budget.spend(len(parts), "colliders", item.node)
                yield item.node, parts

    def _filled_cells(self, layer: Layer) -> FilledCells:
        placed = self._map.placed_tiles(layer)
        parts = []
        for use, count in zip(placed.uses, np.bincount(placed.kinds).tolist(), strict=True):
            parts.append(self._cell_parts(layer, use))
            self._budget.spend(len(parts[-1]) * count, "colliders", layer.node)
        return FilledCells(placed.cells.columns, placed.cells.rows, placed.x, placed.y, placed.kinds, parts)

    def _cell_parts(self, layer: Layer, use: TileUse) -> list[Part]:
        if self._solids.fills_cell(use.tile):
            return [(self._map.grid.cell, *Pose(), True, self._labels(layer, use.tile, None, None))]
        drawn = self._solids.drawn(use.tile)
        return self._tile_parts(layer, use.tile, drawn, self._map.pose_in_cell(use, drawn), None)

    def _object_parts(self, layer: Layer, item: MapObject, pose: Pose) -> list[Part]:
        if item.tile:
            drawn = self._solids.drawn(item.tile.tile)
            pose = self._map.pose_as_object(item.tile, drawn, item, pose)
            return self._tile_parts(layer, item.tile.tile, drawn, pose, item)
        labels = self._labels(layer, None, None, item)
        shapes = object_shapes(item, self._map.grid.projection, 0, pose.scale, self._budget)
        return [(shape, *pose.at(*anchor), not is_point(item), labels) for shape, anchor in shapes]

    def _tile_parts(self, layer: Layer, tile: Tile, drawn: Tile, pose: Pose, item: MapObject | None) -> list[Part]:
        return [
            (solid.shape, *pose.at(*solid.anchor), solid.blocks, self._labels(layer, tile, solid, item))
            for solid in self._solids.of(drawn, pose.scale)
        ]

    def _labels(self, layer: Layer, tile: Tile | None, solid: Solid | None, item: MapObject | None) -> Labels:
        """Each of the layer, the tile, its collision object and the map's object overrides those before it."""
        name, kind, properties, visible = None, "", layer.properties, layer.visible
        for source in (tile, solid and solid.source, item):
            if source:
                kind = source.type or kind
                properties = inherit(properties, source.properties, self._budget, source.node)
            if isinstance(source, MapObject):
                name, visible = source.name or name or "", visible and source.visible
        return {
            "layer": layer.names[-1],
            "name": name,
            "type": kind,
            "gid": self._map.gids.gid_of(tile) if tile else None,
            "object_id": item.node.integer("id") if item and "id" in item.node else None,
            "properties": properties,
            "visible": visible,
            "layer_type": layer.node.text("class", ""),
        }

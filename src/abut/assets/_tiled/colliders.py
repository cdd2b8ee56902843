"""A Tiled map as colliders. The whole map is checked and counted first, and only then are colliders made."""

from __future__ import annotations

import gc
import os
import reprlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Literal

import numpy as np

from abut import Collider
from abut.assets._files import checked_path
from abut.assets._node import Node
from abut.assets._results import Labels, TiledData
from abut.assets._tiled.figures import figures, is_point
from abut.assets._tiled.maps import Layer, TiledMap
from abut.assets._tiled.objects import MapObject
from abut.assets._tiled.properties import inherit
from abut.assets._tiled.solids import Solid, TileSolids
from abut.assets._tiled.tilesets import Tile, TileUse
from abut.assets._tiled.transforms import Point, Pose, Shape

_MODES = ("auto", "shapes", "cell", "pixels")


def load_tiled(
    path: str | os.PathLike[str],
    *,
    layers: str | Iterable[str] | None = None,
    tiles: Literal["auto", "shapes", "cell", "pixels"] = "auto",
) -> list[Collider]:
    """Read a Tiled map, XML or JSON, as static colliders in the editor's pixel coordinates and in file order.

    `layers` names the layers or groups to read; the default is all, hidden ones too. `tiles` says what of a tile is
    solid: its collision objects ("shapes"), its "cell", its "pixels", or with "auto" its collision objects if it has
    any and else its cell. Everything blocks except points. Each collider's `data` has the attributes `layer`, `name`,
    `type`, `cell`, `gid`, `object_id` and `properties`.
    """
    if not isinstance(tiles, str) or tiles not in _MODES:
        raise ValueError(f"tiles must be one of {', '.join(map(repr, _MODES))}, not {reprlib.repr(tiles)}")
    names = _layer_names(layers)
    with _collector_paused():
        tiled_map = TiledMap(checked_path(path))
        planner = _Planner(tiled_map, tiles)
        plans = [plan for layer in _chosen(tiled_map, names) for plan in planner.plan(layer)]
        colliders: list[Collider] = []
        for node, spots in plans:
            with node.blamed():
                colliders += [
                    Collider(
                        shape,
                        (x + dx, y + dy),
                        angle=angle,
                        scale=scale,
                        blocks=blocks,
                        static=True,
                        data=TiledData(labels, cell),
                    )
                    for x, y, cell, parts in spots
                    for shape, dx, dy, angle, scale, blocks, labels in parts
                ]
    return colliders


# A collider to be made: its shape, the four fields of its pose from a spot, whether it blocks, and its labels.
# Plain tuples, since these are unpacked once for each cell.
_Part = tuple[Shape, float, float, float, Point, bool, Labels]
_Spot = tuple[float, float, tuple[int, int] | None, list[_Part]]
_Plan = tuple[Node, Iterable[_Spot]]


class _Planner:
    def __init__(self, tiled_map: TiledMap, mode: str) -> None:
        self._map, self._budget = tiled_map, tiled_map.budget
        self._solids = TileSolids(tiled_map.library, mode)

    def plan(self, layer: Layer) -> Iterator[_Plan]:
        if layer.kind == "tilelayer":
            with layer.node.blamed():
                yield layer.node, self._tile_spots(layer)
        elif layer.kind == "objectgroup":
            for item, pose in self._map.objects(layer):
                with item.node.blamed():
                    parts = self._object_parts(layer, item, pose)
                self._budget.spend(len(parts), "colliders", item.node)
                yield item.node, [(0, 0, None, parts)]

    def _tile_spots(self, layer: Layer) -> Iterable[_Spot]:
        placed = self._map.placed_tiles(layer)
        parts = []
        for use, count in zip(placed.uses, np.bincount(placed.kinds).tolist(), strict=True):
            parts.append(self._cell_parts(layer, use))
            self._budget.spend(len(parts[-1]) * count, "colliders", layer.node)

        def spots() -> Iterator[_Spot]:
            cells = zip(placed.cells.columns.tolist(), placed.cells.rows.tolist(), strict=True)
            kinds = map(parts.__getitem__, placed.kinds.tolist())
            yield from zip(placed.x.tolist(), placed.y.tolist(), cells, kinds, strict=True)

        return spots()

    def _cell_parts(self, layer: Layer, use: TileUse) -> list[_Part]:
        if self._solids.fills_cell(use.tile):
            return [(self._map.grid.cell, *Pose(), True, self._labels(layer, use.tile, None, None))]
        drawn = self._solids.drawn(use.tile)
        return self._tile_parts(layer, use.tile, drawn, self._map.pose_in_cell(use, drawn), None)

    def _object_parts(self, layer: Layer, item: MapObject, pose: Pose) -> list[_Part]:
        if item.tile:
            drawn = self._solids.drawn(item.tile.tile)
            pose = self._map.pose_as_object(item.tile, drawn, item, pose)
            return self._tile_parts(layer, item.tile.tile, drawn, pose, item)
        labels = self._labels(layer, None, None, item)
        shapes = figures(item, self._map.grid.projection, 0, pose.scale, self._budget)
        return [(shape, *pose.at(*anchor), not is_point(item), labels) for shape, anchor in shapes]

    def _tile_parts(self, layer: Layer, tile: Tile, drawn: Tile, pose: Pose, item: MapObject | None) -> list[_Part]:
        return [
            (solid.shape, *pose.at(*solid.anchor), solid.blocks, self._labels(layer, tile, solid, item))
            for solid in self._solids.of(drawn, pose.scale)
        ]

    def _labels(self, layer: Layer, tile: Tile | None, solid: Solid | None, item: MapObject | None) -> Labels:
        """Each of the layer, the tile, its collision object and the map's object overrides those before it."""
        name, kind, properties = None, "", layer.properties
        for source in (tile, solid and solid.source, item):
            if source:
                kind = source.type or kind
                properties = inherit(properties, source.properties, self._budget, source.node)
            if isinstance(source, MapObject):
                name = source.name or name or ""
        object_id = item.node.integer("id") if item and "id" in item.node else None
        return layer.names[-1], name, kind, self._map.gids.gid_of(tile) if tile else None, object_id, properties


def _layer_names(layers: object) -> set[str] | None:
    if layers is None:
        return None
    names: list[Any] = list(layers) if isinstance(layers, Iterable) and not isinstance(layers, str) else [layers]
    if not all(isinstance(name, str) for name in names):
        raise TypeError(f"layers must be names of layers, not {reprlib.repr(layers)}")
    return set(names)


def _chosen(tiled_map: TiledMap, names: set[str] | None) -> list[Layer]:
    if names is None:
        return tiled_map.layers
    known = dict.fromkeys(layer.names[-1] for layer in tiled_map.layers)
    if unknown := sorted(names.difference(known)):
        raise ValueError(f"layers names {unknown[0]!r}, but the layers of {tiled_map.node.file} are {list(known)}")
    return [layer for layer in tiled_map.layers if not names.isdisjoint(layer.names)]


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Nothing made here is garbage, and looking through it again and again would take most of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()

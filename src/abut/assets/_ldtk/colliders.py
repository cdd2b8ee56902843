"""An LDtk project as colliders. The whole project is checked and counted first, and only then are colliders made."""

from __future__ import annotations

import math
import os
import reprlib
from collections.abc import Iterable, Iterator
from numbers import Real
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from abut import Box, Collider, Mask
from abut._shapes.images.pixel_checks import Region
from abut.assets._arguments import check_choice, check_known, checked_names, checked_path
from abut.assets._ldtk.cells import Integers, cut_to_layer, drawn_tiles, grid_values, pair_keys, read_tiles
from abut.assets._ldtk.project import Layer, Project
from abut.assets._limits import check_nesting
from abut.assets._node import Node
from abut.assets._picture import TILE_THRESHOLD, Picture
from abut.assets._plans import FilledCells, Part, Plan, collector_paused, make_colliders
from abut.assets._results import FrozenMapping, Labels, LdtkData
from abut.assets._transforms import Pose

_NO_FIELDS: FrozenMapping[Any] = FrozenMapping({})


def load_ldtk(
    path: str | os.PathLike[str],
    *,
    world: str | None = None,
    levels: str | Iterable[str] | None = None,
    depth: int | None = None,
    layers: str | Iterable[str] | None = None,
    tiles: Literal["cell", "pixels"] = "cell",
) -> list[Collider]:
    """Reads an LDtk project as static colliders, in the editor's world pixels and in file order.

    An IntGrid cell that is not 0 is a blocking box, and an entity is a box that does not block. Each collider's `data`
    is an `LdtkData`.

    Args:
        path: The .ldtk file.
        world: The world to read, if the project has several.
        levels: One level or several to read, whatever their depth.
        depth: Without `levels`, those at this depth are read: by default 0, or the lowest if none is at 0.
        layers: One layer or several. The default is every IntGrid and entity layer.
        tiles: Whether the tiles of a tile or auto layer that `layers` names collide by their "cell" or their "pixels".

    Raises FileNotFoundError for a missing file, `AssetError` for a broken one, and ValueError for a world, level, depth
    or layer that it does not have.

    >>> level = World(load_ldtk("cave.ldtk", levels="Entrance"))
    >>> {collider.data.properties["worth"] for collider in level if collider.data.type == "Coin"}
    {5}
    """
    if world is not None and not isinstance(world, str):
        raise TypeError(f"world must be the name of a world, not {reprlib.repr(world)}")
    if depth is not None and (isinstance(depth, bool) or not isinstance(depth, Real)):
        raise TypeError(f"depth must be a whole number, not {reprlib.repr(depth)}")
    check_choice("tiles", tiles, ("cell", "pixels"))
    level_names, layer_names = checked_names("levels", levels), checked_names("layers", layers)
    with collector_paused():
        project = Project(checked_path(path))
        plans = ldtk_plans(project, list(project.layers(world, level_names, depth)), layer_names, tiles)
        return make_colliders(plans, LdtkData)


def ldtk_plans(project: Project, layers: list[Layer], names: set[str] | None, tiles: str) -> list[Plan]:
    defined = [node.text("identifier", "") for node in project.defined("layers").values()]
    check_known("layers", names, [*defined, *(layer.name for layer in layers)], project.node.file)
    if names is None:
        chosen = [layer for layer in layers if layer.kind in ("IntGrid", "Entities")]
    else:
        chosen = [layer for layer in layers if layer.name in names]
    planner = _Planner(project, tiles)
    return [plan for layer in chosen for plan in planner.plan(layer)]


class _Planner:
    def __init__(self, project: Project, mode: str) -> None:
        self._project, self._budget, self._mode = project, project.budget, mode
        self._boxes: dict[tuple[float, float], Box] = {}
        self._masks: dict[tuple[Picture, Region], Mask] = {}
        self._identifiers: dict[Node, dict[int, str]] = {}

    def plan(self, layer: Layer) -> Iterator[Plan]:
        if layer.kind == "Entities":
            self._budget.spend(len(layer.node.items("entityInstances")), "colliders", layer.node)
            for node in layer.node.children("entityInstances", "entity", "iid"):
                yield node, [self._entity(layer, node)]
        else:
            with layer.node.blamed():
                yield self._int_grid(layer) if layer.kind == "IntGrid" else self._tiles(layer)

    def _int_grid(self, layer: Layer) -> Plan:
        columns, rows, values = grid_values(layer, self._budget)
        distinct, kinds = np.unique(values, return_inverse=True)
        identifiers = self._value_identifiers(layer.definition)
        labels = [_labels(layer, type=identifiers.get(value, ""), value=value) for value in distinct.tolist()]
        return self._cells(layer, columns * layer.grid_size, rows * layer.grid_size, kinds, labels)

    def _tiles(self, layer: Layer) -> Plan:
        tiles = read_tiles(layer, self._budget)
        if self._mode == "cell":
            # A stack of tiles is one box.
            lowest = np.sort(np.unique(pair_keys(tiles.x, tiles.y), return_index=True)[1])
            return self._cells(layer, tiles.x[lowest], tiles.y[lowest], np.zeros_like(lowest), [_labels(layer)])
        labels, (x, y, kinds, pictures) = _labels(layer), drawn_tiles(self._project, layer, tiles)
        parts: list[Part] = [
            (self._mask(picture, region, layer.node), *pose, True, labels) for picture, region, pose in pictures
        ]
        return self._placed(layer, x, y, kinds, parts)

    def _cells(self, layer: Layer, x: Integers, y: Integers, kinds: NDArray[np.intp], labels: list[Labels]) -> Plan:
        whole = (0, 0, layer.grid_size, layer.grid_size)
        x, y, kinds, cuts = cut_to_layer(layer, x, y, kinds, [whole] * len(labels))
        parts: list[Part] = [
            (self._box(right - left, bottom - top), *Pose(left, top), True, labels[kind])
            for kind, (left, top, right, bottom) in cuts
        ]
        return self._placed(layer, x, y, kinds, parts)

    def _placed(self, layer: Layer, x: Integers, y: Integers, kinds: NDArray[np.intp], parts: list[Part]) -> Plan:
        self._budget.spend(len(kinds), "colliders", layer.node)
        (left, top), grid = map(float, layer.corner), layer.grid_size
        return layer.node, FilledCells(x // grid, y // grid, x + left, y + top, kinds, [[part] for part in parts])

    def _entity(self, layer: Layer, node: Node) -> Part:
        """Old projects leave an entity's size and pivot to its definition."""
        definition = self._project.definition("entities", node, "defUid")
        width, height = ((node if key in node else definition).integer(key) for key in ("width", "height"))
        pivot_x, pivot_y = node.pair("__pivot", (definition.number("pivotX", 0), definition.number("pivotY", 0)))
        x, y = node.pair("px")
        fields = node.children("fieldInstances", "field", "__identifier")
        properties = FrozenMapping({item.text("__identifier"): _field_value(item) for item in fields})
        iid = node.text("iid", "") or None
        labels = _labels(layer, type=node.text("__identifier"), object_id=iid, properties=properties)
        # The editor keeps an entity's corner on a whole pixel.
        left, top = math.floor(x - pivot_x * width + 0.5), math.floor(y - pivot_y * height + 0.5)
        pose = Pose(layer.corner[0] + left, layer.corner[1] + top)
        return self._box(width, height), *pose, False, labels

    def _box(self, width: float, height: float) -> Box:
        if (width, height) not in self._boxes:
            self._boxes[width, height] = Box(width, height)
        return self._boxes[width, height]

    def _mask(self, picture: Picture, region: Region, place: Node) -> Mask:
        if (picture, region) not in self._masks:
            self._budget.spend(region[2] * region[3], "mask pixels", place)
            self._masks[picture, region] = Mask(picture.solid(region, TILE_THRESHOLD, place))
        return self._masks[picture, region]

    def _value_identifiers(self, definition: Node) -> dict[int, str]:
        """Old projects number the values by their place in the list."""
        if definition not in self._identifiers:
            values = enumerate(definition.children("intGridValues", "value", "identifier"), 1)
            self._identifiers[definition] = {
                node.integer("value", number): node.text("identifier", "") for number, node in values
            }
        return self._identifiers[definition]


def _labels(layer: Layer, **given: object) -> Labels:
    unset = {"type": "", "value": None, "object_id": None, "properties": _NO_FIELDS}
    return {"level": layer.level, "layer": layer.name, **unset, **given}


def _field_value(field: Node) -> object:
    """Numbers and flags get the type that the field states, since JSON writes the float 1.0 as 1."""
    value, kind = _frozen(field.get("__value"), field, 0), field.text("__type", "").removeprefix("Array<").rstrip(">")

    def typed(item: object) -> object:
        if item is None or kind not in ("Int", "Float", "Bool"):
            return item
        holder = Node({"__value": item}, field.file, field.place)
        if kind == "Int":
            return holder.integer("__value", minimum=None, limit=2**53)
        return holder.number("__value", limit=math.inf) if kind == "Float" else holder.flag("__value")

    return tuple(map(typed, value)) if isinstance(value, tuple) else typed(value)


def _frozen(value: object, place: Node, depth: int) -> object:
    check_nesting(depth, "fields", place)
    if isinstance(value, dict):
        return FrozenMapping({name: _frozen(member, place, depth + 1) for name, member in value.items()})
    return tuple(_frozen(item, place, depth + 1) for item in value) if isinstance(value, list) else value

"""A project as its worlds, levels and layers, in the editor's world pixels."""

from __future__ import annotations

import math
import os
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from abut import AssetError
from abut.assets._arguments import check_known
from abut.assets._files import find_file, read_document
from abut.assets._limits import Budget
from abut.assets._node import Node, quoted
from abut.assets._picture import FilePicture, Picture
from abut.assets._transforms import Point

_LAYOUTS = ("Free", "GridVania", "LinearHorizontal", "LinearVertical")
_DEFINED = {"layers": "layer", "entities": "entity", "tilesets": "tileset"}
# What the editor calls the world of a project that has only one.
_SOLE_WORLD = "World"

# Left, top, right and bottom.
Bounds = tuple[float, float, float, float]


class Layer(NamedTuple):
    """One layer of one level. `corner` is where its (0, 0) lies in the world, and `bounds` are measured from there."""

    node: Node
    definition: Node
    level: str
    name: str
    kind: str
    corner: Point
    bounds: Bounds

    @property
    def grid_size(self) -> int:
        return self.node.integer("__gridSize", minimum=1)


class Project:
    def __init__(self, path: Path) -> None:
        self.node, self.budget = _json_object(path, "project"), Budget()
        if "layerInstances" in self.node:
            raise self.node.error("not an LDtk project, but one of its levels; load the .ldtk file, and name the level")
        if "defs" not in self.node or not ("levels" in self.node or "worlds" in self.node):
            raise self.node.error("not an LDtk project: it has no defs and levels")
        self._definitions: dict[str, dict[int, Node]] = {}
        self._level_files: set[str] = set()
        self._pictures: dict[Node, Picture] = {}

    @cached_property
    def worlds(self) -> dict[str, Node]:
        """A project with one world holds its levels itself."""
        worlds = {node.text("identifier"): node for node in self.node.children("worlds", "world", "identifier")}
        if len(worlds) < len(self.node.items("worlds")):
            raise self.node.error("two worlds have the same identifier")
        return worlds or {_SOLE_WORLD: self.node}

    def layers(self, world: str | None, levels: set[str] | None, depth: int | None) -> Iterator[Layer]:
        """Level by level, and in each from the top layer down. Only the chosen levels' files are opened."""
        placed = list(_placed_levels(self._world(world)))
        iids = {level.text("iid", "") for level, _ in placed}
        check_known(
            "levels", levels and levels - iids, (level.text("identifier") for level, _ in placed), self.node.file
        )
        depth = self.chosen_depth(world, depth) if levels is None else None
        for listed, (x, y) in placed:
            name = listed.text("identifier")
            if _depth(listed) != depth if levels is None else levels.isdisjoint((name, listed.text("iid", ""))):
                continue
            for node in self._level(listed).children("layerInstances", "layer", "__identifier"):
                kind = node.choice("__type", ("IntGrid", "Entities", "Tiles", "AutoLayer"))
                definition = self.definition("layers", node, "layerDefUid")
                corner = x + _offset(node, definition, "X"), y + _offset(node, definition, "Y")
                yield Layer(node, definition, name, node.text("__identifier"), kind, corner, _bounds(listed, node))

    def depths(self, world: str | None) -> list[int]:
        return sorted({_depth(level) for level in self._world(world).children("levels", "level", "identifier")})

    def chosen_depth(self, world: str | None, depth: int | None) -> int:
        depths = self.depths(world) or [0]
        if depth is None:
            return 0 if 0 in depths else depths[0]
        if depth not in depths:
            raise ValueError(f"depth is {depth}, but the levels of {self.node.file} are at the depths {depths}")
        return depth

    def defined(self, kind: str) -> dict[int, Node]:
        """The definitions of layers, entities or tilesets, by their uid."""
        if kind not in self._definitions:
            nodes = self.node.child("defs").children(kind, _DEFINED[kind], "identifier")
            self._definitions[kind] = {node.integer("uid"): node for node in nodes}
        return self._definitions[kind]

    def definition(self, kind: str, user: Node, key: str) -> Node:
        """An empty one if it is missing, since an instance repeats most of what its definition says."""
        found = self.defined(kind).get(user.integer(key)) if key in user else None
        return found or user.inside({}, "definition")

    def picture(self, tileset: Node) -> Picture:
        if tileset not in self._pictures:
            if "embedAtlas" in tileset:
                raise tileset.error(f"its image, {quoted(tileset.get('embedAtlas'))}, is built into the editor")
            if not tileset.text("relPath", ""):
                raise tileset.error("it has no image")
            self._pictures[tileset] = FilePicture(tileset, tileset.text("relPath"), self.budget)
        return self._pictures[tileset]

    def _world(self, name: str | None) -> Node:
        for identifier, node in self.worlds.items():
            if name in (identifier, node.text("iid", identifier)) or (name is None and len(self.worlds) == 1):
                return node
        if name is None:
            raise ValueError(f"world must name one of the worlds of {self.node.file}: {list(self.worlds)}")
        raise ValueError(f"world names {name!r}, but the worlds of {self.node.file} are {list(self.worlds)}")

    def _level(self, listed: Node) -> Node:
        """The editor also looks in the folder of the project's own name, in case both were renamed."""
        level = listed
        if "layerInstances" not in listed and (reference := listed.text("externalRelPath", "")):
            renamed = f"{self.node.file.stem}/{PureWindowsPath(reference).name}"
            path = find_file(listed, reference, renamed)
            if os.path.realpath(path) in self._level_files:
                raise listed.error(f"another level also has the file {quoted(reference)}")
            self._level_files.add(os.path.realpath(path))
            level = _json_object(path, "level")
        if "layerInstances" not in level:
            raise level.wrong("layerInstances", "a list")
        return level


def _json_object(path: Path, kind: str) -> Node:
    document = read_document(path)
    if not isinstance(document, Node):
        raise AssetError(f"{path}: not an LDtk {kind}, which is JSON")
    return document


def _placed_levels(world: Node) -> Iterator[tuple[Node, Point]]:
    """A linear layout stores no positions. Projects from before there were layouts are in a row."""
    x = y = 0
    for level in world.children("levels", "level", "identifier"):
        layout = world.choice("worldLayout", _LAYOUTS, "Free" if "worldX" in level else "LinearHorizontal")
        if layout == "LinearHorizontal":
            yield level, (x, 0)
            x += level.integer("pxWid")
        elif layout == "LinearVertical":
            yield level, (0, y)
            y += level.integer("pxHei")
        else:
            yield level, (level.number("worldX"), level.number("worldY"))


def _depth(level: Node) -> int:
    return level.integer("worldDepth", 0, minimum=None)


def _bounds(level: Node, layer: Node) -> Bounds:
    """A layer covers its level, and both move with the offset of its definition.

    The layer's own offset is different: it keeps the cells where they were when the level's left or top was moved.
    """
    left, top = (-layer.number(f"pxOffset{axis}", 0) for axis in "XY")
    width, height = (level.integer(key) if key in level else math.inf for key in ("pxWid", "pxHei"))
    return left, top, left + width, top + height


def _offset(layer: Node, definition: Node, axis: str) -> float:
    if f"__pxTotalOffset{axis}" in layer:
        return layer.number(f"__pxTotalOffset{axis}")
    return layer.number(f"pxOffset{axis}", 0) + definition.number(f"pxOffset{axis}", 0)

"""Objects, and the files that they and the map refer to: templates and tilesets."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from abut import AssetError
from abut.assets._files import find_file
from abut.assets._limits import Budget, check_nesting
from abut.assets._node import Node
from abut.assets._tiled.cells import ID_BITS, MAX_GID
from abut.assets._tiled.documents import open_document
from abut.assets._tiled.properties import NO_PROPERTIES, Properties, class_name, inherit, read_properties
from abut.assets._tiled.tilesets import GidTable, Pictures, Tileset, TileUse
from abut.assets._transforms import Point

# The tileset that is built into the editor, for the maps that hold automapping rules.
_AUTOMAP_SOURCES = (":/automap-tiles.tsx", "qrc:/automap-tiles.tsx")
_AUTOMAP_TILESET = {
    "tilewidth": 32,
    "tileheight": 32,
    "tilerendersize": "grid",
    "fillmode": "preserve-aspect-fit",
    "image": ":/automap-tiles.svg",
    "imagewidth": 160,
    "imageheight": 32,
    "tiles": [
        {"id": index, "properties": {"MatchType": match}}
        for index, match in enumerate(("Negate", "Ignore", "NonEmpty", "Empty", "Other"))
    ],
}


class MapObject(NamedTuple):
    """An object with its template applied. `form` is "rectangle" or the name of the field that marks another."""

    node: Node
    name: str = ""
    type: str = ""
    size: Point = (0.0, 0.0)
    rotation: float = 0.0
    form: str = "rectangle"
    points: tuple[Point, ...] = ()
    tile: TileUse | None = None
    properties: Properties = NO_PROPERTIES
    visible: bool = True

    @property
    def position(self) -> Point:
        return self.node.number("x", 0), self.node.number("y", 0)


class Library:
    """Reads each tileset and template of one map once."""

    def __init__(self, map_folder: Path, images: Mapping[str, object]) -> None:
        self.map_folder = map_folder
        self.budget = Budget()
        self.pictures = Pictures(self.budget, images)
        self._found: dict[tuple[Path, str], Path] = {}
        self._first_spelling: dict[str, Path] = {}
        self._tilesets: dict[Path, Tileset] = {}
        self._templates: dict[Path, MapObject] = {}
        self._templates_being_read: list[Path] = []

    def gid_table(self, references: list[Node]) -> GidTable:
        """A tileset that was empty when the map was saved shares its firstgid with the next, which is the one used."""
        by_first_gid: dict[int, Node] = {}
        for node in references:
            first_gid = node.integer("firstgid", minimum=1)
            if first_gid in by_first_gid and by_first_gid[first_gid].integer("tilecount", 0):
                raise node.error(f"another tileset also has firstgid {first_gid}, and is not empty")
            by_first_gid[first_gid] = node
        return GidTable({first_gid: self._tileset(node) for first_gid, node in by_first_gid.items()})

    def read_object(self, node: Node, tiles: GidTable | None) -> MapObject:
        """`tiles` is `None` inside a tile, whose collision objects cannot be tiles themselves."""
        base = self._template(node) if node.text("template", "") else MapObject(node)
        form, points = _form(node) or (base.form, base.points)
        size = (node.number("width", 0), node.number("height", 0))
        gid = node.integer("gid", 0, limit=MAX_GID)
        if tiles is None and (gid or base.tile):
            raise node.error("a tile object among a tile's collision objects is not supported")
        return MapObject(
            node,
            node.text("name", "") or base.name,
            class_name(node) or base.type,
            size if all(size) or base.node is node else base.size,
            node.number("rotation", base.rotation),
            form,
            points,
            tiles.find(gid, node) if tiles and gid & ID_BITS else base.tile,
            inherit(base.properties, read_properties(node, self.map_folder), self.budget, node),
            node.flag("visible", base.visible),
        )

    def _path(self, node: Node, key: str) -> Path:
        """One path for each file, however it is spelled."""
        reference = (node.file, node.text(key))
        if reference not in self._found:
            path = find_file(node, reference[1])
            self._found[reference] = self._first_spelling.setdefault(os.path.realpath(path), path)
        return self._found[reference]

    def _tileset(self, node: Node) -> Tileset | AssetError:
        """As in the editor, a tileset file that cannot be read matters only once a tile of it is used."""
        source = node.text("source", "")
        if not source or source in _AUTOMAP_SOURCES:
            return Tileset(
                node.inside(_AUTOMAP_TILESET, "built in") if source else node, self.pictures, self.map_folder
            )
        try:
            path = self._path(node, "source")
            if path not in self._tilesets:
                self._tilesets[path] = Tileset(open_document(path, "tileset"), self.pictures, self.map_folder)
        except AssetError as error:
            return error
        return self._tilesets[path]

    def _template(self, node: Node) -> MapObject:
        path = self._path(node, "template")
        if path not in self._templates:
            if path in self._templates_being_read:
                raise node.error(f"its template leads back to {path} in a cycle")
            self._templates_being_read.append(path)
            check_nesting(len(self._templates_being_read), "templates", node)
            template = open_document(path, "template")
            if "object" not in template:
                raise template.wrong("object", "present")
            tiles = self.gid_table([template.child("tileset")] if "tileset" in template else [])
            self._templates[path] = self.read_object(template.child("object"), tiles)
            self._templates_being_read.pop()
        return self._templates[path]


def _form(node: Node) -> tuple[str, tuple[Point, ...]] | None:
    if "fault" in node:
        raise node.error(node.text("fault"))
    for form in ("polygon", "polyline"):
        if form in node:
            return form, tuple((point.number("x"), point.number("y")) for point in node.children(form, "point"))
    for form in ("ellipse", "capsule", "point"):
        if node.flag(form):
            return form, ()
    return ("text", ()) if "text" in node else None

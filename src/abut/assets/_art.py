"""The pictures in an image, atlas or map, for `abut show` and `abut check` to draw under the shapes."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from abut._shapes.images.pixel_checks import Region
from abut.assets._aseprite.document import is_aseprite
from abut.assets._atlases.layout import Layout
from abut.assets._files import BLANKS_AND_BYTE_ORDER_MARKS, read_document
from abut.assets._ldtk.cells import drawn_tiles, read_tiles
from abut.assets._ldtk.colliders import ldtk_plans
from abut.assets._ldtk.project import Project
from abut.assets._limits import Budget
from abut.assets._node import Node
from abut.assets._picture import FilePicture, Picture
from abut.assets._plans import Plan
from abut.assets._tiled.maps import Layer, TiledMap
from abut.assets._tiled.tilesets import Tile
from abut.assets._transforms import Pose

Kind = Literal["image", "atlas", "tiled", "ldtk"]
_KINDS: dict[str, Kind] = {".tmx": "tiled", ".tmj": "tiled", ".ldtk": "ldtk", ".ldtkl": "ldtk"}
_Cutter = Callable[[Picture, Region], Image.Image]


class Art(NamedTuple):
    """The pictures of one layer, back to front. Number k is `looks[kinds[k]]`, posed from `x[k]`, `y[k]`."""

    looks: list[tuple[Image.Image, Pose]]
    x: NDArray[Any]
    y: NDArray[Any]
    kinds: NDArray[np.intp]


class LdtkWorld:
    """The levels at one depth of one world of a project: the first, unless another is named."""

    def __init__(self, path: Path, name: str | None, depth: int | None) -> None:
        self._project = Project(path)
        self.name = next(iter(self._project.worlds)) if name is None else name
        self.is_the_only_one = len(self._project.worlds) == 1
        self.depth = self._project.chosen_depth(self.name, depth)
        self.has_other_depths = len(self._project.depths(self.name)) > 1
        self._layers = list(self._project.layers(self.name, None, depth))

    def plans(self, layers: set[str] | None, tiles: str) -> list[Plan]:
        return ldtk_plans(self._project, self._layers, layers, tiles)

    def art(self) -> Iterator[Art]:
        cut, budget = cache(_cut), Budget()
        for layer in reversed(self._layers):
            x, y, kinds, pictures = drawn_tiles(self._project, layer, read_tiles(layer, budget))
            looks = [(cut(picture, region), pose) for picture, region, pose in pictures]
            yield Art(looks, x + layer.corner[0], y + layer.corner[1], kinds)


def file_kind(path: Path) -> Kind:
    """Atlases and maps share some extensions, so there the content decides. What is none of them counts as an image."""
    with path.open("rb") as file:
        start = file.read(1024).lstrip(BLANKS_AND_BYTE_ORDER_MARKS)
    if is_aseprite(path):
        return "atlas"
    if path.suffix.lower() in _KINDS:
        return _KINDS[path.suffix.lower()]
    if not start.startswith((b"<", b"{", b"[")) and path.suffix.lower() not in (".json", ".xml"):
        return "image"
    document = read_document(path)
    if not isinstance(document, Node):
        return "atlas" if document.tag == "TextureAtlas" else "tiled"
    if "frames" in document or "textures" in document:
        return "atlas"
    return "ldtk" if "defs" in document else "tiled"


def image_art(path: Path) -> Image.Image:
    return FilePicture(Node({}, path), path.read_bytes(), Budget()).art()


def atlas_art(path: Path, layers: set[str] | None) -> dict[str, Image.Image]:
    """Each frame upright, and still trimmed."""
    art = {}
    for name, entry in Layout(path, Budget(), None, layers).entries.items():
        art[name] = _cut(entry.picture, entry.region)
        changes = Image.Transpose.ROTATE_90, Image.Transpose.FLIP_LEFT_RIGHT, Image.Transpose.FLIP_TOP_BOTTOM
        for change, applies in zip(changes, (entry.rotated, *entry.mirrored), strict=True):
            art[name] = art[name].transpose(change) if applies else art[name]
    return art


def tiled_art(path: Path) -> Iterator[Art]:
    tiled_map, cut = TiledMap(path), cache(_cut)
    for layer in tiled_map.layers:
        if layer.kind == "tilelayer":
            yield _tile_layer_art(tiled_map, layer, cut)
        elif layer.kind == "objectgroup":
            yield _object_layer_art(tiled_map, layer, cut)
        elif layer.kind == "imagelayer" and (backdrop := tiled_map.library.pictures.of(layer.node)):
            yield Art([(backdrop.art(), Pose(*layer.offset))], np.zeros(1), np.zeros(1), np.zeros(1, np.intp))


def _tile_layer_art(tiled_map: TiledMap, layer: Layer, cut: _Cutter) -> Art:
    placed = tiled_map.placed_tiles(layer)
    looks = [(_tile_image(use.tile.shown, cut), tiled_map.pose_in_cell(use, use.tile.shown)) for use in placed.uses]
    order = np.lexsort((placed.x, placed.y))
    return Art(looks, placed.x[order], placed.y[order], placed.kinds[order])


def _object_layer_art(tiled_map: TiledMap, layer: Layer, cut: _Cutter) -> Art:
    looks = [
        (_tile_image(use.tile.shown, cut), tiled_map.pose_as_object(use, use.tile.shown, item, pose))
        for item, pose in sorted(tiled_map.objects(layer), key=lambda posed: posed[1].y)
        if (use := item.tile)
    ]
    return Art(looks, np.zeros(len(looks)), np.zeros(len(looks)), np.arange(len(looks)))


def _tile_image(tile: Tile, cut: _Cutter) -> Image.Image:
    tile.picture.check_region(tile.region, tile.node)
    return cut(tile.picture, tile.region)


def _cut(picture: Picture, region: Region) -> Image.Image:
    x, y, width, height = region
    return picture.art().crop((x, y, x + width, y + height))

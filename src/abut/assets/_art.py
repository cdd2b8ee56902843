"""The pictures in an image, atlas or map, for `abut show` and `abut check` to draw under the shapes."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np
from PIL import Image

from abut._shapes.images.pixel_checks import Region
from abut.assets._atlas_formats import Layout
from abut.assets._files import read_document
from abut.assets._limits import Budget
from abut.assets._node import Node
from abut.assets._picture import Picture
from abut.assets._tiled.maps import Layer, TiledMap
from abut.assets._tiled.tilesets import Tile
from abut.assets._tiled.transforms import Pose

_BLANKS_AND_BYTE_ORDER_MARKS = b" \t\r\n\0\xef\xbb\xbf\xfe\xff"


def file_kind(path: Path) -> Literal["image", "atlas", "map"]:
    """By content, since atlases and maps share their extensions. What is neither JSON nor XML counts as an image."""
    with path.open("rb") as file:
        start = file.read(1024).lstrip(_BLANKS_AND_BYTE_ORDER_MARKS)
    if not start.startswith((b"<", b"{", b"[")) and path.suffix.lower() not in (".json", ".xml", ".tmx", ".tmj"):
        return "image"
    document = read_document(path)
    if isinstance(document, Node):
        return "atlas" if "frames" in document or "textures" in document else "map"
    return "atlas" if document.tag == "TextureAtlas" else "map"


def image_art(path: Path) -> Image.Image:
    return Picture(Node({}, path), path.read_bytes(), Budget()).art


def atlas_art(path: Path) -> dict[str, Image.Image]:
    """Each frame upright, and still trimmed."""
    art = {}
    for name, entry in Layout(path, Budget()).entries.items():
        image = _cut(entry.picture, entry.region)
        art[name] = image.transpose(Image.Transpose.ROTATE_90) if entry.rotated else image
    return art


def map_art(path: Path) -> Iterator[tuple[Image.Image, Pose]]:
    """The pictures of every layer, back to front, each with its pose."""
    tiled_map = TiledMap(path)

    @cache
    def picture(tile: Tile) -> Image.Image:
        tile.picture.check_region(tile.region, tile.node)
        return _cut(tile.picture, tile.region)

    for layer in tiled_map.layers:
        if layer.kind == "imagelayer" and (backdrop := tiled_map.library.pictures.of(layer.node)):
            yield backdrop.art, Pose(*layer.offset)
        for tile, pose in _tiles(tiled_map, layer):
            yield picture(tile), pose


def _tiles(tiled_map: TiledMap, layer: Layer) -> Iterator[tuple[Tile, Pose]]:
    if layer.kind == "tilelayer":
        placed = tiled_map.placed_tiles(layer)
        kinds = [(use.tile.shown, tiled_map.pose_in_cell(use, use.tile.shown)) for use in placed.uses]
        order = np.lexsort((placed.x, placed.y))
        for x, y, kind in zip(*(values[order].tolist() for values in (placed.x, placed.y, placed.kinds)), strict=True):
            tile, pose = kinds[kind]
            yield tile, pose.within(Pose(x, y))
    elif layer.kind == "objectgroup":
        for item, pose in sorted(tiled_map.objects(layer), key=lambda posed: posed[1].y):
            if item.tile:
                yield item.tile.tile.shown, tiled_map.pose_as_object(item.tile, item.tile.tile.shown, item, pose)


def _cut(picture: Picture, region: Region) -> Image.Image:
    x, y, width, height = region
    return picture.art.crop((x, y, x + width, y + height))

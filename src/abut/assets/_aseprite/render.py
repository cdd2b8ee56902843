"""Draws the frames of a sprite. Alpha is the editor's to the bit, since no blend mode changes it.

Colours are only for showing, and are all blended in the normal mode.
"""

from __future__ import annotations

from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from abut.assets._arguments import check_known
from abut.assets._aseprite.document import (
    PALETTE_COLORS,
    Cel,
    Layer,
    Raster,
    Sprite,
    SpriteFrame,
    Tileset,
    check_image_size,
)

# [row][column][channel], with alpha last. There is alpha alone, or red, green and blue before it.
Pixels = NDArray[np.uint8]

_OLD_EMPTY_TILE = 0xFFFFFFFF
# Blending takes several wide temporary arrays, so a large cel is blended a band of rows at a time.
_BAND_PIXELS = 2**18
# An error shows at least so many letters of a layer's path.
_PATH_SHOWN = 80


class Renderer:
    """Draws the layers that `names` names, or else the visible ones. All its work is counted when it is made."""

    def __init__(self, sprite: Sprite, names: set[str] | None, frame_count: int) -> None:
        self._sprite = sprite
        self._layers = _drawn_layers(sprite, names)
        self._has_background = any(layer.is_background for layer in self._layers)
        self._uses: Counter[Raster] = Counter()
        self._kept: dict[Raster, NDArray[Any]] = {}
        for frame in sprite.frames[:frame_count]:
            self._count(frame)

    def draw(self, index: int, colored: bool) -> Pixels:
        frame, (width, height) = self._sprite.frames[index], self._sprite.size
        palette = np.frombuffer(frame.palette.ljust(4 * PALETTE_COLORS, b"\0"), np.uint8).reshape(-1, 4)
        palette = palette[:, 0 if colored else 3 :].copy()
        canvas = np.zeros((height, width, palette.shape[1]), np.uint8)
        # On a background layer the transparent index is a colour like the others, which the editor lays down first.
        if self._has_background and self._sprite.pixel_bytes == 1:
            canvas[:] = palette[self._sprite.transparent_index]
        palette[self._sprite.transparent_index] = 0
        self._draw_layers(canvas, self._cels(frame), palette, depth=0)
        return canvas

    def _cels(self, frame: SpriteFrame) -> dict[Layer, Cel]:
        cels = frame.cels.items()
        return {layer: cel for layer, cel in cels if layer in self._layers and cel.raster.width and cel.raster.height}

    def _count(self, frame: SpriteFrame) -> None:
        sprite, cels = self._sprite, self._cels(frame)
        canvas_area = sprite.size[0] * sprite.size[1]
        groups = {group for layer in cels for group in layer.groups} if sprite.composes_groups else ()
        sprite.budget.spend(len(groups) * canvas_area, "drawn pixels", frame.node)
        for layer, cel in cels.items():
            rasters, area = [cel.raster], min(cel.raster.width * cel.raster.height, canvas_area)
            if cel.raster.tile_bits:
                tileset, tiles = self._tileset(layer, cel)
                rows, columns = self._tiles_in_view(cel, tileset)
                rasters.append(tiles)
                width, height = len(columns) * tileset.tile_size[0], len(rows) * tileset.tile_size[1]
                check_image_size(width, height, cel.raster.place)
                area = width * height
            sprite.budget.spend(area, "drawn pixels", cel.raster.place)
            for raster in rasters:
                if raster not in self._uses:
                    raster.check_size(sprite.budget)
                self._uses[raster] += 1

    def _draw_layers(self, canvas: Pixels, cels: dict[Layer, Cel], palette: Pixels, depth: int) -> None:
        """Draws cels that lie `depth` groups deep or more. A composed group is drawn apart, then blended as one."""
        stack: dict[Layer, dict[Layer, Cel]] = {}
        for layer, cel in cels.items():
            in_group = self._sprite.composes_groups and len(layer.groups) > depth
            stack.setdefault(layer.groups[depth] if in_group else layer, {})[layer] = cel

        def order(layer: Layer) -> tuple[bool, int, int]:
            z_index = cels[layer].z_index if layer in cels else 0
            return not layer.is_background, layer.index + z_index, z_index

        for layer in sorted(stack, key=order):
            if layer.is_group:
                apart = np.zeros_like(canvas)
                self._draw_layers(apart, stack[layer], palette, depth + 1)
                _blend(canvas, apart, layer.opacity)
            else:
                self._draw_cel(canvas, layer, cels[layer], palette)

    def _draw_cel(self, canvas: Pixels, layer: Layer, cel: Cel, palette: Pixels) -> None:
        if cel.raster.tile_bits:
            pixels, x, y = self._tiled(layer, cel, palette)
        else:
            pixels, x, y = self._array(cel.raster), cel.x, cel.y
        pixels, x, y = pixels[max(-y, 0) :, max(-x, 0) :], max(x, 0), max(y, 0)
        target = canvas[y : y + len(pixels), x : x + pixels.shape[1]]
        pixels = pixels[: len(target), : target.shape[1]]
        colors = pixels if cel.raster.tile_bits else _colors(pixels, palette)
        _blend(target, colors, _product(cel.opacity, layer.opacity))

    def _array(self, raster: Raster) -> NDArray[Any]:
        """A raster is kept for as long as a later cel needs it."""
        array = self._kept.pop(raster, None)
        if array is None:
            items = np.frombuffer(raster.unpacked(), f"<u{raster.item_bytes}" if raster.tile_bits else np.uint8)
            array = items.reshape(raster.height, raster.width, 1 if raster.tile_bits else raster.item_bytes)
        self._uses[raster] -= 1
        if self._uses[raster] > 0:
            self._kept[raster] = array
        return array

    def _tileset(self, layer: Layer, cel: Cel) -> tuple[Tileset, Raster]:
        tileset = self._sprite.tilesets.get(layer.tileset_id or 0)
        if tileset is None or tileset.tiles is None:
            raise cel.raster.place.error(f"the tiles of its tileset, number {layer.tileset_id}, are not in this file")
        return tileset, tileset.tiles

    def _tiles_in_view(self, cel: Cel, tileset: Tileset) -> tuple[range, range]:
        """The rows and columns of a tilemap that reach the canvas."""

        def span(start: int, side: int, count: int, length: int) -> range:
            first = max(0, -start // side)
            return range(first, max(first, min(count, -((start - length) // side))))

        (tile_width, tile_height), (width, height) = tileset.tile_size, self._sprite.size
        return span(cel.y, tile_height, cel.raster.height, height), span(cel.x, tile_width, cel.raster.width, width)

    def _tiled(self, layer: Layer, cel: Cel, palette: Pixels) -> tuple[Pixels, int, int]:
        """The colours of the tiles that reach the canvas, and where their top left corner goes."""
        tileset, raster = self._tileset(layer, cel)
        (width, height), (rows, columns) = tileset.tile_size, self._tiles_in_view(cel, tileset)
        tiles = self._array(raster).reshape(raster.height // height, height, width, raster.item_bytes)
        numbers = self._array(cel.raster)[rows.start : rows.stop, columns.start : columns.stop, 0].astype(np.uint32)
        id_bits, *flip_bits = cel.raster.tile_bits
        ids = (numbers & id_bits) // max(id_bits & -id_bits, 1)
        used = (ids < len(tiles)) & ((ids != 0) if tileset.zero_is_empty else (numbers != _OLD_EMPTY_TILE))
        flip_x, flip_y, diagonal = (numbers[used] & bits != 0 for bits in flip_bits)
        pictures = np.array(_colors(tiles[ids[used]], palette))
        # The axes are swapped first. Of a tile that is not square, the editor keeps the square at its top left.
        side = min(width, height)
        swapped = pictures[diagonal, :side, :side].swapaxes(1, 2)
        pictures[diagonal] = 0
        pictures[diagonal, :side, :side] = swapped
        pictures[flip_x] = pictures[flip_x, :, ::-1]
        pictures[flip_y] = pictures[flip_y, ::-1]
        pixels = np.zeros((len(rows), height, len(columns), width, palette.shape[1]), np.uint8)
        pixels.swapaxes(1, 2)[used] = pictures
        shape = len(rows) * height, len(columns) * width, palette.shape[1]
        return pixels.reshape(shape), cel.x + columns.start * width, cel.y + rows.start * height


def _drawn_layers(sprite: Sprite, names: set[str] | None) -> set[Layer]:
    """As in the editor's export, a named layer or group counts even if hidden.

    A named group brings what it shows, unless something in it is named too.
    """
    # Each path repeats the names of its groups, so one that is too long to be asked for is cut short.
    longest = max(map(len, names or ()), default=0) + _PATH_SHOWN
    paths: dict[Layer, str] = {}
    for layer in sprite.layers:
        paths[layer] = (f"{paths[layer.groups[-1]]}/{layer.name}" if layer.groups else layer.name)[:longest]
    check_known("layers", names, [*(layer.name for layer in paths), *paths.values()], sprite.node.file)
    drawable = [layer for layer in sprite.layers if not layer.is_reference]
    if names and (references := names.difference(*((layer.name, paths[layer]) for layer in drawable))):
        raise ValueError(f"layers names {min(references)!r}, a reference layer, which is no part of the picture")
    named = {layer for layer in drawable if names and not names.isdisjoint((layer.name, paths[layer]))}
    # A group that shares its name with a layer in it is named by that name no less than the layer is.
    narrowed = {group for layer in named for group in layer.groups if group.name != layer.name}
    drawn: set[Layer] = set()
    for layer in drawable:
        offered = layer.groups[-1] in drawn if layer.groups else names is None
        if (offered and layer.is_visible) or (layer in named and layer not in narrowed):
            drawn.add(layer)
    return drawn


def _colors(pixels: Pixels, palette: Pixels) -> Pixels:
    """Indexed, grey or RGBA pixels, with the channels that the palette has."""
    if pixels.shape[-1] == 1:
        return palette[pixels[..., 0]]
    if palette.shape[1] == 1:
        return pixels[..., -1:]
    return pixels if pixels.shape[-1] == 4 else pixels[..., [0, 0, 0, 1]]


def _product(a: Any, b: Any) -> Any:
    """a * b / 255, to the nearest whole number. It fits in 16 bits throughout."""
    return (a * b + 127) // 255


def _blend(canvas: Pixels, pixels: Pixels, opacity: int) -> None:
    """Porter and Duff's "source over", in place."""
    rows = max(1, _BAND_PIXELS // max(canvas.shape[1], 1))
    for top in range(0, len(canvas), rows):
        below, above = canvas[top : top + rows], pixels[top : top + rows]
        added = above[..., -1:].astype(np.uint16)
        if opacity < 255:
            added = _product(added, opacity)
        alpha = added + below[..., -1:] - _product(added, below[..., -1:])
        if canvas.shape[2] > 1:
            share = added / np.maximum(alpha, 1)
            below[..., :3] = np.rint(below[..., :3] * (1 - share) + above[..., :3] * share)
        below[..., -1:] = alpha

"""Parses an Aseprite file into layers, cels, tilesets, palettes, tags and slices. Pixels stay compressed."""

from __future__ import annotations

import struct
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from abut.assets._files import read_bytes
from abut.assets._limits import ATLAS_ITEMS, MAX_IMAGE_PIXELS, Budget, check_nesting
from abut.assets._node import Node, quoted

_FILE_MAGIC, _FRAME_MAGIC = b"\xe0\xa5", b"\xfa\xf1"
_HEADER_BYTES, _FRAME_HEADER_BYTES, _CHUNK_HEADER_BYTES = 128, 16, 6
_LAYERS_HAVE_OPACITY, _GROUPS_ARE_COMPOSED = 1, 2
_VISIBLE, _BACKGROUND, _REFERENCE = 1, 8, 64
_IMAGE_LAYER, _GROUP_LAYER, _TILEMAP_LAYER = range(3)
_RAW_CEL, _LINKED_CEL, _COMPRESSED_CEL, _TILEMAP_CEL = range(4)
_EXTERNAL_TILES, _EMBEDDED_TILES, _TILE_ZERO_IS_EMPTY = 1, 2, 4
_NINE_PATCH, _HAS_PIVOT = 1, 2
_COLOR_HAS_NAME = 1
_DIRECTIONS = {1: "reverse", 2: "pingpong", 3: "pingpong_reverse"}
_OPAQUE_BLACK = b"\0\0\0\xff"
PALETTE_COLORS = 256


def is_aseprite(path: Path) -> bool:
    """By its extension, or else by the marks of the file and of its first frame."""
    if path.suffix.lower() in (".aseprite", ".ase"):
        return True
    try:
        # Looking into a pipe would take its first bytes away.
        if not path.is_file():
            return False
        with path.open("rb") as file:
            start = file.read(_HEADER_BYTES + _FRAME_HEADER_BYTES)
    except OSError:
        return False
    return start[4:6] == _FILE_MAGIC and start[_HEADER_BYTES + 4 : _HEADER_BYTES + 6] == _FRAME_MAGIC


@dataclass(eq=False)
class Raster:
    """Rows of pixels or of tile numbers, as the file holds them."""

    place: Node
    width: int
    height: int
    item_bytes: int
    data: memoryview
    compressed: bool = True
    # For tile numbers: the bits of the id, and of the flips along x, along y and along the diagonal.
    tile_bits: tuple[int, ...] = ()

    def check_size(self, budget: Budget) -> None:
        check_image_size(self.width, self.height, self.place)
        budget.spend(self.width * self.height, "image pixels", self.place)

    def unpacked(self) -> bytes | memoryview:
        """Never inflates more than one byte past the stated size."""
        size = self.width * self.height * self.item_bytes
        try:
            raw = zlib.decompressobj().decompress(self.data, size + 1) if self.compressed else self.data[:size]
        except zlib.error as error:
            raise self.place.error(f"broken zlib data: {error}") from None
        if len(raw) != size:
            fault = "is cut short of" if len(raw) < size else "goes on past"
            raise self.place.error(f"its data {fault} the {size:,} bytes that {self.width} x {self.height} needs")
        return raw


class Tileset(NamedTuple):
    """The tiles lie in one column. `tiles` is `None` if they are in another file."""

    tile_size: tuple[int, int]
    tiles: Raster | None
    zero_is_empty: bool


@dataclass(eq=False)
class Layer:
    index: int
    name: str
    kind: int
    flags: int
    opacity: int
    tileset_id: int | None
    # The groups around it, from the outermost.
    groups: tuple[Layer, ...]

    @property
    def is_group(self) -> bool:
        return self.kind == _GROUP_LAYER

    @property
    def is_visible(self) -> bool:
        return bool(self.flags & _VISIBLE)

    @property
    def is_background(self) -> bool:
        return bool(self.flags & _BACKGROUND)

    @property
    def is_reference(self) -> bool:
        return bool(self.flags & _REFERENCE)


class Cel(NamedTuple):
    """What one layer shows in one frame. Linked cels share their raster."""

    raster: Raster
    x: int
    y: int
    opacity: int
    z_index: int


@dataclass
class SpriteFrame:
    node: Node
    milliseconds: int
    # Red, green, blue and alpha of each colour that a pixel can name.
    palette: bytes
    cels: dict[Layer, Cel] = field(default_factory=dict)


class _Cursor:
    """Reads little-endian fields in turn."""

    def __init__(self, data: memoryview, place: Node) -> None:
        self.rest, self.place = data, place

    def take(self, size: int) -> memoryview:
        if size > len(self.rest):
            raise self.place.error(f"it is cut short: {size:,} more bytes are needed, and {len(self.rest):,} are left")
        taken, self.rest = self.rest[:size], self.rest[size:]
        return taken

    def read(self, layout: str) -> tuple[Any, ...]:
        return struct.unpack("<" + layout, self.take(struct.calcsize("<" + layout)))

    def text(self) -> str:
        return str(self.take(*self.read("H")), "utf-8", "replace")

    def blocks(self, count: int, label: str, header_bytes: int, first: int) -> Iterator[_Cursor]:
        """Frames and chunks each begin with their own size."""
        outer = self.place
        for number in range(first, first + count):
            self.place = outer.inside({}, f"{label} {number}")
            [size] = self.read("I")
            if size < header_bytes:
                raise self.place.error(f"its size must be at least {header_bytes} bytes, not {size}")
            yield _Cursor(self.take(size - 4), self.place)


class Sprite:
    """One file. `tags` and `slices` have the form that the editor gives them in JSON."""

    def __init__(self, path: Path, budget: Budget) -> None:
        self.node, self.budget = Node({}, path), budget
        self.layers: list[Layer] = []
        self.frames: list[SpriteFrame] = []
        self.tilesets: dict[int, Tileset] = {}
        self.tags: list[dict[str, Any]] = []
        self.slices: list[dict[str, Any]] = []
        self._has_new_palette = False
        file = _Cursor(memoryview(read_bytes(path)), self.node)
        if file.rest[4:6] != _FILE_MAGIC:
            raise self.node.error("not an Aseprite file" if file.rest else "the file is empty")
        header = _Cursor(file.take(_HEADER_BYTES), self.node.inside({}, "header"))
        frame_count, width, height, depth, self._flags, speed, transparent, colors = header.read("6x4HIH8xB3xH")
        if depth not in (8, 16, 32):
            raise header.place.error(f"the colour depth must be 8, 16 or 32 bits, not {depth}")
        if not (frame_count and width and height):
            raise header.place.error(f"it has {frame_count} frames of {width} x {height} pixels")
        check_image_size(width, height, header.place)
        self.size: tuple[int, int] = width, height
        self.pixel_bytes: int = depth // 8
        self.transparent_index: int = transparent
        self.composes_groups = bool(self._flags & _GROUPS_ARE_COMPOSED)
        palette = _OPAQUE_BLACK * min(colors or PALETTE_COLORS, PALETTE_COLORS)
        for frame in file.blocks(frame_count, "frame", _FRAME_HEADER_BYTES, first=0):
            self._read_frame(frame, speed, self.frames[-1].palette if self.frames else palette)

    def _read_frame(self, frame: _Cursor, default_milliseconds: int, palette: bytes) -> None:
        magic, old_count, milliseconds, new_count = frame.read("2sHH2xI")
        if magic != _FRAME_MAGIC:
            raise frame.place.error("it does not begin with the mark of a frame")
        self.frames.append(SpriteFrame(frame.place, milliseconds or default_milliseconds, palette))
        for chunk in frame.blocks(new_count or old_count, "chunk", _CHUNK_HEADER_BYTES, first=1):
            # The other chunks, such as user data and colour profiles, change nothing that collides.
            if reader := _CHUNK_READERS.get(*chunk.read("H")):
                reader(self, chunk)

    def _read_layer(self, chunk: _Cursor) -> None:
        self.budget.spend(1, "layers and cels", chunk.place)
        flags, kind, level, opacity = chunk.read("3H6xB3x")
        name = chunk.text()
        if kind not in (_IMAGE_LAYER, _GROUP_LAYER, _TILEMAP_LAYER):
            raise chunk.place.error(f"layer {quoted(name)} is of type {kind}, which abut does not know")
        tileset_id = chunk.read("I")[0] if kind == _TILEMAP_LAYER else None
        check_nesting(level, "groups", chunk.place)
        groups = (*self.layers[-1].groups, self.layers[-1])[:level] if self.layers else ()
        if len(groups) < level or (groups and not groups[-1].is_group):
            raise chunk.place.error(f"layer {quoted(name)} is at level {level}, but no group comes before it there")
        has_opacity = self._flags & _LAYERS_HAVE_OPACITY and not flags & _BACKGROUND
        self.layers.append(
            Layer(len(self.layers), name, kind, flags, opacity if has_opacity else 255, tileset_id, groups)
        )

    def _read_cel(self, chunk: _Cursor) -> None:
        self.budget.spend(1, "layers and cels", chunk.place)
        index, x, y, opacity, kind, z_index = chunk.read("HhhBHh5x")
        if index >= len(self.layers) or self.layers[index].is_group:
            raise chunk.place.error(f"the cel is for layer {index}, which is not a layer of pixels or tiles")
        layer, frame = self.layers[index], self.frames[-1]
        chunk.place = frame.node.inside({}, f"layer {quoted(layer.name)}")
        if kind == _LINKED_CEL:
            [linked] = chunk.read("H")
            if linked >= len(self.frames) or layer not in self.frames[linked].cels:
                raise chunk.place.error(f"the cel is linked to frame {linked}, which has no cel before it")
            raster = self.frames[linked].cels[layer].raster
        elif kind in (_RAW_CEL, _COMPRESSED_CEL):
            width, height = chunk.read("HH")
            raster = Raster(chunk.place, width, height, self.pixel_bytes, chunk.rest, kind == _COMPRESSED_CEL)
        elif kind == _TILEMAP_CEL and layer.kind == _TILEMAP_LAYER:
            width, height, bits, *tile_bits = chunk.read("3H4I10x")
            if bits not in (8, 16, 32):
                raise chunk.place.error(f"a tile must have 8, 16 or 32 bits, not {bits}")
            raster = Raster(chunk.place, width, height, bits // 8, chunk.rest, tile_bits=tuple(tile_bits))
        else:
            raise chunk.place.error(f"a cel of this layer cannot be of type {kind}")
        frame.cels[layer] = Cel(raster, x, y, opacity, z_index)

    def _read_tileset(self, chunk: _Cursor) -> None:
        tileset_id, flags, count, width, height = chunk.read("3I2H16x")
        chunk.place = self.node.inside({}, f"tileset {quoted(chunk.text() or tileset_id)}")
        if not width or not height:
            raise chunk.place.error(f"its tiles are {width} x {height} pixels")
        if flags & _EXTERNAL_TILES:
            chunk.read("II")
        tiles = None
        if flags & _EMBEDDED_TILES:
            data = chunk.take(*chunk.read("I")) if count else memoryview(b"")
            tiles = Raster(chunk.place, width, height * count, self.pixel_bytes, data)
        self.tilesets[tileset_id] = Tileset((width, height), tiles, bool(flags & _TILE_ZERO_IS_EMPTY))

    def _read_palette(self, chunk: _Cursor) -> None:
        size, first, last = chunk.read("3I8x")
        palette = bytearray(self.frames[-1].palette)
        if size:
            palette = (palette + _OPAQUE_BLACK * PALETTE_COLORS)[: 4 * min(size, PALETTE_COLORS)]
        for index in range(first, min(last + 1, len(palette) // 4)):
            flags, palette[4 * index : 4 * index + 4] = chunk.read("H4s")
            if flags & _COLOR_HAS_NAME:
                chunk.text()
        self.frames[-1].palette, self._has_new_palette = bytes(palette), True

    def _read_old_palette(self, chunk: _Cursor, brightest: int = 255) -> None:
        if self._has_new_palette:
            return
        palette, index = bytearray(self.frames[-1].palette), 0
        for _ in range(*chunk.read("H")):
            skipped, count = chunk.read("BB")
            colors = chunk.take(3 * (count or PALETTE_COLORS))
            index += skipped
            for start in range(0, min(len(colors), 3 * (len(palette) // 4 - index)), 3):
                levels = [min(255, level * 255 // brightest) for level in colors[start : start + 3]]
                palette[4 * index : 4 * index + 3] = levels
                index += 1
        self.frames[-1].palette = bytes(palette)

    def _read_six_bit_palette(self, chunk: _Cursor) -> None:
        self._read_old_palette(chunk, brightest=63)

    def _read_tags(self, chunk: _Cursor) -> None:
        for _ in range(*chunk.read("H8x")):
            self.budget.spend(1, ATLAS_ITEMS, chunk.place)
            first, last, direction = chunk.read("HHB12x")
            self.tags.append(
                {"name": chunk.text(), "from": first, "to": last, "direction": _DIRECTIONS.get(direction, "forward")}
            )

    def _read_slice(self, chunk: _Cursor) -> None:
        count, flags = chunk.read("II4x")
        self.budget.spend(max(count, 1), ATLAS_ITEMS, chunk.place)
        name, keys = chunk.text(), []
        for _ in range(count):
            frame, *bounds = chunk.read("IiiII" + "16x" * bool(flags & _NINE_PATCH))
            keys.append({"frame": frame, "bounds": dict(zip("xywh", bounds, strict=True))})
            if flags & _HAS_PIVOT:
                keys[-1]["pivot"] = dict(zip("xy", chunk.read("ii"), strict=True))
        self.slices.append({"name": name, "keys": keys})

    def _read_old_slices(self, chunk: _Cursor) -> None:
        for _ in range(*chunk.read("I8x")):
            self._read_slice(chunk)


_CHUNK_READERS: dict[int, Any] = {
    0x0004: Sprite._read_old_palette,
    0x0011: Sprite._read_six_bit_palette,
    0x2004: Sprite._read_layer,
    0x2005: Sprite._read_cel,
    0x2018: Sprite._read_tags,
    0x2019: Sprite._read_palette,
    0x2021: Sprite._read_old_slices,
    0x2022: Sprite._read_slice,
    0x2023: Sprite._read_tileset,
}


def check_image_size(width: int, height: int, place: Node) -> None:
    if width * height > MAX_IMAGE_PIXELS:
        raise place.error(f"{width} x {height} pixels is past the limit of {MAX_IMAGE_PIXELS:,} for one image")

"""Where the frames of a packed atlas lie: Aseprite and TexturePacker JSON, and Starling, Kenney and generic XML."""

from __future__ import annotations

import base64
import html
import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING

from abut import AssetError
from abut._shapes.images.pixel_checks import Region
from abut.assets._files import MissingReference, find_file
from abut.assets._limits import ATLAS_ITEMS, Budget
from abut.assets._node import Node, RepeatingFields, quoted
from abut.assets._picture import FilePicture, Picture

if TYPE_CHECKING:
    from lxml.etree import _Element as Element


@dataclass(eq=False)
class Entry:
    """A frame before its pixels are read. `region` is as it lies in `picture`, and `size` is untrimmed."""

    node: Node
    picture: Picture
    region: Region
    size: tuple[int, int]
    offset: tuple[int, int] = (0, 0)
    rotated: bool = False
    origin: tuple[float, float] | None = None
    # Whether the upright frame is to be mirrored along x, and along y.
    mirrored: tuple[bool, bool] = (False, False)
    duration: float | None = None
    slices: dict[str, Region] = field(default_factory=dict)
    # Whether it is one of the cells into which Aseprite's Split Grid cuts a frame.
    is_cell: bool = False

    @property
    def trimmed_size(self) -> tuple[int, int]:
        return self.region[:1:-1] if self.rotated else self.region[2:]


def xml_entries(root: Element, path: Path, image: Picture | None, budget: Budget) -> Iterator[tuple[str, Entry]]:
    if root.tag != "TextureAtlas":
        raise AssetError(f"{path}: not an atlas: the root is <{root.tag!s}>, not <TextureAtlas>")
    frames, sprites = root.findall("SubTexture"), root.findall("sprite")
    atlas = Node(
        {
            **dict(root.items()),
            "frames": [dict(e.items()) for e in frames],
            "sprites": list(map(_sprite_fields, sprites)),
        },
        path,
    )
    if len(root) and not frames and not sprites:
        raise atlas.error(f"<{root[-1].tag!s}> is not supported; export for Starling, which has <SubTexture>")
    picture = image or _picture(atlas, atlas.text("imagePath", ""), budget, is_only_page=True)
    yield from _starling_entries(atlas, picture)
    for node in atlas.children("sprites", "frame", "n"):
        # Free Texture Packer alone states a scale and a format, and gives the upright size of a turned frame.
        entry = _generic_entry(node, picture, is_upright="scale" in atlas and "format" in atlas)
        yield node.text("n"), entry


def _sprite_fields(sprite: Element) -> dict[str, object]:
    return {**dict(sprite.items()), "triangles": sprite.find("triangles")}


def _generic_entry(node: Node, picture: Picture, is_upright: bool) -> Entry:
    """A <sprite> of TexturePacker's generic XML, which holds what its JSON does under other names."""
    if not all(key in node for key in "nxywh"):
        raise node.error("a <sprite> is not supported without n, x, y, w and h")
    rotated = node.choice("r", ("y", "n"), "n") == "y"
    width, height = ("h", "w") if rotated and not is_upright else ("w", "h")
    fields = {
        "frame": {"x": node.number("x"), "y": node.number("y"), "w": node.number(width), "h": node.number(height)},
        "spriteSourceSize": {"x": node.number("oX", 0), "y": node.number("oY", 0)},
        "sourceSize": {"w": node.number("oW"), "h": node.number("oH")} if "oW" in node or "oH" in node else None,
        "pivot": {"x": node.number("pX", 0), "y": node.number("pY", 0)},
        "rotated": rotated,
        "triangles": node.get("triangles"),
    }
    return _fitting(_json_entry(Node(fields, node.file, node.place), picture))


def _starling_entries(atlas: Node, picture: Picture) -> Iterator[tuple[str, Entry]]:
    # Adobe Animate writes a pivot on the first of a numbered run of frames alone, and Starling carries it on.
    pivots: dict[str, tuple[float, float]] = {}
    for node in atlas.children("frames", "frame"):
        name = node.text("name")
        run = name.rstrip("0123456789") or name
        if "pivotX" in node or "pivotY" in node:
            pivots[run] = (node.number("pivotX", 0), node.number("pivotY", 0))
        entry = Entry(node, picture, _packed_region(node, "width", "height"), (0, 0), origin=pivots.get(run))
        entry.rotated, entry.mirrored = node.flag("rotated"), (node.flag("flipX"), node.flag("flipY"))
        size = _pixels(node, "frameWidth", 0), _pixels(node, "frameHeight", 0)
        entry.size = size[0] or entry.trimmed_size[0], size[1] or entry.trimmed_size[1]
        if any(size):
            entry.offset = _nearest(-node.number("frameX", 0)), _nearest(-node.number("frameY", 0))
        yield name, entry


def json_entries(root: Node, image: Picture | None, budget: Budget) -> Iterator[tuple[str, Entry]]:
    if "frames" in root:
        pages = [(root, root.child("meta"))]
    elif "textures" in root:
        pages = [(page, page) for page in root.children("textures", "texture", "image")]
    else:
        raise root.error("not an atlas: it has no frames")
    if image and len(pages) > 1:
        raise ValueError(f"image stands for one picture, but {root.file} has {len(pages)}")
    for page, meta in pages:
        picture = image or _picture(meta, meta.text("image", ""), budget, is_only_page=len(pages) == 1)
        named = []
        for name, node in _frame_nodes(page, may_repeat=is_from_aseprite(meta)):
            budget.spend(1, ATLAS_ITEMS, node)
            named.append((name, _json_entry(node, picture)))
        if is_from_aseprite(meta):
            _mark_cells(named)
        yield from ((name, _fitting(entry)) for name, entry in named)


def is_from_aseprite(meta: Node) -> bool:
    return "aseprite" in str(meta.fields.get("app")).lower()


def _frame_nodes(page: Node, may_repeat: bool) -> Iterator[tuple[str, Node]]:
    frames = page.get("frames")
    if not isinstance(frames, dict):
        yield from ((node.text("filename"), node) for node in page.children("frames", "frame", "filename"))
        return
    if isinstance(frames, RepeatingFields) and not may_repeat:
        raise page.error(
            f"the name {quoted(next(iter(frames.repeats)))} is used twice; export with a name for each frame"
        )
    for name, fields in frames.pairs if isinstance(frames, RepeatingFields) else frames.items():
        yield name, page.inside(fields, f"frame {quoted(name)}")


def _mark_cells(named: list[tuple[str, Entry]]) -> None:
    """Split Grid gives each cell its frame's name, its own size as the untrimmed one, and its place as the trim."""
    uses = Counter(name for name, _ in named)
    whole = [(name, entry) for name, entry in named if entry.size == entry.trimmed_size]
    if any(any(entry.offset) and (uses[name] > 1 or not _fits(entry)) for name, entry in whole):
        for _, entry in whole:
            entry.offset, entry.is_cell = (0, 0), True


def _fits(entry: Entry) -> bool:
    spans = zip(entry.offset, entry.trimmed_size, entry.size, strict=True)
    return not all(entry.trimmed_size) or all(-length < start < side for start, length, side in spans)


def _fitting(entry: Entry) -> Entry:
    if not _fits(entry):
        (width, height), size = entry.trimmed_size, entry.size
        raise entry.node.error(
            f"{width} x {height} pixels at {entry.offset} do not fit its untrimmed {size[0]} x {size[1]}"
        )
    return entry


def _json_entry(node: Node, picture: Picture) -> Entry:
    if "triangles" in node:
        raise node.error("polygon packing is not supported, since frames overlap; pack rectangles")
    # The size in "frame" is the upright one, even if the frame lies on its side.
    x, y, width, height = _packed_region(node.child("frame"), "w", "h")
    trim, source, rotated = node.child("spriteSourceSize"), node.child("sourceSize"), node.flag("rotated")
    # Aseprite counts its inner padding in the frame, and not in the trimmed size.
    padding = width - _pixels(trim, "w", width)
    if padding > 0 and padding % 2 == 0 and padding == height - _pixels(trim, "h", height):
        x, y, width, height = x + padding // 2, y + padding // 2, width - padding, height - padding
    region = (x, y, height, width) if rotated else (x, y, width, height)
    offset = _nearest(trim.number("x", 0)), _nearest(trim.number("y", 0))
    size = (_pixels(source, "w", width), _pixels(source, "h", height))
    entry = Entry(node, picture, region, size, offset, rotated)
    for key in ("anchor", "pivot"):
        if key in node:
            entry.origin = (node.child(key).number("x") * size[0], node.child(key).number("y") * size[1])
    if "duration" in node:
        if node.number("duration") < 0:
            raise node.wrong("duration", "at least 0")
        entry.duration = node.number("duration") / 1000
    return entry


def _packed_region(node: Node, width: str, height: str) -> Region:
    """A packer that scales its sheet writes fractions. The frame then has the pixels whose centres it covers."""
    x, y, _, _ = (_pixels(node, key) for key in ("x", "y", width, height))
    right, bottom = node.number("x") + node.number(width), node.number("y") + node.number(height)
    return x, y, _nearest(right) - x, _nearest(bottom) - y


def _pixels(node: Node, key: str, default: int | None = None) -> int:
    number = node.number(key, default)
    if number < 0:
        raise node.wrong(key, "a whole number of at least 0")
    return _nearest(number)


def _nearest(number: float) -> int:
    return math.floor(number + 0.5)


def _picture(meta: Node, reference: str, budget: Budget, is_only_page: bool) -> Picture:
    """The image that is named, or else the one that has the atlas's own name, as when both were renamed."""
    if reference.startswith("data:"):
        try:
            return FilePicture(meta, base64.b64decode(reference.partition(",")[2]), budget)
        except ValueError as error:
            raise meta.error(f"the embedded image is broken base64: {error}") from None
    reference = reference or meta.file.stem + ".png"
    # Free Texture Packer escapes the name as for HTML, or leaves out its extension. Web games add a query to it.
    named = PureWindowsPath(html.unescape(reference).partition("?")[0])
    try:
        found = find_file(meta, reference, named.as_posix(), named.name, named.name + ".png")
        return FilePicture(meta, found, budget)
    except MissingReference as error:
        missing = error
    namesakes = [meta.file.stem + suffix for suffix in (named.suffix, ".png") if suffix != meta.file.suffix]
    try:
        picture = FilePicture(meta, find_file(meta, reference, *namesakes * is_only_page), budget)
    except MissingReference:
        # Looked for again once its pixels are needed, so that a fault in the frames is told first.
        return FilePicture(meta, reference, budget)
    stated = meta.child("size")
    if "size" in meta and picture.size != (_pixels(stated, "w"), _pixels(stated, "h")):
        raise MissingReference(f"{missing}, and the image with the atlas's own name is of another size")
    return picture

"""Reads where the frames of an atlas lie: Aseprite and TexturePacker JSON, Starling and Kenney XML."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from xml.etree.ElementTree import Element

from abut import AssetError
from abut._shapes.images.pixel_checks import Region
from abut.assets._files import MissingReference, find_file, read_document
from abut.assets._limits import Budget
from abut.assets._node import Node, quoted
from abut.assets._picture import Picture

_ENTRIES = "frames, animation steps and slices"


@dataclass(eq=False)
class Entry:
    """A frame before its pixels are read. `region` is as it lies in `picture`, and `size` is untrimmed."""

    node: Node
    picture: Picture
    region: Region
    rotated: bool
    offset: tuple[int, int]
    size: tuple[int, int]
    origin: tuple[float, float] | None = None
    duration: float | None = None
    slices: dict[str, Region] = field(default_factory=dict)


class Layout:
    """The entries and animations of one atlas file."""

    def __init__(self, path: Path, budget: Budget) -> None:
        self.entries: dict[str, Entry] = {}
        self.animations: dict[str, list[Entry]] = {}
        self._budget = budget
        document = read_document(path)
        if isinstance(document, Node):
            self._read_json(document)
        else:
            self._read_xml(document, path)

    def _add(self, name: str, entry: Entry) -> None:
        if name in self.entries:
            raise entry.node.error("another frame has the same name; export with a name for each frame")
        self._budget.spend(1, _ENTRIES, entry.node)
        self.entries[name] = entry

    def _animate(self, name: str, steps: list[Entry], place: Node) -> None:
        if name in self.animations:
            raise place.error(f"{quoted(name)} is also the name of a tag")
        self._budget.spend(len(steps), _ENTRIES, place)
        self.animations[name] = steps

    def _read_xml(self, root: Element, path: Path) -> None:
        if root.tag != "TextureAtlas":
            raise AssetError(f"{path}: not an atlas: the root is <{root.tag}>, not <TextureAtlas>")
        atlas = Node({**root.attrib, "frames": [element.attrib for element in root]}, path)
        picture = Picture(atlas, _xml_image(atlas), self._budget)
        # Adobe Animate writes a pivot on the first of a numbered run of frames alone, and Starling carries it on.
        pivots: dict[str, tuple[float, float]] = {}
        for element, node in zip(root, atlas.children("frames", "frame"), strict=True):
            if element.tag != "SubTexture":
                raise atlas.error(f"<{element.tag}> is not supported; export for Starling, which has <SubTexture>")
            name, region, rotated = node.text("name"), _region(node, "width", "height"), node.flag("rotated")
            width, height = region[:1:-1] if rotated else region[2:]
            offset = (-node.integer("frameX", 0, minimum=None), -node.integer("frameY", 0, minimum=None))
            size = (node.integer("frameWidth", 0) or width, node.integer("frameHeight", 0) or height)
            run = name.rstrip("0123456789") or name
            if "pivotX" in node or "pivotY" in node:
                pivots[run] = (node.number("pivotX", 0), node.number("pivotY", 0))
            self._add(name, Entry(node, picture, region, rotated, offset, size, pivots.get(run)))

    def _read_json(self, root: Node) -> None:
        for name, entry in _json_entries(root, self._budget):
            self._add(name, entry)
        meta, ordered = root.child("meta"), list(self.entries.values())
        for name, tag in _named_apart(list(meta.children("frameTags", "tag"))):
            self._animate(name, _playing_order(tag, ordered), tag)
        for name, piece in _named_apart(list(meta.children("slices", "slice"))):
            self._apply_slice(name, piece, ordered)
        self._read_named_animations(root)

    def _apply_slice(self, name: str, piece: Node, ordered: list[Entry]) -> None:
        """Each key holds until the next, and an empty one hides the slice."""
        keys = sorted(piece.children("keys", "key"), key=lambda key: key.integer("frame"))
        spans = pairwise([*(key.integer("frame") for key in keys), len(ordered)])
        for key, (start, end) in zip(keys, spans, strict=True):
            x, y, width, height = bounds = _region(key.child("bounds"), "w", "h", minimum=None)
            shown = ordered[start:end] if width and height else []
            self._budget.spend(len(shown), _ENTRIES, key)
            for entry in shown:
                entry.slices[name] = bounds
                if entry.origin is None and "pivot" in key:
                    entry.origin = (x + key.child("pivot").number("x"), y + key.child("pivot").number("y"))

    def _read_named_animations(self, root: Node) -> None:
        """TexturePacker's lists of frame names, which may reach into the other files of a multipack."""
        animations, known = root.child("animations"), dict(self.entries)
        packs = list(root.child("meta").items("related_multi_packs"))
        for name in animations.fields:
            steps = []
            for step in animations.items(name):
                while str(step) not in known and packs:
                    pack = read_document(find_file(root, str(packs.pop())))
                    for other, entry in _json_entries(pack, self._budget) if isinstance(pack, Node) else ():
                        self._budget.spend(1, _ENTRIES, entry.node)
                        known.setdefault(other, entry)
                if not isinstance(step, str) or step not in known:
                    raise animations.error(f"{quoted(name)} plays {quoted(step)}, which is not a frame")
                steps.append(known[step])
            self._animate(name, steps, animations)


def _named_apart(nodes: list[Node]) -> Iterator[tuple[str, Node]]:
    """Aseprite lets tags and slices share a name. The first keeps it, and the next is "name (2)"."""
    given = {node.text("name") for node in nodes}
    uses: Counter[str] = Counter()
    for node in nodes:
        name = node.text("name")
        uses[name] += 1
        while uses[name] > 1 and f"{name} ({uses[name]})" in given:
            uses[name] += 1
        yield name if uses[name] == 1 else f"{name} ({uses[name]})", node


def _xml_image(atlas: Node) -> str:
    """Kenney's atlases all name sheet.png, and their real image has the XML file's own name."""
    namesake = atlas.file.stem + ".png"
    named = atlas.text("imagePath", "") or namesake
    for reference in (named, namesake):
        try:
            find_file(atlas, reference)
        except MissingReference:
            continue
        return reference
    return named


def _json_entries(root: Node, budget: Budget) -> Iterator[tuple[str, Entry]]:
    if "frames" in root:
        pages = [(root, root.child("meta"))]
    elif "textures" in root:
        pages = [(page, page) for page in root.children("textures", "texture", "image")]
    else:
        raise root.error("not an atlas: it has no frames")
    for page, meta in pages:
        picture = Picture(meta, meta.text("image", "") or root.file.stem + ".png", budget)
        if isinstance(page.fields.get("frames"), dict):
            for name, fields in page.fields["frames"].items():
                yield name, _json_entry(page.inside(fields, f"frame {quoted(name)}"), picture)
        else:
            for node in page.children("frames", "frame", "filename"):
                yield node.text("filename"), _json_entry(node, picture)


def _json_entry(node: Node, picture: Picture) -> Entry:
    if "triangles" in node:
        raise node.error("polygon packing is not supported, since frames overlap; pack rectangles")
    # The size in "frame" is the upright one, even if the frame lies on its side.
    x, y, width, height = _region(node.child("frame"), "w", "h")
    trim, source, rotated = node.child("spriteSourceSize"), node.child("sourceSize"), node.flag("rotated")
    # Aseprite counts its inner padding in the frame, and not in the trimmed size.
    padding = width - trim.integer("w", width)
    if padding > 0 and padding % 2 == 0 and padding == height - trim.integer("h", height):
        x, y, width, height = x + padding // 2, y + padding // 2, width - padding, height - padding
    region = (x, y, height, width) if rotated else (x, y, width, height)
    offset = (trim.integer("x", 0, minimum=None), trim.integer("y", 0, minimum=None))
    size = (source.integer("w", width), source.integer("h", height))
    entry = Entry(node, picture, region, rotated, offset, size)
    for key in ("anchor", "pivot"):
        if key in node:
            entry.origin = (node.child(key).number("x") * size[0], node.child(key).number("y") * size[1])
    if "duration" in node:
        if node.number("duration") < 0:
            raise node.wrong("duration", "at least 0")
        entry.duration = node.number("duration") / 1000
    return entry


def _region(node: Node, width: str, height: str, minimum: int | None = 0) -> Region:
    x, y = node.integer("x", minimum=minimum), node.integer("y", minimum=minimum)
    return x, y, node.integer(width), node.integer(height)


def _playing_order(tag: Node, ordered: list[Entry]) -> list[Entry]:
    first, last = tag.integer("from"), tag.integer("to")
    if not first <= last < len(ordered):
        raise tag.error(f"it runs from frame {first} to {last}, but the frames are 0 to {len(ordered) - 1}")
    direction = tag.choice("direction", ("forward", "reverse", "pingpong", "pingpong_reverse"), "forward")
    steps = ordered[first : last + 1]
    if direction.endswith("reverse"):
        steps.reverse()
    return steps + steps[-2:0:-1] if direction.startswith("pingpong") else steps

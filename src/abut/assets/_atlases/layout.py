"""The entries and animations of one atlas file, with its tags and slices applied."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from operator import attrgetter
from pathlib import Path

from abut.assets._aseprite.document import Sprite, is_aseprite
from abut.assets._aseprite.render import Renderer
from abut.assets._atlases.entries import Entry, is_from_aseprite, json_entries, xml_entries
from abut.assets._atlases.export import Doubt, Export, Tag
from abut.assets._atlases.names import carry_an_emptied_tag
from abut.assets._atlases.timeline import Step, Timeline, deal_slices, in_order, timelines
from abut.assets._files import find_file, read_document
from abut.assets._limits import ATLAS_ITEMS, Budget
from abut.assets._node import Node, keep_repeats, quoted
from abut.assets._picture import Picture, SpritePicture

_FRAME, _KEY_FRAME = attrgetter("frame"), attrgetter("key_frame")


class Layout:
    """`image` stands for the picture of a packed atlas, and `layers` chooses among those of an Aseprite file."""

    def __init__(self, path: Path, budget: Budget, image: Picture | None, layers: set[str] | None) -> None:
        self.entries: dict[str, Entry] = {}
        self.animations: dict[str, list[Entry]] = {}
        # Why each of "animations", "slices" and "origin" cannot be known, if it cannot.
        self.doubts: dict[str, str] = {}
        self._budget = budget
        if is_aseprite(path):
            if image:
                raise ValueError(f"image is for an atlas that names one, but {path} holds its own pixels")
            self._read_sprite(Sprite(path, budget), layers)
            return
        document = read_document(path, keep_repeats)
        if layers is not None:
            raise ValueError(f"layers is for Aseprite's own files, but {path} is a packed atlas")
        if isinstance(document, Node):
            self._read_json(document, image)
        else:
            self._add(self._counted(xml_entries(document, path, image, budget)))

    def _read_json(self, root: Node, image: Picture | None) -> None:
        meta, frames = root.child("meta"), list(json_entries(root, image, self._budget))
        names, entries = [name for name, _ in frames], [entry for _, entry in frames]
        self._add(zip(_named_apart(names), entries, strict=True) if is_from_aseprite(meta) else frames)
        export, sprites = Export(meta, isinstance(root.fields.get("frames"), dict)), []
        lacks_tag = carry_an_emptied_tag(names, export)
        try:
            if lacks_tag:
                raise export.doubt("a name carries a tag that the file gives no frames")
            if export.tags or export.slices:
                sprites = timelines(names, entries, export)
                self._apply_tags(sprites)
                self._apply_slices(sprites, deal_slices(export, sprites))
        except Doubt as doubt:
            has_pivot = any("pivot" in key for piece in export.slices for key in piece.children("keys", "key"))
            affected = {
                "animations": lacks_tag or (export.tags and not sprites),
                "slices": export.slices,
                "origin": has_pivot,
            }
            self.doubts = {name: str(doubt) for name, is_affected in affected.items() if is_affected}
        self._read_named_animations(root)

    def _counted(self, entries: Iterable[tuple[str, Entry]]) -> Iterator[tuple[str, Entry]]:
        for name, entry in entries:
            self._budget.spend(1, ATLAS_ITEMS, entry.node)
            yield name, entry

    def _read_sprite(self, sprite: Sprite, layers: set[str] | None) -> None:
        renderer, whole = Renderer(sprite, layers, len(sprite.frames)), (0, 0, *sprite.size)
        for index, frame in enumerate(sprite.frames):
            picture, seconds = SpritePicture(sprite, renderer, index), frame.milliseconds / 1000
            self._add(self._counted([(str(index), Entry(frame.node, picture, whole, sprite.size, duration=seconds))]))
        export = Export(Node({"frameTags": sprite.tags, "slices": sprite.slices}, sprite.node.file))
        for tag in export.tags:
            if tag.first > tag.last:
                raise tag.node.error(f"it runs backwards, from frame {tag.first} to {tag.last}")
        sprites = in_order(list(self.entries.values()), export.tags)
        self._apply_tags(sprites)
        self._apply_slices(sprites, [export.slices])

    def _add(self, entries: Iterable[tuple[str, Entry]]) -> None:
        for name, entry in entries:
            if name in self.entries:
                raise entry.node.error("another frame has the same name; export with a name for each frame")
            self.entries[name] = entry

    def _apply_tags(self, sprites: list[Timeline]) -> None:
        """Of layers that were exported apart, the first has the tag's name, and each has "tag (layer)" too."""
        played: list[tuple[str, Tag, list[Entry]]] = []
        for sprite in sprites:
            for position, (layer, steps) in enumerate(sprite.layers.items()):
                for tag, entries in self._tagged(sprite.tags, sorted(steps, key=_FRAME)):
                    names = [tag.name] * (position == 0) + [f"{tag.name} ({layer})"] * (len(sprite.layers) > 1)
                    played += [(name, tag, entries) for name in names]
        for name, (_, tag, entries) in zip(_named_apart([name for name, _, _ in played]), played, strict=True):
            self.animations[name] = _playing_order(tag, entries)
            self._budget.spend(len(self.animations[name]) - len(entries), ATLAS_ITEMS, tag.node)

    def _tagged(self, tags: list[Tag], steps: list[Step]) -> Iterator[tuple[Tag, list[Entry]]]:
        """Each tag that was exported, with its frames. Nested tags that were exported apart repeat frames."""
        named = {step.tag for step in steps if step.tag}
        reach = -1
        for tag in tags:
            within = steps[bisect_left(steps, tag.first, key=_FRAME) : bisect_right(steps, tag.last, key=_FRAME)]
            self._budget.spend(max(len(within), 1), ATLAS_ITEMS, tag.node)
            by_frame = {step.frame: step.entry for step in within if step.tag is tag or tag not in named}
            reach = max(reach, tag.last) if tag in named else reach
            is_exported = not named or tag.last <= reach or len(by_frame) > tag.last - tag.first
            if by_frame and is_exported:
                yield tag, list(by_frame.values())

    def _apply_slices(self, sprites: list[Timeline], owned: list[list[Node]]) -> None:
        for sprite, slices in zip(sprites, owned, strict=True):
            names = list(_named_apart([piece.text("name") for piece in slices]))
            for unsorted in sprite.layers.values():
                steps = sorted(unsorted, key=_KEY_FRAME)
                for name, piece in zip(names, slices, strict=True):
                    self._apply_slice(name, piece, steps)

    def _apply_slice(self, name: str, piece: Node, steps: list[Step]) -> None:
        """Each key holds until the next, and an empty one hides the slice."""
        keys = sorted(piece.children("keys", "key"), key=lambda key: key.integer("frame"))
        starts = [bisect_left(steps, key.integer("frame"), key=_KEY_FRAME) for key in keys]
        for key, (start, end) in zip(keys, pairwise([*starts, len(steps)]), strict=True):
            bounds = key.child("bounds")
            x, y = bounds.integer("x", minimum=None), bounds.integer("y", minimum=None)
            width, height = bounds.integer("w"), bounds.integer("h")
            shown = steps[start:end] if width and height else []
            self._budget.spend(max(len(shown), 1), ATLAS_ITEMS, key)
            for _, _, entry, _ in shown:
                entry.slices[name] = (x, y, width, height)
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
                    pack = read_document(find_file(root, str(packs.pop())), keep_repeats)
                    others = json_entries(pack, None, self._budget) if isinstance(pack, Node) else ()
                    for other, entry in others:
                        known.setdefault(other, entry)
                if not isinstance(step, str) or step not in known:
                    raise animations.error(f"{quoted(name)} plays {quoted(step)}, which is not a frame")
                steps.append(known[step])
            if name in self.animations:
                raise animations.error(f"{quoted(name)} is also the name of a tag")
            self._budget.spend(len(steps), ATLAS_ITEMS, animations)
            self.animations[name] = steps


def _named_apart(names: list[str]) -> Iterator[str]:
    """Aseprite lets tags, slices and frames share a name. The first keeps it, and the next is "name (2)"."""
    given = set(names)
    uses: Counter[str] = Counter()
    for name in names:
        uses[name] += 1
        while uses[name] > 1 and f"{name} ({uses[name]})" in given:
            uses[name] += 1
        yield name if uses[name] == 1 else f"{name} ({uses[name]})"


def _playing_order(tag: Tag, entries: list[Entry]) -> list[Entry]:
    direction = tag.node.choice("direction", ("forward", "reverse", "pingpong", "pingpong_reverse"), "forward")
    steps = entries[::-1] if direction.endswith("reverse") else entries
    return steps + steps[-2:0:-1] if direction.startswith("pingpong") else steps

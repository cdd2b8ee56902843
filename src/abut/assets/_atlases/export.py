"""What an Aseprite export says of its timeline, whose frames its tags and slice keys count whether exported or not."""

from __future__ import annotations

import re
from typing import NamedTuple

from abut import AssetError
from abut.assets._atlases.entries import is_from_aseprite
from abut.assets._node import Node, quoted


class Doubt(AssetError):
    """The file does not tell which frames its tags or slices mean."""


class Tag(NamedTuple):
    node: Node
    name: str
    first: int
    last: int

    @property
    def length(self) -> int:
        return self.last + 1 - self.first

    def precedes(self, other: Tag) -> bool:
        """Whether one sprite may list the two in this order: by their first frames, and the longer first."""
        return (self.first, other.last) <= (other.first, self.last) and self[1:] != other[1:]


class Export:
    def __init__(self, meta: Node, is_hash: bool = False) -> None:
        self.is_hash = is_hash  # Any tool that saves JSON may then have changed the order of the frames.
        self.meta, self.slices = meta, list(meta.children("slices", "slice"))
        # From 1.1.10 to 1.2.34, and up to 1.3-beta14, Ignore Empty moved the tags to count the exported frames alone.
        version = re.match(r"1\.([123])(?:\.(\d{1,3})|-beta(\d{1,3}))?", str(meta.fields.get("version")))
        minor, patch, beta = map(int, version.groups("0")) if version and is_from_aseprite(meta) else (0, 0, 0)
        self.moves_tags = 0 < beta < 15 if minor == 3 else (1, 10) <= (minor, patch) < (2, 35)
        tags = [
            Tag(node, node.text("name"), node.integer("from", minimum=None), node.integer("to", minimum=None))
            for node in meta.children("frameTags", "tag")
        ]
        self.tags = [tag for tag in tags if tag.length or not self.moves_tags]
        layers = list(meta.children("layers", "layer")) if self.tags or self.slices else []
        self.layers = {layer.text("name", "") for layer in layers}
        self.last_tagged = max((tag.last for tag in self.tags), default=-1)
        self.last_key = max(map(last_key, self.slices), default=0)
        self.repeated_slices = len(self.slices) - len({piece.text("name") for piece in self.slices})
        # A tag that was moved to nothing shows that frames were left out, and slice keys still count those.
        self.emptied = {tag.name for tag in tags} - {tag.name for tag in self.tags}
        self.keys_count_gaps = self.last_key > 0 and len(self.tags) < len(tags)
        # The last frame that the file mentions. Only a cel that has user data or a z-index is listed.
        cels = (cel.integer("frame") for layer in layers for cel in layer.children("cels", "cel"))
        self.reach = max(self.last_tagged, self.last_key, *cels)

    def doubt(self, cause: str) -> Doubt:
        return Doubt(f"{self.meta.file}: tags and slices cannot be placed: {cause}; load the .aseprite file instead")

    def check_tags_fit(self, length: float) -> None:
        for tag in self.tags:
            if not 0 <= tag.first <= tag.last < length:
                fault = f"but the frames are 0 to {length - 1}" if tag.last >= length else "which is no range"
                raise self.doubt(f"tag {quoted(tag.name)} runs from frame {tag.first} to {tag.last}, {fault}")


def last_key(piece: Node) -> int:
    return max((key.integer("frame") for key in piece.children("keys", "key")), default=0)

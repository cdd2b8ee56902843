"""What an Aseprite export says of itself, apart from the names of its frames."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import pairwise, starmap
from typing import NamedTuple

from abut import AssetError
from abut.assets._atlases.owners import Tag, is_listed_before, read_tag
from abut.assets._node import Node

ADVICE = "export one sprite with all its frames and the default frame names, or load its .aseprite file"

_VERSION = re.compile(r"1\.([123])(?:\.(\d{1,3})|-beta(\d{1,3}))?")


class Export(NamedTuple):
    """`has_empty_frame` reads the pixels. If it is true, Ignore Empty was off."""

    meta: Node
    tags: list[Tag]
    slices: list[Node]
    has_empty_frame: Callable[[], bool]

    @property
    def last_tagged(self) -> int:
        return max((tag.last for tag in self.tags), default=-1)

    @property
    def last_key(self) -> int:
        return max(map(last_key_of, self.slices), default=0)

    @property
    def needs_numbers(self) -> bool:
        """Whether it matters where the frames lie on the timeline."""
        return bool(self.tags or self.last_key)

    @property
    def layers(self) -> list[str]:
        return [layer.text("name", "") for layer in self.meta.children("layers", "layer")]

    @property
    def frames_with_cels(self) -> set[int]:
        """Only a cel that has user data or a z-index is listed."""
        layers = self.meta.children("layers", "layer")
        return {cel.integer("frame") for layer in layers for cel in layer.children("cels", "cel")}

    @property
    def may_be_one_sprite(self) -> bool:
        slice_names = {piece.text("name") for piece in self.slices}
        return all(starmap(is_listed_before, pairwise(self.tags))) and len(slice_names) == len(self.slices)

    def doubt(self, cause: str) -> AssetError:
        return self.meta.error(f"{cause}; {ADVICE}")


def read_export(meta: Node, has_empty_frame: Callable[[], bool]) -> Export:
    nodes = list(meta.children("frameTags", "tag"))
    if tags_skip_empty_frames(meta):  # a tag that has lost all its frames then ends just before it starts
        nodes = [node for node in nodes if node.integer("to", minimum=None) != node.integer("from") - 1]
    return Export(meta, list(map(read_tag, nodes)), list(meta.children("slices", "slice")), has_empty_frame)


def is_from_aseprite(meta: Node) -> bool:
    return "aseprite" in str(meta.fields.get("app")).lower()


def tags_skip_empty_frames(meta: Node) -> bool:
    """From 1.1.10 to 1.2.34, and up to 1.3-beta14, Ignore Empty moved the tags to count the exported frames alone.

    It left the names and slice keys as they were, and mostly the tags too if layers were exported apart.
    """
    version = _VERSION.match(str(meta.fields.get("version"))) if is_from_aseprite(meta) else None
    if not version:
        return False
    minor, patch, beta = (int(part or 0) for part in version.groups())
    return 0 < beta < 15 if minor == 3 else (1, 10) <= (minor, patch) < (2, 35)


def is_undated_build(meta: Node) -> bool:
    """One that was compiled from source may call itself 1.x-dev or 1.3-dev, whatever its age."""
    return is_from_aseprite(meta) and str(meta.fields.get("version")).startswith(("1.x", "1.3-dev"))


def last_key_of(piece: Node) -> int:
    return max((key.integer("frame") for key in piece.children("keys", "key")), default=0)

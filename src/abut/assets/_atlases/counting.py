"""Tells when the names of an Aseprite export show that its frames are all there, and in the timeline's order."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import count, pairwise, starmap

from abut.assets._atlases.owners import Tag, is_listed_before

_SPRITE_EXTENSIONS = (".aseprite", ".ase")


def is_whole_timeline(names: list[str], tags: list[Tag]) -> bool:
    if _count_before_last_number(names):
        return True
    if not tags and any(" #" in name for name in names):
        return False  # The numbers may count from the start of a tag that is not listed.
    # Tags that are out of order, and stop short of the last frame, may be those of several sprites.
    spare_frames = len(names) - max((tag.last + 1 for tag in tags), default=0)
    if spare_frames < 0 or (spare_frames and not all(starmap(is_listed_before, pairwise(tags)))):
        return False
    readings: tuple[tuple[list[Tag], bool], ...] = ([], False), (tags, False), (tags, True)
    return any(_share_a_format(names, named, base, from_tag) for base in (0, 1) for named, from_tag in readings)


def _count_before_last_number(names: list[str]) -> bool:
    """Whether a number before the last one runs 0, 1, 2 through the list, as when names end in a duration."""
    columns = zip(*(re.findall(r"\d{1,9}", name)[:-1] for name in names), strict=False)
    return any(len(column) > 1 and list(map(int, column)) == list(range(len(column))) for column in columns)


def _share_a_format(names: list[str], tags: list[Tag], base: int, from_tag: bool) -> bool:
    """Whether the names are all alike once each has lost the tag and the number that its place in the list gives it.

    This holds even where a tag or title that ends in a digit runs into the number, as in `attack10`.
    """
    rests = set()
    for (place, name), tag in zip(enumerate(names), _innermost_tags(tags), strict=False):
        before, _, after = name.rpartition(tag.name) if tag and tag.name else (name, "", "")
        number = base + place - (tag.first if tag and from_tag else 0)
        before, digits, after = (before + after).rpartition(str(number))
        rests.add((before.rstrip("0"), after))
        # In a name of the default kind, any other number may be part of a title or a layer's name.
        if name.lower().endswith(_SPRITE_EXTENSIONS) and (base or not before.endswith(" ")):
            return False
        if not digits or after[:1].isdigit() or len(rests) > 1:
            return False
    return True


def _innermost_tags(tags: list[Tag]) -> Iterator[Tag | None]:
    """For frames 0, 1, 2 and so on without end, the tag that began last among those that hold the frame."""
    waiting = sorted(tags, key=lambda tag: (-tag.first, tag.last))
    begun: list[Tag] = []
    for frame in count():
        while waiting and waiting[-1].first == frame:
            begun.append(waiting.pop())
        while begun and begun[-1].last < frame:
            begun.pop()
        yield begun[-1] if begun else None

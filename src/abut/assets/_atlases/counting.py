"""How the names of an Aseprite export count its frames: whether all are there and in order, and from what number."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import count, pairwise, starmap

from abut.assets._atlases.export import ADVICE, Export
from abut.assets._atlases.names import SPRITE_EXTENSIONS, Name, by_sprite, have_source_names, numbers_by_run
from abut.assets._atlases.owners import Tag, is_listed_before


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


def carry_their_tags(names: list[str], tags: list[Tag]) -> bool:
    """Whether the tags fit the list, and each name holds the tag that its place in the list gives it."""
    placed = zip(names, _innermost_tags(tags), strict=False)
    return all(tag.last < len(names) for tag in tags) and all(not tag or tag.name in name for name, tag in placed)


def _count_before_last_number(names: list[str]) -> bool:
    """Whether a number before the last one runs 0, 1, 2 through the list, as when names end in a duration."""
    columns = zip(*(re.findall(r"\d{1,9}", name)[:-1] for name in names), strict=False)
    return any(len(column) > 1 and list(map(int, column)) == list(range(len(column))) for column in columns)


def _share_a_format(names: list[str], tags: list[Tag], base: int, from_tag: bool) -> bool:
    """Whether the names are all alike once each has lost the tag and the number that its place in the list gives it.

    This holds even where a tag or title that ends in a digit runs into the number, as in `attack10`.
    """
    rests, has_tags = set(), set()
    for (place, name), tag in zip(enumerate(names), _innermost_tags(tags), strict=False):
        before, _, after = name.rpartition(tag.name) if tag and tag.name else (name, "", "")
        number = base + place - (tag.first if tag and from_tag else 0)
        before, digits, after = (before + after).rpartition(str(number))
        rests.add((before.rstrip("0"), after))
        has_tags.update([tag.name in name] if tag else [])
        # In a name of the default kind, any other number may be part of a title or a layer's name.
        if name.lower().endswith(SPRITE_EXTENSIONS) and (base or not before.endswith(" ")):
            return False
        if not digits or after[:1].isdigit() or len(rests) > 1 or len(has_tags) > 1:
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


def first_number(names: list[Name], export: Export) -> int:
    """The number that stands for frame 0."""
    if have_source_names(names):
        _check_lone_numbers(names, export)
        return _first_of_default_form(names, export)
    runs = numbers_by_run(names).values()
    lowest, highest, last_tagged = min(map(min, runs)), max(map(max, runs)), export.last_tagged
    looks_default = all(name.is_default for name in names)
    is_unbroken = all(max(run) + 1 - lowest == len(run) for run in runs)
    # From 2 up, the numbers may as well be the timeline's own, with the first frames empty.
    starts_there = lowest < 2 or (not looks_default and (last_tagged < lowest or last_tagged == len(names) - 1))
    if is_unbroken and last_tagged < len(names) and starts_there:
        return lowest
    if lowest and export.needs_numbers and not (looks_default and max(last_tagged, export.last_key) >= highest):
        raise export.doubt("frames are missing, and the names do not tell if they count from 0 or 1")
    return 0


def _first_of_default_form(names: list[Name], export: Export) -> int:
    """Names that start at 1 come from Ignore Empty with an empty first frame, or from a format with `{frame1}`."""
    runs = numbers_by_run(names).values()
    lowest, highest = min(map(min, runs)), max(map(max, runs))
    if lowest != 1 or not export.needs_numbers:
        return 0
    cels = export.frames_with_cels
    if max(export.last_tagged, export.last_key, *cels) >= highest:
        return 0
    is_unbroken = all(max(run) == len(run) for run in runs)
    tags_span_all = export.last_tagged == highest - 1 and any(tag.first == 0 for tag in export.tags)
    if 0 in cels or (is_unbroken and (tags_span_all or len(by_sprite(names)) > 1 or export.has_empty_frame())):
        return 1
    if is_unbroken or tags_span_all:
        raise export.doubt("the names do not tell if frame 0 is missing, or they count from 1")
    return 0  # A gap shows that Ignore Empty was on.


def _check_lone_numbers(names: list[Name], export: Export) -> None:
    sprites = by_sprite(names)
    if len(sprites) > 1 and any(tag.last == 0 for tag in export.tags):
        for name, *others in sprites:
            if name.number and not others:
                raise name.entry.node.error(f"nothing tells if its number is a frame's or the title's; {ADVICE}")

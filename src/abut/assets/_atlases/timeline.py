"""Places the frames of an Aseprite export on the timelines of its sprites, and gives each its tags and slices."""

from __future__ import annotations

import math
import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise, starmap
from typing import NamedTuple, TypeVar

from abut.assets._atlases.entries import Entry, is_from_aseprite
from abut.assets._atlases.export import Export, Tag, last_key
from abut.assets._atlases.names import OWN_EXTENSION, Name, default_names, show_a_whole_timeline, words
from abut.assets._node import Node, quoted

_Item = TypeVar("_Item")
# The frames that were exported together, by their numbers. Their names differ in nothing else, and the key's is 0.
_Runs = dict[Name, dict[int, Entry]]


class Step(NamedTuple):
    """An exported frame: its number as the tags count and as the slice keys do, and the tag that its name carries."""

    frame: int
    key_frame: int
    entry: Entry
    tag: Tag | None = None


@dataclass
class Timeline:
    """One sprite, with the steps of each layer that was exported apart."""

    title: str
    layers: dict[str, list[Step]] = field(default_factory=dict)
    tags: list[Tag] = field(default_factory=list)
    length: float = 0


def in_order(entries: list[Entry], tags: list[Tag]) -> list[Timeline]:
    return [Timeline("", {"": [Step(place, place, entry) for place, entry in enumerate(entries)]}, tags)]


def timelines(texts: list[str], entries: list[Entry], export: Export) -> list[Timeline]:
    """Raises `Doubt` if the file does not settle them."""
    if any(entry.is_cell for entry in entries):
        raise export.doubt("Split Grid has cut each frame into cells")
    export.check_tags_fit(math.inf)
    is_whole = show_a_whole_timeline(texts, entries, export)
    sprites = in_order(entries, export.tags) if is_whole else _from_runs(_runs(texts, entries, export), export)
    distinct = {tag[1:]: tag for tag in export.tags}.values()  # A sprite that is exported twice lists its tags twice.
    if len(sprites) == 1 and is_from_aseprite(export.meta) and not all(starmap(Tag.precedes, pairwise(distinct))):
        raise export.doubt("the tags are those of several sprites, but the frames are not")
    layers = [(steps, sprite.tags) for sprite in sprites for steps in sprite.layers.values()]
    is_split = len({step.tag.name for steps, _ in layers for step in steps if step.tag}) > 1
    for steps, tags in layers:
        _check_carried_tags(steps, tags, is_split, export)
    return sprites


def _check_carried_tags(steps: list[Step], tags: list[Tag], is_split: bool, export: Export) -> None:
    """A tag that was exported apart has each of its frames that any tag has. Split Tags exports them all."""
    frames, counts = sorted({step.frame for step in steps}), Counter(step.tag[1:] for step in steps if step.tag)
    carried = {name for name, *_ in counts}
    for tag in tags if counts else ():
        if tag.name in carried and tag[1:] not in counts:
            raise export.doubt(f"several tags have the name {quoted(tag.name)}")
        is_exported = is_split or tag.name in carried
        if is_exported and counts[tag[1:]] != bisect_right(frames, tag.last) - bisect_left(frames, tag.first):
            raise export.doubt(f"the tag {quoted(tag.name)} lacks frames that a tag which overlaps it has")


def _runs(texts: list[str], entries: list[Entry], export: Export) -> _Runs:
    names = default_names(texts, entries, export)
    if not names or (len({name.title for name in names}) > 1 and not re.search(OWN_EXTENSION, texts[0])):
        export.check_tags_fit(len(texts))
        raise export.doubt("the names are not in the default format, and do not show one sprite with all its frames")
    runs: _Runs = {}
    for text, name, entry in zip(texts, names, entries, strict=True):
        frames = runs.setdefault(name._replace(number=name.number and 0), {})
        if frames.setdefault(name.number or 0, entry) is not entry:
            raise export.doubt(f"several frames have the name {quoted(text)}")
    if not (export.is_hash or texts == sorted(texts) or _are_in_order(runs, export)):
        raise export.doubt("the numbers or the tags in the names go back, which they do not in the default format")
    if all(not run.tag and (min(frames), max(frames)) == (1, len(frames)) for run, frames in runs.items()):
        # They may come from `{frame1}`, for the whole timeline or for one tag.
        count = max(map(len, runs.values()))
        is_one_tag = export.last_tagged > count > 1 and any(tag.length == count for tag in export.tags)
        if is_one_tag or (export.reach < count and (export.last_key or (export.tags and not export.moves_tags))):
            raise export.doubt("the names start at 1, which may be the number of the first frame or of the second")
    lone = [run for run, frames in runs.items() if len(frames) == 1 and 0 not in frames and not run.layer]
    if lone and len(runs) > 1 and {tag.name for tag in export.tags if tag.last == 0} - {run.tag for run in runs}:
        raise export.doubt(f"the number after {quoted(lone[0].title)} may be a frame's, or part of the title")
    return runs


def _are_in_order(runs: _Runs, export: Export) -> bool:
    """Whether the numbers rise, and each sprite's tags come as the file lists them."""
    listed = iter([tag.name for tag in export.tags])
    carried = dict.fromkeys((run.title, run.tag) for run in runs if run.tag)
    return all(list(frames) == sorted(frames) for frames in runs.values()) and all(tag in listed for _, tag in carried)


def _from_runs(runs: _Runs, export: Export) -> list[Timeline]:
    closes_gaps = export.moves_tags and not any(run.layer for run in runs)
    sprites = {run.title: Timeline(run.title) for run in runs}
    for run, frames in runs.items():
        length = math.inf if run.tag else len(frames) if closes_gaps else max(frames) + 1
        sprites[run.title].length = max(sprites[run.title].length, length)
    # Once a frame is seen to be missing, empty ones may also have followed the last of any sprite.
    is_whole = all(run.tag or len(frames) == sprites[run.title].length for run, frames in runs.items())
    _deal_tags(export, list(sprites.values()), {(run.title, run.tag) for run in runs}, is_whole)
    own_tags = {(sprite.title, tag.name): tag for sprite in sprites.values() for tag in reversed(sprite.tags)}
    # One frame out of a longer tag has no number. That matters to slice keys, and to tags that overlap it.
    needs_number = export.last_key or any(before.last >= after.first for before, after in pairwise(export.tags))
    for run, frames in runs.items():
        sprite, numbers, tag = sprites[run.title], sorted(frames), run.tag and own_tags.get((run.title, run.tag))
        places = range(len(numbers)) if closes_gaps and not (run.tag and export.last_key) else numbers
        # A tag of one frame has no number either, unless it was longer before it was moved.
        number_tells = needs_number or not (run.number is None or export.moves_tags)
        if tag is None or (
            tag and (places[-1] >= tag.length or (number_tells and (run.number is None) != (tag.length == 1)))
        ):
            raise export.doubt(f"the numbers in the names do not agree with the tag {quoted(run.tag)}")
        if tag and export.keys_count_gaps:
            raise export.doubt(f"empty frames were left out, and nothing tells where {quoted(run.tag)} began")
        is_longer = any(each.last for each in sprite.tags) or (len(sprites) == 1 and export.last_key > 0)
        is_still = run.number is None and not tag
        if is_still and is_longer:
            raise export.doubt(f"only one frame of {quoted(run.title)} was exported, and nothing tells which")
        start, steps = tag.first if tag else 0, sprite.layers.setdefault(run.layer, [])
        steps += (Step(start + at, start + n, frames[n], tag or None) for at, n in zip(places, numbers, strict=True))
        sprite.length = sprite.length if is_still or (is_whole and numbers[-1] == places[-1]) else math.inf
    return list(sprites.values())


def _deal_tags(export: Export, sprites: list[Timeline], carried: set[tuple[str, str]], is_whole: bool) -> None:
    """A tag is sought among the sprites whose title is in its name, and then among those that have its frames."""
    lengths, anywhere = [sprite.length for sprite in sprites], {name for _, name in carried}
    export.check_tags_fit(max(lengths) if is_whole else math.inf)

    def may_own(tag: Tag, sprite: Timeline) -> bool:
        return (sprite.title, tag.name) in carried or tag.name not in anywhere

    # A sprite of which only a tag was exported has room for any tag, so a tight fit there shows nothing.
    fit_tells = is_whole or math.inf not in lengths
    tests: list[Callable[[Tag, Timeline], bool]] = [
        lambda tag, sprite: set(words(sprite.title)) < set(words(tag.name)) and may_own(tag, sprite),
        lambda tag, sprite: may_own(tag, sprite) and (tag.last < sprite.length or not fit_tells),
        lambda tag, sprite: may_own(tag, sprite) and not is_whole,
    ]
    for fits in tests:
        # A tag that starts with the one before it begins the next sprite, if that can be. It may instead be nested,
        # unless the sprites differ in length and the tags of each end with it.
        deals = _deals(export.tags, sprites, fits, lambda before, after: before.first < after.first, id)
        ends = [max((tag.last + 1 for tag in hand), default=0) for hand in deals[0]] if deals else []
        if not deals:
            deals = _deals(export.tags, sprites, fits, Tag.precedes, id)
        elif ends != lengths or len(set(ends)) < len(ends):
            deals += _deals(export.tags, sprites, fits, lambda a, b: a.precedes(b) and a[2:] != b[2:], lambda a: a.name)
        if deals and all(deal == deals[0] for deal in deals):
            for sprite, hand in zip(sprites, deals[0], strict=True):
                sprite.tags = hand
            return
        if deals and fits is tests[1]:  # A looser test could only seem to settle it.
            break
    raise export.doubt(f"it holds {len(sprites)} sprites, and nothing tells whose tags are whose")


def deal_slices(export: Export, sprites: list[Timeline]) -> list[list[Node]]:
    """A name that comes again begins the next sprite."""
    deals = _deals(
        export.slices,
        sprites,
        fits=lambda piece, sprite: last_key(piece) < sprite.length,
        follows=lambda before, after: True,
        key=lambda piece: piece.text("name"),
    )
    if not deals or deals[0] != deals[1]:
        raise export.doubt(f"it holds {len(sprites)} sprites, and nothing tells whose slices are whose")
    return deals[0]


def _deals(
    items: list[_Item],
    sprites: list[Timeline],
    fits: Callable[[_Item, Timeline], bool],
    follows: Callable[[_Item, _Item], bool],
    key: Callable[[_Item], object],
) -> list[list[list[_Item]]]:
    """The file lists the items one sprite after another. Each `follows` the last of its sprite, and has its own `key`.

    Gives the deals that put each with the earliest sprite that can have it and with the latest, or none if there are
    none. Every other deal lies between the two.
    """
    if len(sprites) == 1:
        return [[items], [items]]
    deals = []
    for way in (1, -1):
        hands: list[dict[object, _Item]] = [{} for _ in sprites]
        waiting = items[::-way]
        for sprite, hand in zip(sprites[::way], hands[::way], strict=True):
            while waiting and key(item := waiting[-1]) not in hand and fits(item, sprite):
                if hand and not follows(*(next(reversed(hand.values())), item)[::way]):
                    break
                hand[key(item)] = waiting.pop()
        if waiting:
            return []
        deals.append([list(hand.values())[::way] for hand in hands])
    return deals

"""Works out, from the names of an Aseprite export, which frames its tags and slices mean.

Tags and slice keys count frames on their sprite's timeline. The export may leave out empty frames, hold only some
tags, repeat the timeline for each layer, or hold several sprites, and only the names tell. In a default name that
carries a tag, the number counts from the start of that tag.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import NamedTuple

from abut.assets._atlases.counting import carry_their_tags, first_number, is_whole_timeline
from abut.assets._atlases.entries import Entry
from abut.assets._atlases.export import ADVICE, Export, is_undated_build, last_key_of, tags_skip_empty_frames
from abut.assets._atlases.names import (
    Name,
    any_of,
    by_sprite,
    have_default_form,
    have_source_names,
    label_in,
    numbers_by_run,
    parse_names,
    with_unmarked_layers,
    words_of,
)
from abut.assets._atlases.owners import Tag, slice_owners, tag_owners
from abut.assets._node import Node, quoted


class Step(NamedTuple):
    """An exported frame, its number on the timeline, and the tag that its name carries."""

    frame: int
    entry: Entry
    tag: Tag | None = None


@dataclass
class Timeline:
    """One sprite: the steps of each layer that was exported apart, and the tags and slices that are its own."""

    layers: dict[str, list[Step]]
    tags: list[Tag] = field(default_factory=list)
    slices: list[Node] = field(default_factory=list)


def in_order(entries: Iterable[Entry], tags: list[Tag], slices: list[Node]) -> Timeline:
    """A timeline whose frames are all there."""
    return Timeline({"": [Step(frame, entry) for frame, entry in enumerate(entries)]}, tags, slices)


def timelines(frames: list[tuple[str, Entry]], export: Export) -> list[Timeline]:
    if not export.tags and not export.slices:
        return []
    texts = [text for text, _ in frames]
    if not _is_in_order(texts, export):
        names = parse_names(frames, export)
        if found := _with_tags_named(names, export) or _by_number(names, export):
            return found
    for tag in export.tags:
        _check_within(tag, len(frames))
    return [in_order((entry for _, entry in frames), export.tags, export.slices)]


def _is_in_order(texts: list[str], export: Export) -> bool:
    """Whether the tags and slices are seen to count the frames by their places in the list."""
    if is_whole_timeline(texts, export.tags):
        return True
    if len(set(texts)) < len(texts):
        ends_together = export.last_tagged == len(texts) - 1 and not any(" #" in text for text in texts)
        if export.may_be_one_sprite and (ends_together or not export.needs_numbers):
            return True
        raise export.doubt("frames share a name, and nothing tells which the tags and slices mean")
    is_moved = tags_skip_empty_frames(export.meta) and not export.last_key and export.may_be_one_sprite
    return is_moved and export.last_tagged == len(texts) - 1 and carry_their_tags(texts, export.tags)


def _with_tags_named(names: list[Name], export: Export) -> list[Timeline] | None:
    """The timelines, if the names carry tags and their numbers bear that out."""
    tags = export.tags
    found, is_marked = _tags_in(names, export)
    labels = {split[1] for split in found.values() if split}
    if not labels or (len(labels) == 1 and not is_marked and all(found.values()) and have_source_names(names)):
        return None  # A sprite's title may hold the name of one of its tags.
    names = [name._replace(sprite=split[0], tag=split[1]) if (split := found[name.sprite]) else name for name in names]
    sprites = by_sprite(with_unmarked_layers(names, export))
    carried = [{name.tag for name in sprite} for sprite in sprites]
    anywhere = set().union(*carried)
    has_titles = len(labels) > 1 or len(sprites) > 1
    if has_titles and not is_marked and len(anywhere) > 1 and not any(tag.first for tag in tags if tag.name in labels):
        return None  # Each animation is a sprite of its own, whose title is the name of its tag.
    owners = tag_owners(tags, len(sprites), lambda tag, index: tag.name in carried[index] or tag.name not in anywhere)
    # A number counts from the start of its tag or of the sprite, and from 0 or from 1.
    for base, from_tag in ((0, True), (0, False), (1, True), (1, False)) if owners else ():
        made = [_numbered(sprite, own, base, from_tag) for sprite, own in zip(sprites, owners or (), strict=True)]
        if all(made):
            may_be_split = from_tag and (is_marked or len(anywhere) == 1)
            kept = [timeline if may_be_split else _rejoined(timeline) for timeline in made if timeline]
            return _with_slices(kept, export, lambda piece, index: True)
    if is_marked:
        raise export.doubt("the frames' names do not agree with the tags, or do not tell whose they are")
    return None


def _tags_in(names: list[Name], export: Export) -> tuple[dict[str, tuple[str, str] | None], bool]:
    """For each stem, the stem without its tag, and that tag. Also whether a `#` marks them, as it does by default."""
    listed = {tag.name for tag in export.tags}
    found, is_marked = label_in((name.sprite for name in names), listed), False
    # A format for tag names may have put the title in them.
    by_words = {words_of(tag.name): tag.name for tag in reversed(export.tags)}
    for stem in found:
        title, mark, label = stem.rpartition(" #")
        name = label if label in listed else by_words.get(words_of(stem))
        if mark and name is not None:
            found[stem], is_marked = (title + mark, name), True
        elif mark and not listed and export.last_key:
            raise export.meta.error(
                f"the frames of {quoted(label)} cannot be matched to slice keys; export the tags too"
            )
    return found, is_marked


def _numbered(names: list[Name], tags: list[Tag], base: int, from_tag: bool) -> Timeline | None:
    """`None` if a frame's place would not agree with the tag in its name, or would be another frame's."""
    by_name: dict[str | None, list[Tag]] = {}
    for tag in tags:
        by_name.setdefault(tag.name, []).append(tag)
    is_tagged = _span_test(tags if any(name.tag is not None for name in names) else [])
    timeline, taken = Timeline({}, tags), set()
    for name in names:
        number = 0 if name.number is None else name.number - base
        is_untagged = name.tag is None and name.number is not None and number >= 0 and not is_tagged(number)
        step = Step(number, name.entry) if is_untagged else None
        for tag in by_name.get(name.tag, ()):
            frame = tag.first + number if from_tag or name.number is None else number
            if tag.first <= frame <= tag.last:
                step = Step(frame, name.entry, tag)
                break
        if step is None or (name.layer, name.tag, step.frame) in taken:
            return None
        taken.add((name.layer, name.tag, step.frame))
        timeline.layers.setdefault(name.layer, []).append(step)
    return timeline


def _span_test(tags: list[Tag]) -> Callable[[int], bool]:
    """Tells whether a frame lies in any of the tags."""
    firsts = sorted(tag.first for tag in tags)
    reaches = list(accumulate((tag.last for tag in sorted(tags, key=lambda tag: tag.first)), max, initial=-1))
    return lambda frame: frame <= reaches[bisect_right(firsts, frame)]


def _rejoined(timeline: Timeline) -> Timeline:
    """Unless a frame comes twice, the tags were not split, so the outer ones count although no name carries them."""
    if all(len({step.frame for step in steps}) == len(steps) for steps in timeline.layers.values()):
        layers = {layer: [step._replace(tag=None) for step in steps] for layer, steps in timeline.layers.items()}
        return Timeline(layers, timeline.tags)
    return timeline


def _by_number(names: list[Name], export: Export) -> list[Timeline] | None:
    """The timelines, if the names number the frames. `None` leaves the frames to count by their place in the list."""
    if not names or any(name.number is None and not name.is_default for name in names):
        return None
    if not have_default_form(names) and all((a.number or 0) < (b.number or 0) for a, b in pairwise(names)):
        if _are_unrelated(names, export):
            return None
        names = [name._replace(sprite="", layer="") for name in names]
    names = with_unmarked_layers(names, export)
    runs = numbers_by_run(names).values()
    if any(len(set(run)) < len(run) for run in runs):
        return None
    longest = max(map(len, runs))
    if export.tags and export.last_tagged < longest and not any(name.layer for name in names):
        if tags_skip_empty_frames(export.meta):
            return _with_gaps_closed(names, export)
        has_gap = any(max(run) - min(run) >= len(run) for run in runs)
        if has_gap and export.last_tagged == longest - 1 and is_undated_build(export.meta):
            raise export.doubt("frames are missing, and its version does not tell if the tags count them")
    return _from_number(names, first_number(names, export), export)


def _are_unrelated(names: list[Name], export: Export) -> bool:
    """Numbers may rise by chance: the names differ in more than their tags, and the tags end with the list."""
    any_tag = re.compile(any_of(tag.name for tag in export.tags))
    rests = {any_tag.sub("", name.sprite).rstrip() for name in names}
    return export.last_tagged == len(names) - 1 and len(rests) > 1


def _with_gaps_closed(names: list[Name], export: Export) -> list[Timeline] | None:
    """For tags that count the exported frames alone. Slice keys still count all, and get timelines of their own."""
    runs = [sorted(sprite, key=lambda name: name.number or 0) for sprite in by_sprite(names)]
    closed = [name._replace(number=place) for run in runs for place, name in enumerate(run)]
    if not export.last_key:
        return _from_number(closed, 0, export)
    untagged = export._replace(tags=[])
    tagged = _from_number(closed, 0, export._replace(slices=[]))
    sliced = _from_number(names, first_number(names, untagged), untagged)
    return tagged + sliced if tagged and sliced else None


def _from_number(names: list[Name], base: int, export: Export) -> list[Timeline] | None:
    """Frame 0 has the number `base`."""
    sprites, runs = by_sprite(names), numbers_by_run(names)
    lengths = [max(name.number or 0 for name in sprite) + 1 - base for sprite in sprites]
    # Where no frame is seen to be missing, a tag must fit. Otherwise empty frames may have followed the last one.
    length_of = {sprite[0].sprite: length for sprite, length in zip(sprites, lengths, strict=True)}
    is_whole = all(len(run) == length_of[sprite] for (sprite, _), run in runs.items())
    if is_whole:
        last_tag = max(export.tags, key=lambda tag: tag.last, default=None)
        is_spread = last_tag.last >= max(lengths) if last_tag else len(sprites) > 1
        if is_spread and len(runs) > 1 and not have_default_form(names):
            return None
        if last_tag:
            _check_within(last_tag, max(lengths))
    made = [Timeline({}, own) for own in _tags_by_sprite(sprites, lengths, is_whole, export)]
    for timeline, sprite in zip(made, sprites, strict=True):
        for name in sprite:
            timeline.layers.setdefault(name.layer, []).append(Step((name.number or 0) - base, name.entry))
    return _with_slices(made, export, lambda piece, index: not is_whole or last_key_of(piece) < lengths[index])


def _tags_by_sprite(sprites: list[list[Name]], lengths: list[int], is_whole: bool, export: Export) -> list[list[Tag]]:
    """A tag is sought among the sprites whose title is in its name, then among those that have its last frame."""
    tags, titles = export.tags, [words_of(sprite[0].sprite) for sprite in sprites]
    owners = (
        tag_owners(tags, len(sprites), lambda tag, index: titles[index] < words_of(tag.name))
        or tag_owners(tags, len(sprites), lambda tag, index: tag.last < lengths[index], lengths)
        or tag_owners(tags, len(sprites), lambda tag, index: not is_whole)
    )
    if not owners:
        raise export.doubt(
            f"it holds {len(sprites)} sprites or unlisted layers, and nothing tells whose tags are whose"
        )
    return owners


def _check_within(tag: Tag, length: int) -> None:
    if tag.last >= length:
        raise tag.node.error(
            f"it runs from frame {tag.first} to {tag.last}, but the frames are 0 to {length - 1}, "
            f"and nothing tells which were left out; {ADVICE}"
        )


def _with_slices(made: list[Timeline], export: Export, fits: Callable[[Node, int], bool]) -> list[Timeline]:
    owners = slice_owners(export.slices, len(made), fits)
    if not owners:
        raise export.doubt(f"it holds {len(made)} sprites or unlisted layers, and nothing tells whose slices are whose")
    for timeline, own in zip(made, owners, strict=True):
        timeline.slices = own
    return made

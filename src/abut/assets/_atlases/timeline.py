"""Works out, from the names of an Aseprite export, which frames its tags and slices mean.

Tags and slice keys count frames on their sprite's timeline. The export may leave out empty frames, hold only some
tags, repeat the timeline for each layer, or hold several sprites, and only the names tell. By default a name is
`title (layer) #tag number.aseprite`, whose number counts from the start of the tag if there is one.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from abut.assets._atlases.counting import is_whole_timeline
from abut.assets._atlases.entries import Entry
from abut.assets._atlases.owners import Tag, read_tag, slice_owners, tag_owners
from abut.assets._node import Node, quoted

_EXTENSION = re.compile(r"\.(?i:aseprite|ase|png|gif)\Z")
_NUMBERED = re.compile(r"(?s)(.*\D|)(\d{1,9})(\D*)")
_ADVICE = "export each sprite by itself, with all its frames and the default frame names"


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


class _Name(NamedTuple):
    """The parts of a frame's name. `sprite` is all that is left without the others."""

    entry: Entry
    sprite: str
    number: int | None
    is_default: bool
    has_extension: bool
    layer: str = ""
    tag: str | None = None


def in_order(entries: Iterable[Entry], tags: list[Tag], slices: list[Node]) -> Timeline:
    """A timeline whose frames are all there."""
    return Timeline({"": [Step(frame, entry) for frame, entry in enumerate(entries)]}, tags, slices)


def timelines(entries: dict[str, Entry], meta: Node) -> list[Timeline]:
    tags = [read_tag(node) for node in meta.children("frameTags", "tag")]
    slices = list(meta.children("slices", "slice"))
    if not tags and not slices:
        return []
    if not is_whole_timeline(list(entries), tags):
        names = _parsed(entries, tags, slices, meta)
        if found := _with_tags_named(names, tags, slices, meta) or _by_number(names, tags, slices, meta):
            return found
    for tag in tags:
        _check_within(tag, len(entries))
    return [in_order(entries.values(), tags, slices)]


def _parsed(entries: dict[str, Entry], tags: list[Tag], slices: list[Node], meta: Node) -> list[_Name]:
    one_frame_tags = {tag.name for tag in tags if tag.first == tag.last}
    bare = [_EXTENSION.sub("", name) for name in entries]
    matches = [_NUMBERED.fullmatch(text) for text in bare]
    stems = Counter(match[1] + match[3] for match in matches if match)
    from_zero = {match[1] + match[3] for match in matches if match and not int(match[2])}
    lone_sprites = _lone_sprites(tags, slices, len(entries))
    names = []
    for (name, entry), text, match in zip(entries.items(), bare, matches, strict=True):
        has_extension, stem = text != name, match[1] + match[3] if match else text
        is_default = bool(match and match[1].endswith(" ") and not match[3] and match[2] == str(int(match[2])))
        # A sprite or tag of one frame has no number, and digits in its name are not one.
        is_lone = (
            not match
            or (" #" in text and text.rpartition(" #")[2] in one_frame_tags)
            or (has_extension and not is_default and stems[stem] == 1 and text != match[2])
            or (has_extension and stems[stem] <= lone_sprites and stem not in from_zero)
        )
        if match and not is_lone:
            names.append(_Name(entry, stem.rstrip(), int(match[2]), is_default, has_extension))
        else:
            names.append(_Name(entry, text, None, name.lower().endswith((".ase", ".aseprite")), has_extension))
    return _with_layers(names, [layer.text("name", "") for layer in meta.children("layers", "layer")], tags)


def _lone_sprites(tags: list[Tag], slices: list[Node], frame_count: int) -> int:
    """How many sprites of one frame there may be, going by tags and slices that never leave frame 0."""
    if any(tag.last for tag in tags):
        return 0
    repeats = Counter(piece.text("name") for piece in slices if not _last_key(piece))
    return frame_count if frame_count in repeats.values() else len(tags)


def _with_layers(names: list[_Name], listed: list[str], tags: list[Tag]) -> list[_Name]:
    """Takes the layers out of the names. Where the file lists its layers, other words in brackets are no layers."""
    stems = dict.fromkeys(name.sprite for name in names)
    found = _word_in(stems, listed)
    if not all(found.values()) or len({split[1] for split in found.values() if split}) < 2:
        found = {stem: split if split and "()" in split[0] else None for stem, split in found.items()}
    for stem in () if listed else stems:
        start, end = stem.find(" ("), stem.partition(" #")[0].rfind(")")
        found[stem] = (stem[: start + 2] + stem[end:], stem[start + 2 : end]) if 0 <= start < end else None
    if not listed and {split[1] for split in found.values() if split} <= {"", *(tag.name for tag in tags)}:
        return names  # The format has put the tags in brackets.
    return [name._replace(sprite=split[0], layer=split[1]) if (split := found[name.sprite]) else name for name in names]


def _word_in(stems: Iterable[str], words: Iterable[str]) -> dict[str, tuple[str, str] | None]:
    """For each stem, the stem without the last of `words` that stands apart in it, and that word."""
    choices = "|".join(map(re.escape, sorted(filter(None, set(words)), key=len, reverse=True)))
    pattern = re.compile(rf"(?<![^\W_])(?:{choices or '(?!)'})(?![^\W_])")
    found: dict[str, tuple[str, str] | None] = {}
    for stem in stems:
        found[stem] = None
        for match in pattern.finditer(stem):
            found[stem] = stem[: match.start()] + stem[match.end() :], match[0]
    return found


def _with_tags_named(names: list[_Name], tags: list[Tag], slices: list[Node], meta: Node) -> list[Timeline] | None:
    """The timelines, if the names carry tags and their numbers bear that out."""
    stems = dict.fromkeys(name.sprite for name in names)
    found = _word_in(stems, (tag.name for tag in tags))
    # A format for tag names may have put the title in them.
    by_words = {_words(tag.name): tag.name for tag in reversed(tags)}
    listed, marked = {tag.name for tag in tags}, False
    for stem in stems:
        title, mark, label = stem.rpartition(" #")
        name = label if label in listed else by_words.get(_words(stem))
        if mark and name is not None:
            found[stem], marked = (title + mark, name), True
        elif mark and not tags and any(_last_key(piece) for piece in slices):
            raise meta.error(f"the frames of {quoted(label)} cannot be matched to slice keys; export the tags too")
    if not any(found.values()):
        return None
    names = [name._replace(sprite=split[0], tag=split[1]) if (split := found[name.sprite]) else name for name in names]
    sprites = _by_sprite(names)
    carried = [{name.tag for name in sprite} for sprite in sprites]
    anywhere = set().union(*carried)
    if not marked and len(anywhere) > 1 and not any(tag.first for tag in tags if tag.name in anywhere):
        return None  # Each animation is a sprite of its own, whose title is the name of its tag.
    owners = tag_owners(tags, len(sprites), lambda tag, index: tag.name in carried[index] or tag.name not in anywhere)
    # A number counts from the start of its tag or of the sprite, and from 0 or from 1.
    for base, from_tag in ((0, True), (0, False), (1, True), (1, False)) if owners else ():
        made = [_numbered(sprite, own, base, from_tag) for sprite, own in zip(sprites, owners or (), strict=True)]
        if all(made):
            return _with_slices(list(filter(None, made)), slices, lambda piece, index: True, meta)
    if marked:
        raise meta.error(f"the frames' names do not agree with the tags, or do not tell whose they are; {_ADVICE}")
    return None


def _numbered(names: list[_Name], tags: list[Tag], base: int, from_tag: bool) -> Timeline | None:
    """`None` if a frame would lie outside the tag that it is named for, or where another lies."""
    by_name: dict[str | None, list[Tag]] = {}
    for tag in tags:
        by_name.setdefault(tag.name, []).append(tag)
    timeline, taken = Timeline({}, tags), set()
    for name in names:
        number = 0 if name.number is None else name.number - base
        step = Step(number, name.entry) if name.tag is None and name.number is not None and number >= 0 else None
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


def _by_number(names: list[_Name], tags: list[Tag], slices: list[Node], meta: Node) -> list[Timeline] | None:
    """The timelines, if the names number the frames. `None` leaves the frames to count by their place in the list."""
    if not names or any(name.number is None and not name.is_default for name in names):
        return None
    is_default = all(name.is_default and name.has_extension for name in names)
    if not is_default and all((a.number or 0) < (b.number or 0) for a, b in pairwise(names)):
        names = [name._replace(sprite="", layer="") for name in names]
    runs: dict[tuple[str, str], list[int]] = {}
    for name in names:
        runs.setdefault((name.sprite, name.layer), []).append(name.number or 0)
    if any(len(set(run)) < len(run) for run in runs.values()):
        return None
    base = 0 if is_default else _first_number(names, list(runs.values()), tags, meta)
    sprites = _by_sprite(names)
    if is_default:
        _check_default_numbers(sprites, tags, meta)
    lengths = [max(name.number or 0 for name in sprite) + 1 - base for sprite in sprites]
    # Where no frame is seen to be missing, a tag must fit. Otherwise empty frames may have followed the last one.
    length_of = {sprite[0].sprite: length for sprite, length in zip(sprites, lengths, strict=True)}
    is_whole = all(len(run) == length_of[sprite] for (sprite, _), run in runs.items())
    if is_whole:
        last_tag = max(tags, key=lambda tag: tag.last, default=None)
        if not is_default and len(runs) > 1 and (last_tag is None or last_tag.last >= max(lengths)):
            return None
        if last_tag:
            _check_within(last_tag, max(lengths))
    made = [Timeline({}, own) for own in _tags_by_sprite(sprites, lengths, is_whole, tags, meta)]
    for timeline, sprite in zip(made, sprites, strict=True):
        for name in sprite:
            timeline.layers.setdefault(name.layer, []).append(Step((name.number or 0) - base, name.entry))
    return _with_slices(made, slices, lambda piece, index: not is_whole or _last_key(piece) < lengths[index], meta)


def _check_default_numbers(sprites: list[list[_Name]], tags: list[Tag], meta: Node) -> None:
    """Refuses names that look like those of Ignore Empty, where the tags speak for another reading."""
    numbers = {name.number or 0 for sprite in sprites for name in sprite}
    tagged = min((tag.first for tag in tags), default=None), max((tag.last for tag in tags), default=None)
    if (min(numbers), max(numbers)) == (1, len(numbers)) and tagged == (0, len(numbers) - 1):
        raise meta.error(f"the names do not tell if frame 0 is missing, or they count from 1; {_ADVICE}")
    if len(sprites) > 1 and any(tag.last == 0 for tag in tags):
        for name, *others in sprites:
            if name.number and not others:
                raise name.entry.node.error(f"nothing tells if its number is a frame's or the title's; {_ADVICE}")


def _first_number(names: list[_Name], runs: list[list[int]], tags: list[Tag], meta: Node) -> int:
    """The number of frame 0 in names of the user's own format, which may count from anywhere."""
    lowest = min(map(min, runs))
    last_tagged = max((tag.last for tag in tags), default=-1)
    looks_default = all(name.is_default for name in names)
    is_unbroken = all(max(run) + 1 - lowest == len(run) for run in runs)
    # From 2 up, the numbers may as well be the timeline's own, with the first frames empty.
    starts_there = lowest < 2 or (not looks_default and (last_tagged < lowest or last_tagged == len(names) - 1))
    if is_unbroken and last_tagged < len(names) and starts_there:
        return lowest
    if lowest and not looks_default:
        raise meta.error(f"frames are missing, and the names do not tell if they count from 0 or 1; {_ADVICE}")
    return 0


def _tags_by_sprite(
    sprites: list[list[_Name]], lengths: list[int], is_whole: bool, tags: list[Tag], meta: Node
) -> list[list[Tag]]:
    """A tag is sought among the sprites whose title is in its name, then among those that have its last frame."""
    titles = [_words(sprite[0].sprite) for sprite in sprites]
    owners = (
        tag_owners(tags, len(sprites), lambda tag, index: titles[index] < _words(tag.name))
        or tag_owners(tags, len(sprites), lambda tag, index: tag.last < lengths[index], lengths)
        or tag_owners(tags, len(sprites), lambda tag, index: not is_whole)
    )
    if not owners:
        raise meta.error(f"it holds {len(sprites)} sprites, and nothing tells whose tags are whose; {_ADVICE}")
    return owners


def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W_]+", text))


def _check_within(tag: Tag, length: int) -> None:
    if tag.last >= length:
        raise tag.node.error(
            f"it runs from frame {tag.first} to {tag.last}, but the frames are 0 to {length - 1}, "
            f"and nothing tells which were left out; {_ADVICE}"
        )


def _by_sprite(names: list[_Name]) -> list[list[_Name]]:
    sprites: dict[str, list[_Name]] = {}
    for name in names:
        sprites.setdefault(name.sprite, []).append(name)
    return list(sprites.values())


def _last_key(piece: Node) -> int:
    return max((key.integer("frame") for key in piece.children("keys", "key")), default=0)


def _with_slices(
    made: list[Timeline], slices: list[Node], fits: Callable[[Node, int], bool], meta: Node
) -> list[Timeline]:
    owners = slice_owners(slices, len(made), fits)
    if not owners:
        raise meta.error(f"it holds {len(made)} sprites, and nothing tells whose slices are whose; {_ADVICE}")
    for timeline, own in zip(made, owners, strict=True):
        timeline.slices = own
    return made

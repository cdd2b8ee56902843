"""Takes the names of an Aseprite export apart. By default a name is `title (layer) #tag number.aseprite`."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise, takewhile
from typing import NamedTuple

from abut.assets._atlases.entries import Entry
from abut.assets._atlases.export import Export, last_key_of

SPRITE_EXTENSIONS = (".aseprite", ".ase")

_EXTENSION = re.compile(r"\.(?i:aseprite|ase|png|gif)\Z")
_LAST_NUMBER = re.compile(r"(?s)(.*\D|)(\d{1,9})(\D*)")
_LEADING_NUMBER = re.compile(r"(?s)()(\d{1,9})(\D.*|)")
_WORD = re.compile(r"[^\W_]+")
# A layer's name may have brackets of its own.
_LAST_BRACKETS = re.compile(r"(?s)(.* \()((?:[^()]|\([^()]*\))*)(\))")


class Name(NamedTuple):
    """`sprite` is all that is left without the other parts. `is_default` is about how the number is written."""

    entry: Entry
    sprite: str
    number: int | None
    is_default: bool
    extension: str
    layer: str = ""
    tag: str | None = None


def parse_names(frames: list[tuple[str, Entry]], export: Export) -> list[Name]:
    """Finds the numbers and layers. The tags are left in."""
    one_frame_tags = {tag.name for tag in export.tags if tag.first == tag.last}
    texts = [_EXTENSION.sub("", name) for name, _ in frames]
    extensions = [name[len(text) :].lower() for (name, _), text in zip(frames, texts, strict=True)]
    matches = _numbers_in(texts, export, is_custom=set(extensions).isdisjoint(SPRITE_EXTENSIONS))
    stems = Counter(match[1] + match[3] for match in matches if match)
    from_zero = {match[1] + match[3] for match in matches if match and not int(match[2])}
    lone_sprites = _lone_sprites(export, len(frames))
    names = []
    for (_, entry), text, extension, match in zip(frames, texts, extensions, matches, strict=True):
        stem = match[1] + match[3] if match else text
        is_default = bool(match and match[1].endswith(" ") and not match[3] and match[2] == str(int(match[2])))
        # A sprite or tag of one frame has no number, and digits in its name are not one.
        is_lone = (
            not match
            or (" #" in text and text.rpartition(" #")[2] in one_frame_tags)
            or (extension in SPRITE_EXTENSIONS and match[3] == ")" and not match[1].endswith("("))
            or (extension and not is_default and stems[stem] == 1 and text != match[2])
            or (extension and stems[stem] <= lone_sprites and stem not in from_zero)
        )
        if match and not is_lone:
            names.append(Name(entry, stem.rstrip(), int(match[2]), is_default, extension))
        else:
            names.append(Name(entry, text, None, extension in SPRITE_EXTENSIONS, extension))
    return _with_listed_layers(names, export.layers) if export.layers else _with_bracketed_layers(names, export)


def _numbers_in(texts: list[str], export: Export, is_custom: bool) -> list[re.Match[str] | None]:
    """Each text in three parts, round the frame's number. That is its last number, unless the first counts up."""
    if is_custom:
        leading = [_LEADING_NUMBER.fullmatch(text) for text in texts]
        numbers = [int(match[2]) for match in leading if match]
        if len(numbers) == len(texts) > 1 and all(a < b for a, b in pairwise(numbers)):
            return leading
        texts = _parted(_parted(texts, [tag.name for tag in export.tags]), export.layers)
    return [_LAST_NUMBER.fullmatch(text) for text in texts]


def _parted(texts: list[str], labels: list[str]) -> list[str]:
    """If the format runs a tag or layer into the number, as in `attack10` for `attack1`, puts a space between them."""
    if not any(label[-1:].isdigit() for label in labels):
        return texts
    anywhere, before_number = re.compile(any_of(labels)), re.compile(any_of(labels) + r"(?=\d{1,9}\D*\Z)")
    if any(anywhere.search(text) and not before_number.search(text) for text in texts):
        return texts
    return [before_number.sub(r"\g<0> ", text, count=1) for text in texts]


def _lone_sprites(export: Export, frame_count: int) -> int:
    """How many sprites of one frame there may be, going by tags and slices that never leave frame 0."""
    if export.last_tagged > 0:
        return 0
    repeats = Counter(piece.text("name") for piece in export.slices if not last_key_of(piece))
    return frame_count if frame_count in repeats.values() else len(export.tags)


def _with_listed_layers(names: list[Name], layers: list[str]) -> list[Name]:
    """Other words in brackets are then no layers."""
    found = label_in((name.sprite for name in names), layers)
    if not all(found.values()) or len({split[1] for split in found.values() if split}) < 2:
        found = {stem: split if split and "()" in split[0] else None for stem, split in found.items()}
    return _with_layers(names, found)


def _with_bracketed_layers(names: list[Name], export: Export) -> list[Name]:
    """The brackets may instead hold tags, or belong to the titles, as in `hero (2)`."""
    found: dict[str, tuple[str, str] | None] = {}
    for stem in dict.fromkeys(name.sprite for name in names):
        end = stem.partition(" #")[0].rfind(")") + 1
        match = _LAST_BRACKETS.fullmatch(stem, 0, end)
        found[stem] = (match[1] + stem[end - 1 :], match[2]) if match else None
    layers = {split[1] for split in found.values() if split}
    if layers <= {"", *(tag.name for tag in export.tags)} or (len(layers) == 1 and not have_default_form(names)):
        return names
    layered = _with_layers(names, found)
    is_one_sprite = len({name.sprite for name in layered}) == 1
    has_restart = any(after.first < before.first for before, after in pairwise(export.tags))
    return names if is_one_sprite and (has_restart or len({name.entry.size for name in names}) > 1) else layered


def with_unmarked_layers(names: list[Name], export: Export) -> list[Name]:
    """Where the file lists no layers, a format such as `title-layer-number` makes them look like sprites.

    They are layers if they agree in size, length and durations, and either share a title or have uneven durations.
    """
    sprites = by_sprite(names)
    if len(sprites) < 2 or export.layers or have_default_form(names) or any(name.layer for name in names):
        return names
    durations = {(name.tag, name.number): name.entry.duration for name in names}
    lengths = {max(name.number or 0 for name in sprite) + 1 for sprite in sprites}
    layers = _differing_parts([sprite[0].sprite for sprite in sprites])
    tag_words = {word for tag in export.tags for word in words_of(tag.name)}
    if (
        export.may_be_one_sprite
        and len(lengths) == len({name.entry.size for name in names}) == 1
        and (any(name.tag for name in names) or max(export.last_tagged, export.last_key) < max(lengths))
        and all(name.entry.duration == durations[name.tag, name.number] for name in names)
        and (frozenset.intersection(*map(words_of, layers)) or len(set(durations.values())) > 1)
        and not any(words_of(layer) <= tag_words for layer in layers.values())
    ):
        return [name._replace(sprite="", layer=layers[name.sprite]) for name in names]
    return names


def _differing_parts(stems: list[str]) -> dict[str, str]:
    """Each without what all share at the start and at the end, as far as a mark such as `-` or `_`."""
    start = _shared_length(stems)
    end = _shared_length([stem[start:][::-1] for stem in stems])
    return {stem: stem[start : len(stem) - end] for stem in stems}


def _shared_length(texts: list[str]) -> int:
    shared = takewhile(lambda pair: pair[0] == pair[1], zip(min(texts), max(texts), strict=False))
    marks = (place for place, (letter, _) in enumerate(shared, 1) if not (letter.isalnum() or letter == " "))
    return max(marks, default=0)


def _with_layers(names: list[Name], found: dict[str, tuple[str, str] | None]) -> list[Name]:
    return [name._replace(sprite=split[0], layer=split[1]) if (split := found[name.sprite]) else name for name in names]


def label_in(stems: Iterable[str], labels: Iterable[str]) -> dict[str, tuple[str, str] | None]:
    """For each stem, the stem without the last of `labels` that stands apart in it, and that label."""
    pattern = re.compile(rf"(?<![^\W_]){any_of(labels)}(?![^\W_])")
    found: dict[str, tuple[str, str] | None] = dict.fromkeys(stems)
    for stem in found:
        for match in pattern.finditer(stem):
            found[stem] = (stem[: match.start()] + stem[match.end() :]).rstrip(), match[0]
    return found


def any_of(labels: Iterable[str]) -> str:
    """A pattern that tries the longest first."""
    choices = "|".join(map(re.escape, sorted(filter(None, set(labels)), key=len, reverse=True)))
    return f"(?:{choices or '(?!)'})"


def words_of(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(text))


def have_default_form(names: list[Name]) -> bool:
    return all(name.is_default and name.extension for name in names)


def have_source_names(names: list[Name]) -> bool:
    """Whether they have the default form, down to the extension of a file that can hold tags and slices."""
    return all(name.is_default and name.extension in SPRITE_EXTENSIONS for name in names)


def by_sprite(names: list[Name]) -> list[list[Name]]:
    sprites: dict[str, list[Name]] = {}
    for name in names:
        sprites.setdefault(name.sprite, []).append(name)
    return list(sprites.values())


def numbers_by_run(names: list[Name]) -> dict[tuple[str, str], list[int]]:
    """A run is the frames of one layer of one sprite."""
    runs: dict[tuple[str, str], list[int]] = {}
    for name in names:
        runs.setdefault((name.sprite, name.layer), []).append(name.number or 0)
    return runs

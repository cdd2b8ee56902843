"""Reads the names of an Aseprite export. The default is `title (layer) #tag number.extension`.

The layer and the tag are there if they were exported apart. The number then counts from the start of the tag, and a
sprite or tag of one frame has none.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise, product, starmap
from typing import NamedTuple

from abut.assets._atlases.entries import Entry, is_from_aseprite
from abut.assets._atlases.export import Export, Tag
from abut.assets._limits import ATLAS_ITEMS, Budget
from abut.assets._node import quoted

# A sprite that was never saved has no extension, and one that was opened from an image has that of the image.
OWN_EXTENSION, _EXTENSION = r"\.(?i:aseprite|ase|)\Z", r"\.(?i:aseprite|ase|png|gif|)\Z"
_NUMBER, _NOTHING = r"0|[1-9][0-9]{0,8}", "(?!)"


class Name(NamedTuple):
    title: str
    layer: str
    tag: str
    number: int | None


def words(text: str) -> tuple[str, ...]:
    return tuple(sorted(re.findall(r"[^\W_]+", text)))


def default_names(texts: list[str], entries: list[Entry], export: Export) -> list[Name]:
    """Empty if they are in another format."""
    if not texts or _durations_in(texts, entries) or not all(re.search(_EXTENSION, text) for text in texts):
        return []
    listed = "".join(f"{tag.name}\n" for tag in export.tags)
    brackets = (re.search(rf" \(([^()]*)\)(?: \d+)?{_EXTENSION}", text) for text in texts)
    if all(found and f"{found[1]}\n" in listed and found[1] not in export.layers for found in brackets):
        raise export.doubt("the names have tags where the default format has layers")
    if any(re.search(rf" # \d+{_EXTENSION}", text) for text in texts):  # The default has no # before a missing tag.
        return []
    # Where tags or slices show several sprites and none passes frame 0, `tree 1` and `tree 2` are titles.
    owners = max(len(export.tags), export.repeated_slices + 1)
    are_still = owners > 1 and not export.reach and not any(" 0." in text for text in texts)
    numbers = _NOTHING if are_still else _NUMBER
    names = _parsed(texts, export, _any_of(export.layers) if export.layers else r"(?:[^()]|\([^()]*\))*", numbers)
    layers = {name.layer for name in names}
    if export.layers or not any(layers):
        return names
    if all(f"{layer}\n" in listed for layer in layers):
        raise export.doubt("the names have tags where the default format has layers")
    # Brackets may belong to the titles, as in `hero (2)`. The layers of one sprite have one size and one list of tags.
    is_one = len({entry.size for entry in entries}) == 1 and all(starmap(Tag.precedes, pairwise(export.tags)))
    are_layers = len({name.title for name in names}) > 1 or (is_one and all(layers))
    return names if are_layers else _parsed(texts, export, _NOTHING, numbers)


def carry_an_emptied_tag(texts: list[str], export: Export) -> bool:
    """Old versions moved a tag past an empty frame once for each tag that holds the frame, and so too far."""
    form = re.compile(rf" #(?:{_any_of(export.emptied)})(?: \d+)?{_EXTENSION}")
    return any(map(form.search, texts))


def _parsed(texts: list[str], export: Export, layers: str, numbers: str) -> list[Name]:
    listed = "\n".join(tag.name for tag in export.tags)
    # A format for the names of tags may have put the title in them. The end of a tag's name may look like a number.
    known = {key: tag.name for tag in reversed(export.tags) for key in (tag.name, words(tag.name))}
    still, moving = (_any_of(tag.name for tag in export.tags if (tag.length == 1) == one) for one in (True, False))
    forms = [
        re.compile(rf"(?s)(.*?)(?: \(({layers})\))?{tag}(?: ({numbers}))?{_EXTENSION}")
        for tag in (rf" #((?:{still})(?={_EXTENSION})|(?:{moving})(?= ))", " #(.+)", " #(.+?)", "()")
    ]

    def parsed(text: str) -> Name:
        for title, layer, label, number in (readings := [m.groups("") for form in forms if (m := form.match(text))]):
            keys = label, words(f"{title} {label}"), words(f"{title} {layer} {label}")
            if tag := label and next((known[key] for key in keys if key in known), ""):
                return Name(title, layer, tag, int(number) if number else None)
        if any(label and (label in listed or (export.last_key and not listed)) for _, _, label, _ in readings):
            raise export.doubt(f"the name {quoted(text)} carries a tag that the file does not list")
        title, layer, _, number = readings[-1]
        return Name(title, layer, "", int(number) if number else None)

    return list(map(parsed, texts))


def _durations_in(texts: list[str], entries: list[Entry]) -> tuple[str, ...]:
    """Each frame's milliseconds, if its name has them after another number."""
    times = tuple(str(round(1000 * (entry.duration or 0))) for entry in entries)
    return (
        times
        if all(time in re.findall(r"(?<![^\W_])\d+", text)[1:] for text, time in zip(texts, times, strict=True))
        else ()
    )


def _any_of(labels: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(set(labels), key=len, reverse=True))) or _NOTHING


def show_a_whole_timeline(texts: list[str], entries: list[Entry], export: Export) -> bool:
    """Whether one format gives each frame its name, from the tags and the number that go with its place in the list."""
    is_repeated = len(set(texts)) < len(texts)
    if export.reach >= len(texts) or export.keys_count_gaps:
        return False
    if is_repeated and (export.last_tagged == 0 or export.repeated_slices):
        return False
    inner, outer = (_tags_by_place(export, len(texts), innermost) for innermost in (True, False))
    if any(tag and not text for text, tag in zip(texts, inner, strict=True)):
        return False
    counts = range(len(texts)), [place - tag.first if tag else place for place, tag in enumerate(inner)]
    durations = _durations_in(texts, entries)
    # Of a default name only the end is a number. If that starts at 1, the first frame may have been empty.
    ending = re.compile(rf"(?: (?:{_NUMBER})|\)| #[^#]*)" * bool(export.reach) + OWN_EXTENSION)
    is_default = all(map(ending.search, texts)) and not durations
    number = re.compile(r"(?<= )(\d+)(?=\.\w*\Z)" if is_default else r"(\d+)")
    bases = (0, 1) if not is_default or (inner[0] and inner[-1]) else (0,)

    def is_explained(column: tuple[str, ...]) -> bool:
        """What stands before a count is padding, or the end of a title such as `orc1`."""
        for count, base in product(counts[:1] if export.repeated_slices else counts, bases):
            parts = [digits.rpartition(str(value + base)) for digits, value in zip(column, count, strict=True)]
            lead = "" if is_default else parts[0][0].rstrip("0")
            if all(found and not after and before.rstrip("0") == lead for before, found, after in parts):
                return True
        return len(set(column)) == 1 or column == durations

    # Names that a person chose need not be alike. They have no tag or layer in them, and from Aseprite no number.
    labels = set(words(" ".join([*export.layers, *(tag.name for tag in export.tags)])))
    are_chosen = not (is_default or is_repeated or labels.intersection(words(" ".join(texts))))
    are_chosen &= not is_from_aseprite(export.meta) or (export.reach > 0 and not number.search("".join(texts)))
    are_chosen &= not all(re.search(OWN_EXTENSION, text) for text in texts)
    for rests in _with_and_without(inner, _with_and_without(outer, [texts])):
        if rests == texts and len(set(texts)) == 1 and 0 < export.last_tagged < len(texts) - 1:
            continue  # One name for all shows nothing, and the tags do not show that there is only one timeline.
        split = list(map(number.split, rests))
        are_alike = are_chosen or all(parts[::2] == split[0][::2] for parts in split)
        if are_alike and all(map(is_explained, zip(*(parts[1::2] for parts in split), strict=False))):
            return True
    return False


def _tags_by_place(export: Export, length: int, innermost: bool) -> list[Tag | None]:
    """The shortest tag that holds each frame, or the longest. Of equal ones it is the first."""
    Budget().spend(sum(tag.length for tag in export.tags), ATLAS_ITEMS, export.meta)
    found: list[Tag | None] = [None] * length
    for tag in sorted(reversed(export.tags), key=lambda tag: tag.length, reverse=innermost):
        found[tag.first : tag.last + 1] = [tag] * tag.length
    return found


def _with_and_without(tags: list[Tag | None], readings: Iterable[list[str]]) -> Iterator[list[str]]:
    """Each list of names, and then without the tag of each place if all have it, whether before the title or after."""
    # The file may list a tag with a title before it.
    labels = {
        tag: [tag.name, *(tag.name.split(mark, 1)[-1] for mark in "_-/:. ")] if tag else [""] for tag in set(tags)
    }
    for texts in readings:
        yield texts
        found = [
            next((each for each in labels[tag] if each in text), None) for text, tag in zip(texts, tags, strict=True)
        ]
        for cut in () if None in found else (str.rpartition, str.partition):
            yield ["".join(cut(text, label)[::2]) if label else text for text, label in zip(texts, found, strict=True)]

"""A model of Aseprite's Export Sprite Sheet, in the steps of its `doc_exporter.cpp`. It knows what each frame is."""

import re
from itertools import combinations_with_replacement, islice, pairwise, product
from typing import NamedTuple

NEW, OLD = "1.3.14-x64", "1.2.25-x64"


class Sprite(NamedTuple):
    """`cels` has the layer and frame of each cel that is not blank. A slice is a name and the frames of its keys."""

    title: str
    length: int
    layers: tuple
    cels: frozenset
    tags: tuple = ()
    slices: tuple = ()
    extension: str = "aseprite"


class Options(NamedTuple):
    format: str = ""
    tag_format: str = "{tag}"
    tag: str = ""
    frames: range | None = None
    split_layers: bool = False
    split_tags: bool = False
    ignore_empty: bool = False
    list_layers: bool = True
    version: str = NEW


class Sample(NamedTuple):
    """`number` is its place among the frames that were chosen, and `tag` the one that it was exported for."""

    name: str
    sprite: Sprite
    layer: str | None
    frame: int
    number: int
    tag: tuple | None


def listed(tags):
    return sorted(tags, key=lambda tag: (tag[1], -tag[2]))


def tag_at(sprite, frame, choose=min):
    held = [tag for tag in listed(sprite.tags) if tag[1] <= frame <= tag[2]]
    return choose(held, key=lambda tag: tag[2] - tag[1], default=None)


def items(sprite, options):
    """The tag, layer and frames of each part that is exported apart."""
    chosen = [frame for frame in options.frames or range(sprite.length) if frame < sprite.length]
    tags = [tag for tag in listed(sprite.tags) if tag[0] == options.tag][:1]
    if not tags and options.split_tags:
        inner = dict.fromkeys(tag_at(sprite, frame) for frame in chosen)
        tags = list(filter(None, inner)) if options.frames else listed(sprite.tags)
    for tag in tags or [None]:
        frames = [frame for frame in chosen if not tag or tag[1] <= frame <= tag[2]]
        for layer in sprite.layers if options.split_layers else [None]:
            yield tag, layer, frames


def formatted(pattern, **values):
    def field(match):
        value, base = values[match[1]], match[2]
        return str(value + int(base or 0)).zfill(len(base)) if isinstance(value, int) else value

    return re.sub(r"\{([a-z]+)(\d*)\}", field, pattern)


def samples(sprites, options):
    """Those that are exported, and those that Ignore Empty leaves out."""
    kept, blank = [], []
    for sprite in sprites:
        for tag, layer, frames in items(sprite, options):
            parts = "{title}", " ({layer})" * bool(layer), " #{tag}" * bool(tag), " {frame}" * (len(frames) > 1)
            for number, frame in enumerate(frames):
                inner, outer = tag or tag_at(sprite, frame), tag_at(sprite, frame, max)
                name = formatted(
                    options.format or "".join(parts) + ".{extension}",
                    title=sprite.title,
                    extension=sprite.extension,
                    layer=layer or "",
                    tag=inner[0] if inner else "",
                    outertag=outer[0] if outer else "",
                    frame=number,
                    tagframe=frame - inner[1] if inner else number,
                    duration=100,
                )
                is_blank = not any((each, frame) in sprite.cels for each in ([layer] if layer else sprite.layers))
                (blank if is_blank and options.ignore_empty else kept).append(
                    Sample(name, sprite, layer, frame, number, tag)
                )
    return kept, blank


def export(sprites, options):
    """The JSON in its array form, and the samples. Each key of a slice is as wide as its frame's number, plus 1."""
    kept, blank = samples(sprites, options)
    meta = {"app": "https://www.aseprite.org/", "version": options.version, "frameTags": [], "slices": []}
    for sprite in sprites:
        # The old versions moved tags past a blank frame, but not past a layer that has no cel.
        gone = [each.frame for each in blank if each.sprite is sprite and options.version == OLD and not each.layer]
        for name, first, last in listed(sprite.tags):
            first, last = first - sum(frame < first for frame in gone), last - sum(frame <= last for frame in gone)
            name = formatted(options.tag_format, title=sprite.title, tag=name)
            meta["frameTags"].append({"name": name, "from": first, "to": last})
        for name, *frames in sprite.slices:
            keys = [{"frame": frame, "bounds": {"x": 0, "y": 0, "w": frame + 1, "h": 1}} for frame in frames]
            meta["slices"].append({"name": name, "keys": keys})
    if options.list_layers:
        meta["layers"] = [{"name": layer} for sprite in sprites for layer in sprite.layers]
    frames = [{"filename": each.name, "frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "duration": 100} for each in kept]
    return {"frames": frames, "meta": meta}, kept


def plays_rightly(animations, kept, options):
    """`animations` has places in the list. A tag that was not itself exported may be left out, as may a later layer."""
    true, needed = [], []
    for sprite in dict.fromkeys(each.sprite for each in kept):
        own = [each for each in kept if each.sprite is sprite]
        layers = list(dict.fromkeys(each.layer for each in own))
        for layer in layers:
            for tag in sprite.tags:
                within = [each for each in own if each.layer == layer and tag[1] <= each.frame <= tag[2]]
                name = formatted(options.tag_format, title=sprite.title, tag=tag[0])
                steps = sorted({(sprite.title, layer, each.frame) for each in within})
                names = [name] * (layer == layers[0]) + [f"{name} ({layer})"] * (len(layers) > 1)
                true += [(each, steps) for each in names]
                if any(each.tag in (None, tag) for each in within):
                    needed += [(each, steps) for each in names if each == name or not options.format]
    given = [
        (re.sub(r" \(\d+\)$", "", name), [(kept[at].sprite.title, kept[at].layer, kept[at].frame) for at in places])
        for name, places in animations.items()
    ]
    return all(given.count(each) <= true.count(each) for each in given) and all(each in given for each in needed)


def true_slices(kept):
    """For each sample, the frame of the key that holds for each slice. A name that comes again is numbered."""

    def shown_in(sample):
        names = [name for name, *_ in sample.sprite.slices]
        for place, (name, *keys) in enumerate(sample.sprite.slices):
            if shown := [key for key in keys if key <= sample.frame]:
                count = names[: place + 1].count(name)
                yield name + f" ({count})" * (count > 1), max(shown)

    return [dict(shown_in(each)) for each in kept]


FORMATS = [
    "{frame}",
    "{tag}",
    "{title}{frame}",
    "{title} {frame1}",
    "{title}_{frame001}.png",
    "{title} {frame}.png",
    "{title} {frame1}.{extension}",
    "{title} {frame} {duration}.{extension}",
    "{title} ({tag}) {frame}.{extension}",
    "{title} #{tag} {frame}.{extension}",
    "{title}-{layer}-{frame}",
    "{title}_{layer}_{tag}_{tagframe}",
    "{tag}:{frame}",
    "{tag}{tagframe}",
    "{tag} {tagframe1}",
    "{outertag}/{tag}/{tagframe}",
    "{frame}_{tag}_{title}",
]


def random_sprite(rng, title, extension):
    length, layers = rng.choice([1, 2, 3, 4, 6, 8, 12]), rng.choice([("body", "left (arm)"), ("Layer 1", "Layer 2")])
    share = rng.choice([1, 1, 0.7, 0.4])
    cels = frozenset((layer, frame) for layer in layers for frame in range(length) if rng.random() < share)
    cuts = sorted({0, length, *rng.sample(range(length), min(length, rng.randrange(4)))})
    spans = [(start, end - 1) for start, end in pairwise(cuts) if rng.random() < 0.85]
    spans += [sorted(rng.choices(range(length), k=2))] * (rng.random() < 0.2)
    names = rng.sample(["idle", "run", "attack1", "hit 2", "die", "jump #2"], len(spans))
    tags = tuple((name, *span) for name, span in zip(names, spans, strict=True))
    slices = tuple(
        (name, *sorted({rng.choice([0, 0, rng.randrange(length)]), rng.choice([0, rng.randrange(length)])}))
        for name in ["hit", "feet"][: rng.choice([0, 0, 1, 1, 2])]
    )
    return Sprite(title, length, layers, cels, tags, slices, extension)


def random_export(rng, is_default):
    """Each sprite has a frame in it."""
    while True:
        sprites, options = any_export(rng, is_default)
        if {each.sprite for each in samples(sprites, options)[0]} == set(sprites):
            return sprites, options


def any_export(rng, is_default):
    extension = rng.choice(["aseprite", "aseprite", "ase", ""])
    titles = rng.sample(["hero", "big dog", "orc2", "Sprite-0001", "cat (b)", "tree 3"], rng.choice([1, 1, 1, 2, 3]))
    sprites = [random_sprite(rng, title, extension) for title in titles]
    start = rng.randrange(sprites[0].length)
    options = Options(
        format="" if is_default else rng.choice(FORMATS),
        tag_format="{title}_{tag}" if rng.random() < 0.15 else "{tag}",
        tag=rng.choice(sprites[0].tags)[0] if sprites[0].tags and rng.random() < 0.15 else "",
        frames=range(start, rng.randint(start + 1, sprites[0].length)) if rng.random() < 0.08 else None,
        split_layers=rng.random() < 0.3,
        split_tags=rng.random() < 0.3,
        ignore_empty=rng.random() < 0.4,
        list_layers=rng.random() < 0.6,
    )
    if is_default and len(sprites) == 1 and not options.frames and rng.random() < 0.25:
        options = options._replace(version=OLD, list_layers=True)
    return sprites, options


def oddness(sprites, options):
    """How far an export is from the plainest, which is one sprite with all its frames. The first counts most."""
    kept, blank = samples(sprites, options)
    ends = {each.sprite: each.frame for each in sorted(kept, key=lambda each: each.frame)}
    is_part = blank or options.frames or options.split_layers or any(each.tag for each in kept)
    return (
        bool(is_part or len(sprites) > 1),
        bool(options.format),
        options.frames is not None,
        sum(max(mark[1:]) > end for each, end in ends.items() for mark in each.tags + each.slices),
        sum(len(each.tags) - len({tag[1:] for tag in each.tags}) for each in ends),
        sum(len(each.tags) - len({tag[1] for tag in each.tags}) for each in ends),
        len(blank),
    )


def lookalikes(sprites, options):
    """Exports that may give the same file: a whole timeline in any format, or any sprites with default names."""
    file, kept = export(sprites, options)
    names = [each.name for each in kept]
    tags = [(tag["name"], tag["from"], tag["to"]) for tag in file["meta"]["frameTags"] if tag["from"] <= tag["to"]]
    slices = [piece for sprite in sprites for piece in sprite.slices]
    labels = sorted({tag[0] for sprite in sprites for tag in sprite.tags} | {tag[0] for tag in tags}, key=len)
    any_tag = "|".join(map(re.escape, labels[::-1])) or "(?!)"

    wholes = [(Sprite("", len(kept), ("art",), frozenset(), tuple(tags), tuple(slices)), "{tag}")]
    for title in (sprite.title for sprite in sprites if options.tag_format != "{tag}"):
        own_tags = tuple((name.removeprefix(f"{title}_"), *span) for name, *span in tags)
        wholes.append((wholes[0][0]._replace(title=title, tags=own_tags), options.tag_format))
    counts = [f"{{{field}{base}}}" for field in ("frame", "tagframe") for base in ("", "1", "001")]
    for name in dict.fromkeys(names):
        choices = [[part] for part in re.split(rf"({any_tag}|\d+)", name)]
        for choice in choices[1::2]:
            leads = ("", choice[0][:-1]) if choice[0].isdigit() else ()
            choice += [lead + count for lead in leads for count in counts] or ["{tag}", "{outertag}"]
        for parts, (whole, tag_format) in product(islice(product(*choices), 300), wholes):
            plain = Options("".join(parts) or "{tag}", tag_format, version=options.version)
            if [each.name for each in samples([whole], plain)[0]] == names:
                yield [whole], plain

    any_layer = "|".join(re.escape(layer) for sprite in sprites for layer in sprite.layers)
    for layer, number in product((any_layer, "[^()]*", "(?!)"), (r"\d+", "(?!)")):
        form = re.compile(rf"(.*?)(?: \(({layer})\))?(?: #({any_tag}))?(?: ({number}))?\.(\w*)")
        parsed = [match.groups() for match in map(form.fullmatch, names) if match]
        titles = list(dict.fromkeys(title for title, *_ in parsed))
        if len(parsed) < len(names) or len(titles) > 5:
            continue
        carried = {label for _, _, label, _, _ in parsed if label}
        plain = Options(
            tag_format=options.tag_format if carried else "{tag}",
            split_layers=any(layer for _, layer, *_ in parsed),
            ignore_empty=True,
            version=options.version,
        )
        for own_tags, own_slices in product(shares(tags, len(titles)), shares(slices, len(titles))):
            made = [rebuilt(*each, parsed, plain) for each in zip(titles, own_tags, own_slices, strict=True)]
            yield made, plain._replace(split_tags=bool(carried))
            yield from ((made, plain._replace(tag=label)) for label in carried)


def shares(items, count):
    """Every way to cut a list into so many parts."""
    for cuts in combinations_with_replacement(range(len(items) + 1), count - 1):
        yield [tuple(items[start:end]) for start, end in pairwise([0, *cuts, len(items)])]


def rebuilt(title, tags, slices, parsed, options):
    """The shortest sprite that has cels where the names say."""
    tags = tuple((name.removeprefix(formatted(options.tag_format, title=title, tag="")), *span) for name, *span in tags)
    starts = {name: first for name, first, _ in tags}
    own = [
        (layer or "art", starts.get(label, 0) + int(at or 0)) for name, layer, label, at, _ in parsed if name == title
    ]
    is_numbered = any(at for name, _, _, at, _ in parsed if name == title)
    length = 1 + max(is_numbered, *(frame for _, frame in own), *(max(mark[1:]) for mark in tags + slices))
    layers = tuple(dict.fromkeys(layer for layer, _ in own))
    return Sprite(title, length, layers, frozenset(own), tags, slices, parsed[0][4])


def is_read_as_a_plainer_export(animations, slices, sprites, options):
    """Whether another export, which is plainer, has the same frames, tags and slices, and has been read rightly."""

    def fields(file):
        return file["frames"], file["meta"]["frameTags"], file["meta"]["slices"]

    file, limit = fields(export(sprites, options)[0]), oddness(sprites, options)
    for other, its_options in lookalikes(sprites, options):
        its_file, kept = export(other, its_options)
        if fields(its_file) == file and oddness(other, its_options) < limit:
            is_right = animations is None or plays_rightly(animations, kept, its_options)
            if is_right and slices in (None, true_slices(kept)):
                return True
    return False

"""Atlases as Aseprite's export, Sparrow and Free Texture Packer write them."""

import base64
import json

import numpy as np
import pytest
from made_files import rgba, spelled, tag, write, write_image
from PIL import Image

from abut import AssetError
from abut.assets import load_atlas
from support.effort import rounds

PIXEL = {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}
WHOLE = {"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 3, "h": 2}}}}


def export(folder, names, tags=(), slices=(), extension=".aseprite", **meta):
    """A slice is a name and the frames of its keys. Each key is as wide as its frame's number, plus 1."""
    meta["frameTags"] = [{"name": name, "from": first, "to": last} for name, first, last in tags]
    meta["slices"] = [
        {"name": name, "keys": [{"frame": at, "bounds": {"x": 0, "y": 0, "w": at + 1, "h": 1}} for at in keys]}
        for name, *keys in slices
    ]
    names = names.split(", ") if isinstance(names, str) else names
    write_image(folder / "sheet.png", "#")
    atlas = load_atlas(write(folder / "sheet.json", {"frames": {n + extension: PIXEL for n in names}, "meta": meta}))
    name_of = {id(frame): name.removesuffix(extension) for name, frame in atlas.items()}
    played = {name: ", ".join(name_of[id(frame)] for frame in steps) for name, steps in atlas.animations.items()}
    return played, [{name: box[2] - 1 for name, box in frame.slices.items()} for frame in atlas.values()]


IDLE_RUN = [("idle", 0, 1), ("run", 2, 3)]
SETTLED = [
    ("hero 0, hero 2, hero 3, hero 4", [("run", 2, 3)], {"run": "hero 2, hero 3"}),
    ("hero 1, hero 2", IDLE_RUN, {"idle": "hero 1", "run": "hero 2"}),
    ("hero 2, hero 3", IDLE_RUN, {"run": "hero 2, hero 3"}),
    ("hero #1 0, hero #1 2, hero #1 3", IDLE_RUN, {"idle": "hero #1 0", "run": "hero #1 2, hero #1 3"}),
    ("run 0, run 1, run 2, run 3", IDLE_RUN, {"idle": "run 0, run 1", "run": "run 2, run 3"}),
    ("cat 0, cat 1, dog 0, dog 1", [("purr", 0, 1), ("bark", 0, 1)], {"purr": "cat 0, cat 1", "bark": "dog 0, dog 1"}),
    ("cat 0, cat 1, dog 0", [("idle", 0, 1), ("idle", 0, 0)], {"idle": "cat 0, cat 1", "idle (2)": "dog 0"}),
    ("sit 0, sit 2, run 0, run 1", [("sit", 0, 2), ("run", 0, 1)], {"sit": "sit 0, sit 2", "run": "run 0, run 1"}),
    ("cat 0, cat 1, dog 0", [("purr", 0, 1), ("bark", 0, 0)], {"purr": "cat 0, cat 1", "bark": "dog 0"}),
    ("cat 0, cat 1, dog 0, dog 1", [("sit", 0, 0), ("lie", 0, 0)], {"sit": "cat 0", "lie": "dog 0"}),
    ("cat 0, dog 0, dog 1", [("bark", 0, 1)], {"bark": "dog 0, dog 1"}),
    ("cat 0, cat 1, dog 0, dog 1", [("dog_bark", 1, 1)], {"dog_bark": "dog 1"}),
    ("hero #run 0, hero #run 1", IDLE_RUN, {"run": "hero #run 0, hero #run 1"}),
    ("hero #run 1", [*IDLE_RUN, ("step", 3, 3), ("far", 3, 4)], {"run": "hero #run 1", "step": "hero #run 1"}),
    ("hero #hit 2, hero #run 0", [("hit 2", 0, 0), ("run", 1, 2)], {"hit 2": "hero #hit 2", "run": "hero #run 0"}),
    ("a (idle) 0, a (run) 2, a (run) 3", IDLE_RUN, {"idle": "a (idle) 0", "run": "a (run) 2, a (run) 3"}),
    ("hero #run 0", [("hero_idle", 0, 1), ("hero_run", 2, 3)], {"hero_run": "hero #run 0"}),
    ("a #all 0, a #all 1, a #end", [("all", 0, 1), ("end", 1, 1)], {"all": "a #all 0, a #all 1", "end": "a #end"}),
    ("cat #run 0, dog #run 1", IDLE_RUN * 2, {"run": "cat #run 0", "run (2)": "dog #run 1"}),
    (
        "hero (body) 0, hero (body) 1, hero (sword) 1",
        [("cut", 0, 1)],
        {"cut": "hero (body) 0, hero (body) 1", "cut (body)": "hero (body) 0, hero (body) 1"}
        | {"cut (sword)": "hero (sword) 1"},
    ),
]


@pytest.mark.parametrize("extension", [".aseprite", ".ase", ""])
@pytest.mark.parametrize(("names", "tags", "played"), SETTLED, ids=range(len(SETTLED)))
def test_tags_follow_the_timeline(tmp_path, names, tags, played, extension):
    assert export(tmp_path, names, tags, extension=extension)[0] == played


@pytest.mark.parametrize(
    "names",
    [
        "0, 1, 2, 3",
        "1, 2, 3, 4",
        "hero_001, hero_002, hero_003, hero_004",
        "idle 0, idle 1, run 0, run 1",
        "idle:0, idle:1, run:2, run:3",
        "idle_1, idle_2, run_1, run_2",
        "hero #idle 0, hero #idle 1, hero #run 2, hero #run 3",
        "heroidle0, heroidle1, herorun0, herorun1",
        "hero 0 100, hero 1 100, hero 2 100, hero 3 100",
        "p1_0, p1_1, p1_2, p1_3",
    ],
)
@pytest.mark.parametrize("extension", ["", ".png", ".aseprite"])
def test_other_name_formats(tmp_path, names, extension):
    played, slices = export(tmp_path, names, IDLE_RUN, [("hit", 1, 3)], extension)
    assert f"{played['idle']}, {played['run']}" == names
    assert played["idle"].count(",") == 1
    assert [frame.get("hit") for frame in slices] == [None, 1, 1, 3]


@pytest.mark.parametrize(
    "pattern",
    [
        "{title}{frame}",
        "{frame}_{tag}",
        "{tag}{frame}",
        "{tag}{tagframe}",
        "{tag}_{tagframe1:03}.png",
        "{title} ({tag}) {frame}.aseprite",
        "{title} #{tag} {frame}.aseprite",
        "{title} #{tag} {tagframe}.aseprite",
    ],
)
@pytest.mark.parametrize("outer", [[], [("all", 0, 12)]])
def test_a_whole_timeline_is_read_whatever_its_names_are_made_of(tmp_path, pattern, outer):
    tags, names = [*outer, ("attack1", 0, 1), ("walk 2", 2, 2), ("orc", 4, 11)], []
    for frame in range(13):
        name, first = next(((name, first) for name, first, last in tags[::-1] if first <= frame <= last), ("", 0))
        numbers = {"frame": frame, "tagframe": frame - first, "tagframe1": frame - first + 1}
        names.append(pattern.format(title="orc1", tag=name, **numbers))
    played = {name: ", ".join(names[first : last + 1]) for name, first, last in tags}
    assert export(tmp_path, names, tags, extension="")[0] == played


def test_names_that_are_not_the_default_keep_their_order(tmp_path):
    for first, second in (("a, b", "c, d"), ("hero 1, hero 2", "hero 3, hero 4")):
        assert export(tmp_path, f"{first}, {second}", IDLE_RUN, extension="")[0] == {"idle": first, "run": second}


def test_digits_in_the_title_of_a_sprite_of_one_frame(tmp_path):
    assert export(tmp_path, "hero 2", [("idle", 0, 0)])[0] == {"idle": "hero 2"}
    assert export(tmp_path, "orc1, orc2", [], [("hit", 0), ("hit", 0)])[1] == [{"hit": 0}] * 2
    layers = export(tmp_path, "a (Layer 1) #hit, a (Layer 2) #hit", [("hit", 1, 1)])[0]
    assert (layers["hit"], layers["hit (Layer 2)"]) == ("a (Layer 1) #hit", "a (Layer 2) #hit")
    assert export(tmp_path, "orc1, orc2", [("sit", 0, 0), ("run", 0, 0)])[0] == {"sit": "orc1", "run": "orc2"}


def test_slices_follow_the_timeline(tmp_path):
    assert export(tmp_path, "a 0, a 3, a 4", [], [("hit", 2, 4)])[1] == [{}, {"hit": 2}, {"hit": 4}]
    assert export(tmp_path, "a #run 0, a #run 1", IDLE_RUN, [("hit", 0, 3)])[1] == [{"hit": 0}, {"hit": 3}]
    assert export(tmp_path, "a (x) 0, a (x) 1, a (y) 0, a (y) 1", [], [("hit", 1)])[1] == [{}, {"hit": 1}] * 2
    both = export(tmp_path, "cat 0, cat 1, dog 0, dog 1", [], [("hit", 0), ("hit", 1)])[1]
    assert both == [{"hit": 0}, {"hit": 0}, {}, {"hit": 1}]
    assert export(tmp_path, "cat, dog", [], [("hit", 0), ("hit", 0)])[1] == [{"hit": 0}] * 2


@pytest.mark.parametrize(
    ("names", "tags", "slices", "words"),
    [
        ("cat 0, cat 1, dog 0, dog 1", [("idle", 0, 1)], [], "2 sprites.*whose tags"),
        ("cat 0, cat 1, dog 0, dog 1", [], [("hit", 0)], "2 sprites.*whose slices"),
        ("hero 0, hero 1", IDLE_RUN, [], "tag 'run'.*which were left out"),
        ("cat 0, cat 1, dog 0, dog 1", [("all", 0, 1), ("start", 0, 0)], [], "2 sprites.*whose tags"),
        ("hero 1, hero 2, hero 3, hero 4", IDLE_RUN, [], "frame 0 is missing, or they count from 1"),
        ("player 2, orc 0, orc 1", [("sit", 0, 0), ("run", 0, 1)], [], "player 2.*a frame's or the title's"),
        ("hero_001, hero_002, hero_003", IDLE_RUN, [], "from 0 or 1"),
        ("2, 3, 4, 5, 6", IDLE_RUN, [], "from 0 or 1"),
        ("hero_1, hero_3, hero_4", IDLE_RUN, [], "from 0 or 1"),
        ("hero #run 0, hero #run 1", [], [("hit", 0, 3)], "export the tags too"),
        ("hero #run 0, hero #run 7", IDLE_RUN, [], "do not agree with the tags"),
    ],
)
def test_what_the_names_cannot_settle(tmp_path, names, tags, slices, words):
    with pytest.raises(AssetError, match=f"sheet.json.*{words}"):
        export(tmp_path, names, tags, slices)


def test_every_mix_of_export_options(tmp_path, rng):
    """The export as the editor makes it, from sprites whose tags divide the timeline."""
    for _ in rounds(150):
        names, tags, slices, played, keys = [], [], [], {}, []
        layers, by_tag, ignores_empty = rng.choice([[""], ["body", "left (2)"]]), rng.random() < 0.5, rng.random() < 0.5
        for title in rng.sample(["cat", "big dog", "orc2"], rng.randint(1, 3)):
            length = rng.randint(2, 8)
            cuts = sorted({0, length, *rng.sample(range(length), 2)})
            own = [(f"{title[0]}{index}", cuts[index], cuts[index + 1] - 1) for index in range(len(cuts) - 1)]
            tags, key = tags + own, rng.randrange(length)
            slices.append(("hit", key))
            for label, start, end in own if by_tag else [("", 0, length - 1)]:
                for layer in layers:
                    for frame in range(start, end + 1):
                        if ignores_empty and start < frame < end and rng.random() < 0.4:
                            continue
                        parts = [
                            title,
                            layer and f"({layer})",
                            label and f"#{label}",
                            str(frame - start) * (end > start),
                        ]
                        names.append(" ".join(filter(None, parts)))
                        keys.append({"hit": key} if frame >= key else {})
                        [name] = [name for name, first, last in own if first <= frame <= last]
                        for animation in [name] * (layer == layers[0]) + [f"{name} ({layer})"] * bool(layer):
                            played.setdefault(animation, []).append(names[-1])
        meta = {"layers": [{"name": layer or "art"} for layer in layers]} if rng.random() < 0.5 else {}
        expected = {name: ", ".join(frames) for name, frames in played.items()}
        assert export(tmp_path, names, tags, slices, **meta) == (expected, keys), names


def sparrow(folder, picture="###/#..", **attributes):
    write_image(folder / "art.png", picture)
    frame = tag("SubTexture", **{"name": "a", "x": 0, "y": 0, "width": 3, "height": 2} | attributes)
    return load_atlas(write(folder / "art.xml", tag("TextureAtlas", "<note/>", frame)))["a"]


@pytest.mark.parametrize("turned", [{}, {"picture": "##/.#/.#", "width": 2, "height": 3, "rotated": "true"}])
@pytest.mark.parametrize(
    ("flips", "solid", "offset"),
    [
        ({"flipX": "true"}, "###./..#./....", (0, 0)),
        ({"flipY": "true", "flipX": "false"}, "..../.#../.###", (1, 1)),
        ({"flipX": "true", "flipY": "true"}, "..../..#./###.", (0, 1)),
    ],
)
def test_sparrow_mirrors_the_untrimmed_frame(tmp_path, turned, flips, solid, offset):
    frame = sparrow(tmp_path, frameX=-1, frameY="-0", frameWidth=4, frameHeight=3, **flips, **turned)
    assert (spelled(frame.mask), frame.offset) == (solid, offset)


@pytest.mark.parametrize(
    ("trim", "solid", "origin", "offset"),
    [
        ({"frameX": -1, "frameWidth": 3, "frameHeight": 2}, ".###/.#..", (0, 0), (1, 0)),
        ({"frameX": 1, "frameY": 1, "frameWidth": 3, "frameHeight": 1, "pivotX": 2}, "###./#...", (3, 1), (0, 0)),
        ({"picture": ".#./.#.", "frameX": 1, "frameWidth": 1, "frameHeight": 2}, "#/#", (0, 0), (-1, 0)),
        ({"frameX": -5, "frameWidth": 0, "frameHeight": 0}, "###/#..", (0, 0), (0, 0)),
        ({"width": 0, "height": 0, "frameX": -9, "frameWidth": 2, "frameHeight": 1}, "..", (0, 0), (9, 0)),
        ({"x": 0.5, "width": 2.5, "height": 1.5}, "##/..", (0, 0), (0, 0)),
    ],
)
def test_an_overhang_loses_no_solid_pixel(tmp_path, trim, solid, origin, offset):
    frame = sparrow(tmp_path, **trim)
    assert (spelled(frame.mask), frame.origin, frame.offset) == (solid, origin, offset)


def test_trimming_by_a_grid_may_overhang_the_canvas(tmp_path):
    write_image(tmp_path / "art.png", ".#./.#.")
    trim = {"spriteSourceSize": {"x": -1, "y": 0, "w": 3, "h": 2}, "sourceSize": {"w": 2, "h": 2}}
    atlas = load_atlas(write(tmp_path / "art.json", {"frames": {"a": WHOLE["frames"]["a"] | trim}}))
    assert spelled(atlas["a"].mask) == "#./#."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "utf-32-be", "cp932"])
@pytest.mark.parametrize(
    "above",
    ["", "\r\n", "\f", " " * 5000, "<!--\nCreated with <a> packer\n-->\n", f"<!-- a --><!--{'b' * 5000}-->"],
    ids=len,
)
def test_whatever_stands_above_the_declaration(tmp_path, encoding, above):
    write_image(tmp_path / "art.png", "#")
    declaration = f'<?xml version="1.0" encoding="{"Shift_JIS" if encoding == "cp932" else "UTF-8"}"?>'
    atlas = tag("TextureAtlas", tag("SubTexture", name="絵", x=0, y=0, width=1, height=1))
    (tmp_path / "art.xml").write_bytes((above + declaration + atlas).encode(encoding))
    assert list(load_atlas(tmp_path / "art.xml")) == ["絵"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_doubled_byte_order_mark_and_unusual_blanks(tmp_path, encoding):
    write_image(tmp_path / "art.png", "###/#..")
    atlas = tag("TextureAtlas", tag("SubTexture", name="a", x=0, y=0, width=1, height=1))
    for text in (json.dumps(WHOLE), "\u3000\xa0" + atlas):
        (tmp_path / "art.txt").write_bytes(("\ufeff" * 2 + text).encode(encoding))
        assert list(load_atlas(tmp_path / "art.txt")) == ["a"]


@pytest.mark.parametrize(
    ("named", "saved"),
    [
        ("old.png", "s.png"),
        ("old.gif", "s.gif"),
        ("../build/art.png", "art.png"),
        ("art", "art.png"),
        ("art.png?v=3", "art.png"),
        ("a&amp;b.png", "a&b.png"),
        (None, "elsewhere.png"),
    ],
)
def test_the_image_is_found(tmp_path, named, saved):
    content = write_image(tmp_path / saved, "###/#..").read_bytes()
    meta = {"image": named or "data:image/png;base64," + base64.b64encode(content).decode(), "size": {"w": 3, "h": 2}}
    assert spelled(load_atlas(write(tmp_path / "s.json", WHOLE | {"meta": meta}))["a"].mask) == "###/#.."


def test_a_namesake_that_cannot_be_the_image_is_not_taken(tmp_path):
    write_image(tmp_path / "s.png", "###/#..")
    with pytest.raises(FileNotFoundError, match=r"old\.png.*another size"):
        load_atlas(write(tmp_path / "s.json", WHOLE | {"meta": {"image": "old.png", "size": {"w": 9, "h": 9}}}))
    pages = [{"image": "old.png"} | WHOLE, {"image": "s.png", "frames": {"b": PIXEL}}]
    with pytest.raises(FileNotFoundError, match=r"old\.png"):
        load_atlas(write(tmp_path / "s.json", {"textures": pages}))
    with pytest.raises(ValueError, match="image stands for one picture"):
        load_atlas(tmp_path / "s.json", image=tmp_path / "s.png")


def test_repeated_names_and_raw_line_breaks(tmp_path):
    write_image(tmp_path / "s.png", "###/#..")

    def load(meta):
        return load_atlas(write(tmp_path / "s.json", f'{json.dumps(WHOLE)[:-1]}, "meta": {{{meta}}}}}'))

    assert load('"version": 1, "version": 2, "image": "s.png", "image": "s.png", "data": "two\nlines"')["a"].mask.count
    with pytest.raises(AssetError, match="meta: the name 'image' is used twice, with different values"):
        load('"image": "s.png", "image": "t.png"')


def test_the_callers_image_stands_for_the_named_one(tmp_path):
    pixels = rgba("###/#..")
    pixels[0, 0, 3] = 50
    Image.fromarray(pixels).save(tmp_path / "skin.png")
    frame = tag("SubTexture", name="a", x=0, y=0, width=3, height=2)
    for path in (write(tmp_path / "s.json", WHOLE), write(tmp_path / "s.xml", tag("TextureAtlas", frame))):
        for image in (pixels, pixels / 255, Image.fromarray(pixels), tmp_path / "skin.png"):
            assert spelled(load_atlas(path, image=image, threshold=50)["a"].mask) == ".##/#.."
        with pytest.raises(AssetError, match="outside its 1 x 1 image"):
            load_atlas(path, image=np.zeros((1, 1, 4), np.uint8))
        with pytest.raises(TypeError, match="image"):
            load_atlas(path, image=5)
        with pytest.raises(ValueError, match="layers is for Aseprite's own files"):
            load_atlas(path, image=pixels, layers="body")

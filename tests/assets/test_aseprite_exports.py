"""Which frames the tags and slices of Aseprite's JSON mean."""

import copy
import json
import pickle
from contextlib import suppress

import exporter
import pytest
from made_files import spelled, write, write_image

from abut import AssetError
from abut.assets import load_atlas
from support.effort import rounds

PIXEL = {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "duration": 100}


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
SPLIT_UNSAVED = {"idle": "Sprite-0001 #idle 0, Sprite-0001 #idle 1", "jump": "Sprite-0001 #jump"}
SETTLED = [
    ("hero 0, hero 2, hero 3, hero 4", [("run", 2, 3)], {"run": "hero 2, hero 3"}),
    ("hero 1, hero 2, hero 3", IDLE_RUN, {"idle": "hero 1", "run": "hero 2, hero 3"}),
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
    ("Sprite-0001 #idle 0, Sprite-0001 #idle 1, Sprite-0001 #jump", [("idle", 0, 1), ("jump", 2, 2)], SPLIT_UNSAVED),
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


@pytest.mark.parametrize("extension", [".aseprite", ".ase", "."])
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
    for first, second in (("a, b", "c, d"), ("sit 0, sit 1", "hop 0, hop 1"), ("hero 1, hero 2", "hero 3, hero 4")):
        assert export(tmp_path, f"{first}, {second}", IDLE_RUN, extension="")[0] == {"idle": first, "run": second}


def played_from(folder, frames, tags, picture="#.", **meta):
    """The animations as places in the list. A frame is a name, or a name and its fields."""
    write_image(folder / "sheet.png", picture)
    listed = [{"filename": f} | PIXEL if isinstance(f, str) else {"filename": f[0]} | PIXEL | f[1] for f in frames]
    meta["frameTags"] = [{"name": name, "from": first, "to": last} for name, first, last in tags]
    atlas = load_atlas(write(folder / "sheet.json", {"frames": listed, "meta": meta}))
    places = {id(frame): place for place, frame in enumerate(atlas.values())}
    return {name: [places[id(frame)] for frame in steps] for name, steps in atlas.animations.items()}


FROM_ONE = [f"hero {number}.aseprite" for number in (1, 2, 3, 4)]
ASEPRITE = "https://www.aseprite.org/"


def test_numbers_that_go_back_are_of_several_layers_unless_a_tool_may_have_reordered_them(tmp_path):
    names, tags = [f"cat {number}.png" for number in (1, 0, 2, 3)], [("run", 0, 3)]
    with pytest.raises(AssetError, match="go back"):
        played_from(tmp_path, names, tags)
    file = json.loads((tmp_path / "sheet.json").read_text(encoding="utf-8"))
    atlas = load_atlas(write(tmp_path / "sheet.json", file | {"frames": dict.fromkeys(names, PIXEL)}))
    assert list(map(id, atlas.animations["run"])) == [id(atlas[name]) for name in sorted(names)]
    by_alphabet = sorted(f"cat {number}.aseprite" for number in range(11))
    assert played_from(tmp_path, by_alphabet, [("run", 1, 3)]) == {"run": [1, 3, 4]}


def test_what_shows_that_names_count_from_one(tmp_path):
    assert played_from(tmp_path, FROM_ONE, IDLE_RUN) == {"idle": [0, 1], "run": [2, 3]}
    middle, expected = [("run", 1, 2)], {"run": [1, 2]}
    for extension in ("", ".png"):
        assert played_from(tmp_path, [name.replace(".aseprite", extension) for name in FROM_ONE], middle) == expected
    assert played_from(tmp_path, FROM_ONE, middle, app=ASEPRITE, version="1.2.25-x64") == expected
    assert export(tmp_path, "a 1, a 2", [], [("hit", 0)])[1] == [{"hit": 0}] * 2


def test_what_shows_that_the_first_frame_was_empty(tmp_path):
    assert played_from(tmp_path, FROM_ONE, [("idle", 0, 1), ("run", 2, 4)]) == {"idle": [0], "run": [1, 2, 3]}
    assert played_from(tmp_path, FROM_ONE, [("run", 1, 2)], layers=[{"cels": [{"frame": 4}]}]) == {"run": [0, 1]}
    assert export(tmp_path, "a 1, a 2, a 3", [("run", 1, 1)], [("hit", 3)])[0] == {"run": "a 1"}
    assert export(tmp_path, "a 1, a 2, a 4", [("run", 1, 2)])[0] == {"run": "a 1, a 2"}


@pytest.mark.parametrize(
    ("version", "run"),
    [(version, "hero 3, hero 4") for version in ("1.1.13", "1.2-beta12", "1.2.34.1-x64", "1.3-beta14")]
    + [(version, "hero 2, hero 3") for version in ("1.1.9", "1.2.35", "1.3-beta15", "1.3-rc4-x64", "1.3.14.4")],
)
def test_some_versions_moved_the_tags_past_empty_frames(tmp_path, version, run):
    names = "hero 0, hero 2, hero 3, hero 4"
    played, slices = export(tmp_path, names, [("run", 2, 3)], [("hit", 3)], app=ASEPRITE, version=version)
    assert (played, slices) == ({"run": run}, [{}, {}, {"hit": 3}, {"hit": 3}])


def test_moved_tags_in_other_exports(tmp_path):
    old = {"app": ASEPRITE, "version": "1.2.25-x64"}
    assert export(tmp_path, "a 2, a 3", [("gone", 0, -1), ("run", 0, 1)], **old)[0] == {"run": "a 2, a 3"}
    assert export(tmp_path, "a 0, a 10, a 2", [("run", 1, 2)], **old)[0] == {"run": "a 2, a 10"}
    names = "a #idle 0, a #idle 2, a #run 1, a #run 2"
    assert ", ".join(export(tmp_path, names, IDLE_RUN, **old)[0].values()) == names
    both = export(tmp_path, "cat 0, cat 2, dog 1, dog 2", [("purr", 0, 1), ("bark", 0, 1)], **old)[0]
    assert both == {"purr": "cat 0, cat 2", "bark": "dog 1, dog 2"}


@pytest.mark.parametrize(
    ("names", "tags", "played"),
    [
        ("run 0.ase, run 2.ase", [("idle", 0, 0), ("run", 1, 3)], {"idle": [0], "run": [1]}),
        ("run 0.gif, run 2.gif", [("idle", 0, 0), ("run", 1, 3)], {"idle": [0], "run": [1]}),
        ("a (1) 0.ase, a (1) 1.ase, a (2) 0.ase", [("sit", 1, 1), ("lie", 0, 0)], {"sit": [1], "lie": [2]}),
        ("a 0.ase, a 1.ase, a (2) 0.ase", [("sit", 1, 1), ("lie", 0, 0)], {"sit": [1], "lie": [2]}),
        ("tree 1.ase, tree 2.ase", [("sway", 0, 0), ("sway", 0, 0)], {"sway": [0], "sway (2)": [1]}),
        ("idle:0, idle:1, run:2", [("hero_idle", 0, 1), ("hero_run", 2, 2)], {"hero_idle": [0, 1], "hero_run": [2]}),
    ],
)
def test_digits_brackets_and_titles_in_names(tmp_path, names, tags, played):
    assert played_from(tmp_path, names.split(", "), tags) == played


def test_aseprites_frames_may_share_a_name(tmp_path):
    assert played_from(tmp_path, ["idle", "idle", "run", "run"], IDLE_RUN, app=ASEPRITE) == {
        "idle": [0, 1],
        "run": [2, 3],
    }
    assert list(load_atlas(tmp_path / "sheet.json")) == ["idle", "idle (2)", "run", "run (2)"]
    frames = ", ".join(
        f'"{name}": {json.dumps(PIXEL | {"duration": at})}' for at, name in enumerate(["", "a", "", "b"])
    )
    meta = {"app": ASEPRITE, "frameTags": [{"name": "a", "from": 1, "to": 1}, {"name": "b", "from": 3, "to": 3}]}
    atlas = load_atlas(write(tmp_path / "sheet.json", f'{{"frames": {{{frames}}}, "meta": {json.dumps(meta)}}}'))
    assert [frame.duration for frame in atlas.values()] == [0, 0.001, 0.002, 0.003]
    assert atlas.animations == {"a": (atlas["a"],), "b": (atlas["b"],)}


@pytest.mark.parametrize("as_hash", [False, True])
@pytest.mark.parametrize("places", [(0, 2, 4), (-1, 1, 3), (-1, 1)], ids=str)
def test_split_grid_gives_a_frame_for_each_cell(tmp_path, as_hash, places):
    write_image(tmp_path / "sheet.png", "#..###")
    size = {"w": 2, "h": 1}
    cells = [
        {"frame": {"x": 2 * index, "y": 0} | size, "spriteSourceSize": {"x": x, "y": 0} | size, "sourceSize": size}
        for index, x in enumerate(places)
    ]
    frames = json.dumps([cell | {"filename": "a.ase"} for cell in cells])
    if as_hash:
        frames = "{" + ", ".join(f'"a.ase": {json.dumps(cell)}' for cell in cells) + "}"

    def load(**meta):
        meta = json.dumps({"app": ASEPRITE} | meta)
        return load_atlas(write(tmp_path / "sheet.json", f'{{"frames": {frames}, "meta": {meta}}}'))

    expected = [("a.ase", "#.", (0, 0)), ("a.ase (2)", ".#", (0, 0)), ("a.ase (3)", "##", (0, 0))][: len(places)]
    tagged = load(frameTags=[{"name": "idle", "from": 0, "to": 0}])
    for atlas in (load(), tagged):
        assert [(name, spelled(frame.mask), frame.offset) for name, frame in atlas.items()] == expected
    assert load().animations == {}
    with pytest.raises(AssetError, match="Split Grid"):
        _ = tagged.animations


def test_digits_in_the_title_of_a_sprite_of_one_frame(tmp_path):
    assert export(tmp_path, "hero 2", [("idle", 0, 0)])[0] == {"idle": "hero 2"}
    assert export(tmp_path, "orc1, orc2", [], [("hit", 0), ("hit", 0)])[1] == [{"hit": 0}] * 2
    still = export(tmp_path, "a (Layer 1), a (Layer 2), b (Layer 1) 0, b (Layer 1) 1", [("sit", 0, 0), ("run", 0, 1)])[
        0
    ]
    assert (still["sit (Layer 2)"], still["run"]) == ("a (Layer 2)", "b (Layer 1) 0, b (Layer 1) 1")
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
        ("dog, tree 3", [("jump", 2, 2)], [("hit", 0, 1), ("hit", 0)], "2 sprites.*whose slices"),
        ("hero 0, hero 1", IDLE_RUN, [], "tag 'run' runs from frame 2 to 3, but the frames are 0 to 1"),
        ("hero 0, hero 1, hero 2, hero 3", [("idle", 0, 1), ("die", 2, 4)], [], "tag 'die'.*frames are 0 to 3"),
        ("hero 0, hero 1", [("idle", 1, 0)], [], "tag 'idle'.*no range"),
        ("cat 0, cat 1, dog 0, dog 1", [("all", 0, 1), ("start", 0, 0)], [], "2 sprites.*whose tags"),
        ("hero 1, hero 2, hero 3", [("idle", 0, 2), ("run", 3, 5)], [], "start at 1"),
        ("hero 1, hero 2", [("idle", 0, 3), ("run", 4, 5)], [], "start at 1"),
        ("hero 1, hero 2, hero 3, hero 4", [("idle", 0, 1)], [], "start at 1"),
        ("hero 1, hero 2, hero 3", [], [("hit", 1)], "start at 1"),
        ("player 2, orc 0, orc 1", [("sit", 0, 0), ("run", 0, 1)], [], "'player' may be a frame's, or part of"),
        ("a (idle) 0, a (run) 2, a (run) 3", IDLE_RUN, [], "tags where the default format has layers"),
        ("hero #run 0, hero #run 1", [], [("hit", 0, 3)], "a tag that the file does not list"),
        ("hero #run 0, hero #run 7", IDLE_RUN, [], "do not agree with the tag 'run'"),
        ("a #run 0, a #run 2, a #all 3", [("all", 0, 3), ("run", 0, 2)], [], "tag 'all' lacks frames"),
        ("hero #run", IDLE_RUN, [("hit", 3)], "do not agree with the tag 'run'"),
    ],
)
def test_what_default_names_cannot_settle(tmp_path, names, tags, slices, words):
    with pytest.raises(AssetError, match=rf"sheet.json.*{words}.*load the \.aseprite file"):
        export(tmp_path, names, tags, slices)
    assert len(load_atlas(tmp_path / "sheet.json")) == len(names.split(", "))


@pytest.mark.parametrize(
    "names",
    [
        "hero 1, hero 2, hero 3",
        "hero_0, hero_2, hero_3, hero_4",
        "2, 3, 4, 5, 6",
        "a 0.ase, a 1.ase, a 2.ase, a 3.ase, a 0.ase, a 1.ase",
        "idle_0, run_0, run_1, _4",
        "idle, run, run, run",
        "body_0, body_1, body_2, body_3, sword_0, sword_1, sword_2, sword_3",
        "body_0, body_1, sword_2, sword_3",
    ],
)
def test_other_names_that_show_frames_to_be_missing_or_repeated(tmp_path, names):
    with pytest.raises(AssetError, match=r"sheet.json.*load the \.aseprite file"):
        played_from(tmp_path, names.split(", "), IDLE_RUN, app=ASEPRITE)
    assert len(load_atlas(tmp_path / "sheet.json")) == len(names.split(", "))


def test_the_tags_of_a_sprite_that_has_no_frame_left(tmp_path):
    with pytest.raises(AssetError, match="tags are those of several sprites"):
        export(tmp_path, "a 0, a 1, a 2, a 3", [*IDLE_RUN, ("bark", 0, 1)], app=ASEPRITE)


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_only_what_is_in_doubt_is_refused(tmp_path, duplicate):
    write_image(tmp_path / "sheet.png", "#")

    def load(names, tags=(), **key):
        keys = [{"frame": 0, "bounds": {"x": 0, "y": 0, "w": 1, "h": 1}} | key]
        meta = {"frameTags": [{"name": name, "from": first, "to": last} for name, first, last in tags]}
        fields = {"frames": dict.fromkeys(names, PIXEL), "meta": meta | {"slices": [{"name": "hit", "keys": keys}]}}
        atlas = duplicate(load_atlas(write(tmp_path / "sheet.json", fields)))
        assert f"{len(names)} frames" in repr(atlas) and "Frame" in repr(atlas[names[0]])
        assert len({*atlas.values(), *atlas.values()}) == len(names) and atlas[names[0]].mask.count == 1
        return atlas, atlas[names[0]]

    atlas, frame = load(["a 0.ase", "a 1.ase"], IDLE_RUN)
    assert frame.origin == (0, 0)
    for holder, name in ((atlas, "animations"), (frame, "slices")):
        with pytest.raises(AssetError, match="tag 'run'"):
            getattr(holder, name)
    atlas, frame = load(["a 0.ase", "a 1.ase", "b 0.ase"], IDLE_RUN[:1], pivot={"x": 1, "y": 1})
    assert atlas.animations == {"idle": (frame, atlas["a 1.ase"])}
    for name in ("slices", "origin"):
        with pytest.raises(AssetError, match="whose slices"):
            getattr(frame, name)


def read_back(folder, file):
    """The animations as places in the list, and the slices as the frames of their keys. `None` if they are refused."""
    atlas = load_atlas(write(folder / "sheet.json", file))
    places = {id(frame): place for place, frame in enumerate(atlas.values())}
    assert len(places) == len(file["frames"])
    animations = slices = None
    with suppress(AssetError):
        animations = {name: [places[id(frame)] for frame in steps] for name, steps in atlas.animations.items()}
    with suppress(AssetError):
        slices = [{name: box[2] - 1 for name, box in frame.slices.items()} for frame in atlas.values()]
    return animations, slices


@pytest.mark.parametrize("is_default", [True, False], ids=["default names", "other names"])
def test_no_export_is_misread_unless_it_is_the_same_as_a_plainer_one(tmp_path, rng, is_default):
    write_image(tmp_path / "sheet.png", "#")
    for _ in rounds(300):
        sprites, options = exporter.random_export(rng, is_default)
        file, kept = exporter.export(sprites, options)
        animations, slices = read_back(tmp_path, file)
        plays = animations is None or exporter.plays_rightly(animations, kept, options)
        if not plays or slices not in (None, exporter.true_slices(kept)):
            assert exporter.is_read_as_a_plainer_export(animations, slices, sprites, options), (sprites, options)


def drawn(title, length, tags=(), slices=(), blank=()):
    layers = ("body", "arm")
    cels = frozenset((layer, frame) for layer in layers for frame in range(length) if frame not in blank)
    return exporter.Sprite(title, length, layers, cels, tuple(tags), tuple(slices))


HIT, TAGGED = [("hit", 0, 1)], "{title} #{tag} {frame}.{extension}"
OLD_GAPS = {"ignore_empty": True, "version": exporter.OLD}
DECEPTIVE_EXPORTS = {
    "tags in brackets": (
        [drawn("cat", 2, [("die", 0, 1)]), drawn("dog", 2, [("run", 0, 0), ("hop", 1, 1)])],
        {"format": "{title} ({tag}) {frame}.{extension}", "split_tags": True},
    ),
    "no tag after the #": (
        [drawn("cat", 4, [("idle", 0, 2), ("hop", 0, 2)]), drawn("dog", 3, [("die", 0, 2)])],
        {"format": TAGGED},
    ),
    "a slice in each of two sprites": ([drawn(each, 2, [("idle", 0, 1)], HIT) for each in "ab"], {"format": "{tag}"}),
    "no name where a tag is": (
        [drawn("cat", 4, [("die", 1, 1)], blank=[1])],
        {"format": "{tag}", "ignore_empty": True},
    ),
    "a range that skips a nested tag": (
        [drawn("cat", 7, [("run", 0, 4), ("idle", 1, 1), ("hop", 5, 6)])],
        {"frames": range(2, 7), "split_tags": True},
    ),
    "one frame of each of two sprites": (
        [drawn("cat", 2), drawn("dog", 2, [("idle", 0, 0), ("die", 1, 1)], HIT)],
        {"frames": range(1, 2)},
    ),
    "one frame, and a later key": ([drawn("cat", 2, (), HIT)], {"frames": range(1, 2), "split_layers": True}),
    "an empty tag of another sprite": (
        [
            drawn("cat", 3, [("die", 0, 2)]),
            drawn("dog", 5, [("idle", 0, 0), ("die", 1, 2), ("hop", 3, 4)], (), (0, 1, 2)),
        ],
        {"split_tags": True, "ignore_empty": True},
    ),
    "tags that were moved twice": (
        [drawn("cat", 6, [("hop", 0, 5), ("run", 0, 3)], (), (0, 1, 4, 5))],
        OLD_GAPS | {"split_tags": True},
    ),
    "a range that starts in a nested tag": (
        [drawn("cat", 8, [("die", 1, 7), ("hop", 3, 4)])],
        {"format": TAGGED, "frames": range(4, 7)},
    ),
    "a number on a tag of one frame": (
        [exporter.Sprite("cat", 3, ("a", "b"), frozenset({("a", 0), ("b", 2)}), (("hop", 0, 1), ("die", 2, 2)))],
        {"format": TAGGED, "split_layers": True, "split_tags": True, "ignore_empty": True},
    ),
    "one tag of a sprite, and a tag that ends on an empty frame of another": (
        [drawn("cat", 3, [("run", 0, 2)]), drawn("dog", 8, [("hop", 5, 7)], (), (1, 7))],
        {"tag": "run", "ignore_empty": True},
    ),
    "tags that were moved": ([drawn("cat", 4, [("a", 0, 0), ("b", 1, 3)], [("hit", 0, 2)], [0])], OLD_GAPS),
    "split tags that were moved": (
        [drawn("cat", 4, [("die", 0, 2), ("idle", 3, 3)], [("hit", 0, 3)], (1, 2))],
        OLD_GAPS | {"split_tags": True},
    ),
}


@pytest.mark.parametrize("name", DECEPTIVE_EXPORTS)
def test_an_export_that_only_resembles_a_plainer_one_is_not_misread(tmp_path, name):
    write_image(tmp_path / "sheet.png", "#")
    sprites, options = DECEPTIVE_EXPORTS[name][0], exporter.Options(**DECEPTIVE_EXPORTS[name][1])
    file, kept = exporter.export(sprites, options)
    animations, slices = read_back(tmp_path, file)
    assert animations is None or exporter.plays_rightly(animations, kept, options)
    assert slices in (None, exporter.true_slices(kept))


@pytest.mark.parametrize("pattern", ["", *(each for each in exporter.FORMATS if "{frame1}.{extension}" not in each)])
def test_a_whole_timeline_is_never_refused(tmp_path, rng, pattern):
    write_image(tmp_path / "sheet.png", "#")
    for _ in rounds(15):
        sprite, options = exporter.random_sprite(rng, "orc2", "aseprite"), exporter.Options(pattern)
        if pattern == "{tag}" and max((last for *_, last in sprite.tags), default=0) == 0:
            continue  # These names may as well be those of several sprites of one frame.
        file, kept = exporter.export([sprite], options)
        animations, slices = read_back(tmp_path, file)
        assert exporter.plays_rightly(animations, kept, options) and slices == exporter.true_slices(kept), sprite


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

"""Which frames the tags and slices of Aseprite's JSON mean."""

import pytest
from made_files import write, write_image

from abut import AssetError
from abut.assets import load_atlas
from support.effort import rounds

PIXEL = {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}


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
    for first, second in (("a, b", "c, d"), ("sit 0, lie 2", "hop 5, fly 9"), ("hero 1, hero 2", "hero 3, hero 4")):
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


def test_what_shows_that_names_count_from_one(tmp_path):
    assert played_from(tmp_path, FROM_ONE, IDLE_RUN) == {"idle": [0, 1], "run": [2, 3]}
    middle, expected = [("run", 1, 2)], {"run": [1, 2]}
    for extension in ("", ".png"):
        assert played_from(tmp_path, [name.replace(".aseprite", extension) for name in FROM_ONE], middle) == expected
    empty = FROM_ONE[3], {"frame": {"x": 1, "y": 0, "w": 1, "h": 1}}
    assert played_from(tmp_path, [*FROM_ONE[:3], empty], middle) == expected
    assert played_from(tmp_path, FROM_ONE, middle, layers=[{"name": "art", "cels": [{"frame": 0}]}]) == expected
    assert played_from(tmp_path, [*FROM_ONE, "orb 1.aseprite"], middle) == expected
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
    for names in ("a #idle 0, a #idle 2, a #run 1, a #run 2", "idle_0, idle_2, run_4, run_5"):
        assert ", ".join(export(tmp_path, names, IDLE_RUN, **old)[0].values()) == names
    both = export(tmp_path, "cat 0, cat 2, dog 1, dog 2", [("purr", 0, 1), ("bark", 0, 1)], **old)[0]
    assert both == {"purr": "cat 0, cat 2", "bark": "dog 1, dog 2"}
    with pytest.raises(AssetError, match="its version does not tell"):
        export(tmp_path, "a 0, a 2, a 3", [("run", 1, 2)], app=ASEPRITE, version="1.x-dev")


@pytest.mark.parametrize(
    "pattern",
    ["hero-{layer}-{frame}", "hero (1)_{layer}_{frame1:03}.png", "{layer}/hero/{frame}", "a_{layer}_{tag}_{frame}"],
)
@pytest.mark.parametrize(
    "meta", [{}, {"layers": [{"name": "Layer 1"}, {"name": "Layer 2"}]}], ids=["unlisted", "listed"]
)
def test_split_layers_under_a_format_of_ones_own(tmp_path, pattern, meta):
    names = [
        pattern.format(layer=layer, tag=IDLE_RUN[frame // 2][0], frame=frame, frame1=frame + 1)
        for layer in ("Layer 1", "Layer 2")
        for frame in range(4)
    ]
    played = played_from(tmp_path, names, IDLE_RUN, **meta)
    assert (played["idle"], played["run"], played["run (Layer 2)"]) == ([0, 1], [2, 3], [6, 7])


def test_layers_share_their_durations_and_sprites_need_not(tmp_path):
    def frames(*durations):
        return [(name, {"duration": time}) for name, time in zip(("a 0", "a 1", "b 0", "b 1"), durations, strict=True)]

    assert played_from(tmp_path, frames(50, 80, 50, 80), [("cut", 0, 1)])["cut (b)"] == [2, 3]
    with pytest.raises(AssetError, match="whose tags"):
        played_from(tmp_path, frames(50, 80, 50, 50), [("cut", 0, 1)])


@pytest.mark.parametrize(
    ("names", "tags", "played"),
    [
        ("walk 20, walk 21, walk0", [("walk 2", 0, 1), ("walk", 2, 3)], {"walk 2": [0, 1], "walk": [2]}),
        (
            "hit10, hit12, hit24",
            [("hit1", 0, 2), ("hit2", 3, 4), ("end", 4, 4)],
            {"hit1": [0, 1], "hit2": [2], "end": [2]},
        ),
        ("0_hit3, 2_hit3, 3_", [("hit3", 0, 2)], {"hit3": [0, 1]}),
        ("idle_0, run_0, run_1", [("all", 0, 3), *IDLE_RUN], {"all": [0, 1, 2], "idle": [0], "run": [1, 2]}),
        ("run_2, run_3", [("all", 0, 3), *IDLE_RUN], {"all": [0, 1], "run": [0, 1]}),
        ("/1, hit/2", [("hit", 1, 2)], {"hit": [1]}),
        ("a_hit_1, a__2", [("hit", 0, 1)], {"hit": [0]}),
        ("run 0.ase, run 2.ase", [("idle", 0, 0), ("run", 1, 3)], {"idle": [0], "run": [1]}),
        ("a (1) 0.ase, a (1) 1.ase, a (2) 0.ase", [("sit", 1, 1), ("lie", 0, 0)], {"sit": [1], "lie": [2]}),
    ],
)
def test_digits_brackets_and_tags_in_names_with_frames_missing(tmp_path, names, tags, played):
    assert played_from(tmp_path, names.split(", "), tags) == played


def test_aseprites_frames_may_share_a_name(tmp_path):
    assert played_from(tmp_path, ["idle", "idle", "run", "run"], IDLE_RUN, app=ASEPRITE) == {
        "idle": [0, 1],
        "run": [2, 3],
    }
    assert list(load_atlas(tmp_path / "sheet.json")) == ["idle", "idle (2)", "run", "run (2)"]
    split_grid = [f"hero {frame}.aseprite" for frame in range(4) for _ in range(2)]
    assert played_from(tmp_path, split_grid, [], app=ASEPRITE) == {}
    with pytest.raises(AssetError, match="frames share a name"):
        played_from(tmp_path, split_grid, IDLE_RUN, app=ASEPRITE)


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
        ("hero 0, hero 1", IDLE_RUN, [], "tag 'run'.*which were left out"),
        ("cat 0, cat 1, dog 0, dog 1", [("all", 0, 1), ("start", 0, 0)], [], "2 sprites.*whose tags"),
        ("hero 1, hero 2, hero 3, hero 4", [("idle", 0, 1)], [], "frame 0 is missing, or they count from 1"),
        ("hero 1, hero 2, hero 4", IDLE_RUN, [], "frame 0 is missing, or they count from 1"),
        ("hero 1, hero 2, hero 3", [], [("hit", 1)], "frame 0 is missing, or they count from 1"),
        ("body_0, body_1, sword_0, sword_1", [("cut", 0, 1)], [], "2 sprites or unlisted layers"),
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

import copy
import pickle

import numpy as np
import pytest
from made_files import cells, rgba, spelled, tag, write, write_image

from abut import AssetError
from abut.assets import Frame, load_atlas, load_sheet

UNTRIMMED = "......../......../.###..../.#....../......../........"


def test_a_sheet_is_read_row_by_row(tmp_path):
    sheet = "########/##.#.###/########/####..##/########"
    path = write_image(tmp_path / "sheet.png", sheet)
    assert [spelled(mask) for mask in load_sheet(path, (2, 1), margin=1, spacing=1)] == ["#.", ".#", "##", ".."]
    assert [spelled(mask) for mask in load_sheet(rgba("#..#/.##."), 2)] == ["#./.#", ".#/#."]
    assert [mask.count for mask in load_sheet(path, (8, 5), threshold=255)] == [0]


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"frame_size": (0, 2)}, ValueError, "frame_size"),
        ({"frame_size": (1.5, 2)}, ValueError, "frame_size.*1.5"),
        ({"frame_size": None}, TypeError, "frame_size"),
        ({"frame_size": (9, 1)}, ValueError, "4 x 2 image into 0 frames"),
        ({"frame_size": 1, "image": np.broadcast_to(np.uint8(0), (2000, 2000, 4))}, ValueError, "4,000,000 frames"),
        ({"margin": -1}, ValueError, "margin.*-1"),
        ({"margin": float("inf")}, ValueError, "margin.*inf"),
        ({"spacing": "1"}, TypeError, "spacing"),
        ({"threshold": -1}, ValueError, "threshold"),
    ],
)
def test_bad_sheet_arguments(options, error, words):
    with pytest.raises(error, match=words):
        load_sheet(**{"image": rgba("####/####"), "frame_size": 2} | options)


def rectangle(x, y, w, h):
    return {"x": x, "y": y, "w": w, "h": h}


@pytest.fixture
def folder(tmp_path):
    """A solid sheet with ###/#.. at (1, 1), and the same turned clockwise at (6, 1)."""
    sheet = np.ones((5, 9), bool)
    sheet[1:3, 1:4] = cells("###/#..")
    sheet[1:4, 6:8] = cells("##/.#/.#")
    write_image(tmp_path / "art.png", sheet)
    return tmp_path


TRIMMED = {"frame": rectangle(1, 1, 3, 2), "spriteSourceSize": rectangle(1, 2, 3, 2), "sourceSize": {"w": 8, "h": 6}}
PACKED = {
    "upright": TRIMMED | {"pivot": {"x": 0.5, "y": 1}},
    "turned": TRIMMED | {"frame": rectangle(6, 1, 3, 2), "rotated": True, "anchor": {"x": 0.5, "y": 1}},
}
LISTED = [{"filename": name, **frame} for name, frame in PACKED.items()]
XML_TRIM = {"frameX": -1, "frameY": -2, "frameWidth": 8, "frameHeight": 6, "pivotX": 4, "pivotY": 6}
ATLASES = {
    "hash.json": {"frames": PACKED, "meta": {"image": "art.png"}},
    "array.json": {"frames": LISTED, "meta": {"image": "C:\\Users\\artist\\art.png"}},
    "phaser.json": {"textures": [{"image": "art.png", "frames": LISTED}]},
    "art.json": {"frames": PACKED},
    "starling.xml": tag(
        "TextureAtlas",
        tag("SubTexture", name="upright", x=1, y=1, width=3, height=2, **XML_TRIM),
        tag("SubTexture", name="turned", x=6, y=1, width=2, height=3, rotated="true", **XML_TRIM),
        imagePath="art.png",
    ),
}


@pytest.mark.parametrize("name", ATLASES)
def test_frames_are_untrimmed_and_upright(folder, name):
    atlas = load_atlas(write(folder / name, ATLASES[name]))
    assert list(atlas) == ["upright", "turned"]
    for frame in atlas.values():
        assert isinstance(frame, Frame)
        assert spelled(frame.mask) == UNTRIMMED
        assert (frame.origin, frame.offset, frame.duration, frame.slices) == ((4, 6), (1, 2), None, {})
    assert [(frame.region, frame.rotated) for frame in atlas.values()] == [((1, 1, 3, 2), False), ((6, 1, 2, 3), True)]
    assert load_atlas(folder / name, threshold=255)["turned"].mask.count == 0


def test_kenneys_image_has_the_name_of_its_xml(folder):
    frame = tag("SubTexture", name="a.png", x=1, y=1, width=3, height=2)
    [frame] = load_atlas(write(folder / "art.xml", tag("TextureAtlas", frame, imagePath="sheet.png"))).values()
    assert (spelled(frame.mask), frame.origin, frame.offset) == ("###/#..", (0, 0), (0, 0))


def test_a_starling_pivot_carries_through_a_numbered_run(folder):
    place = {"x": 0, "y": 0, "width": 1, "height": 1}
    frames = [tag("SubTexture", name="run01", pivotX=2, **place)]
    frames += [tag("SubTexture", name=name, **place) for name in ("run02", "jump01")]
    atlas = load_atlas(write(folder / "art.xml", tag("TextureAtlas", *frames)))
    assert [frame.origin for frame in atlas.values()] == [(2, 0), (2, 0), (0, 0)]


def aseprite(folder, **meta):
    frames = {f"hero {index}": {"frame": rectangle(index, 0, 4, 4), "duration": 50 * index} for index in range(5)}
    return write(folder / "hero.json", {"frames": frames, "meta": {"image": "art.png", **meta}})


@pytest.mark.parametrize(
    ("direction", "last", "order"),
    [
        ("forward", 4, [1, 2, 3, 4]),
        ("reverse", 4, [4, 3, 2, 1]),
        ("pingpong", 4, [1, 2, 3, 4, 3, 2]),
        ("pingpong_reverse", 4, [4, 3, 2, 1, 2, 3]),
        ("pingpong", 2, [1, 2]),
        ("pingpong", 1, [1]),
    ],
)
def test_tags_play_in_their_direction(folder, direction, last, order):
    atlas = load_atlas(aseprite(folder, frameTags=[{"name": "run", "from": 1, "to": last, "direction": direction}]))
    assert [frame.duration for frame in atlas.animations["run"]] == [index / 20 for index in order]
    assert all(frame is atlas[f"hero {index}"] for frame, index in zip(atlas.animations["run"], order, strict=True))


SLICE_KEYS = [
    {"frame": 1, "bounds": rectangle(1, 1, 2, 2), "pivot": {"x": 1, "y": 2}},
    {"frame": 3, "bounds": rectangle(-1, 0, 3, 1)},
    {"frame": 4, "bounds": rectangle(0, 0, 0, 0)},
]


def test_a_slice_holds_from_each_key_to_the_next(folder):
    frames = load_atlas(aseprite(folder, slices=[{"name": "hit", "keys": SLICE_KEYS}])).values()
    assert [frame.slices.get("hit") for frame in frames] == [None, (1, 1, 2, 2), (1, 1, 2, 2), (-1, 0, 3, 1), None]
    assert [frame.origin for frame in frames] == [(0, 0), (2, 3), (2, 3), (0, 0), (0, 0)]


def test_tags_and_slices_that_share_a_name_are_all_kept(folder):
    tags = [{"name": name, "from": index, "to": index} for index, name in enumerate(["fall", "fall", "fall (2)"])]
    atlas = load_atlas(aseprite(folder, frameTags=tags, slices=[{"name": "hit", "keys": SLICE_KEYS}] * 2))
    durations = {name: frame.duration for name, [frame] in atlas.animations.items()}
    assert durations == {"fall": 0, "fall (3)": 0.05, "fall (2)": 0.1}
    assert list(atlas["hero 1"].slices) == ["hit", "hit (2)"]


def test_inner_padding_is_not_part_of_a_frame(folder):
    atlas = load_atlas(write(folder / "art.json", {"frames": {"a": TRIMMED | {"frame": rectangle(0, 0, 5, 4)}}}))
    assert (spelled(atlas["a"].mask), atlas["a"].region) == (UNTRIMMED, (1, 1, 3, 2))


def test_named_animations_reach_into_related_packs(folder):
    write(folder / "other.json", {"frames": {"far": {"frame": rectangle(1, 1, 3, 2)}}, "meta": {"image": "art.png"}})
    fields = {"animations": {"spin": ["turned", "far"]}, "meta": {"related_multi_packs": ["other.json"]}}
    atlas = load_atlas(write(folder / "art.json", {"frames": PACKED} | fields))
    assert list(atlas) == ["upright", "turned"]
    assert [spelled(frame.mask) for frame in atlas.animations["spin"]] == [UNTRIMMED, "###/#.."]


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_atlases_are_immutable_and_copy(folder, duplicate):
    tags, slices = [{"name": "run", "from": 1, "to": 2}], [{"name": "hit", "keys": SLICE_KEYS}]
    atlas = duplicate(load_atlas(aseprite(folder, frameTags=tags, slices=slices)))
    frame = atlas["hero 1"]
    assert atlas.animations["run"][0] is frame
    assert (spelled(frame.mask), frame.origin, frame.duration) == ("####/####/#..#/####", (2, 3), 0.05)
    assert (frame.slices, frame.region) == ({"hit": (1, 1, 2, 2)}, (1, 0, 4, 4))
    with pytest.raises(AttributeError):
        frame.origin = (0, 0)
    for mapping in (atlas, atlas.animations, frame.slices):
        with pytest.raises(TypeError):
            mapping["new"] = frame


def one_frame(**fields):
    return {"frames": {"hero": TRIMMED | fields}}


def with_meta(**meta):
    return {"frames": PACKED, "meta": meta}


HUGE = TRIMMED | {"sourceSize": {"w": 30_000, "h": 30_000}}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ({"layers": []}, "not an atlas"),
        ([1], "expected an object"),
        ("<map/>", "not an atlas"),
        ('<TextureAtlas><sprite n="a"/></TextureAtlas>', "<sprite> is not supported"),
        ('<TextureAtlas><SubTexture name="a" x="1" y="b"/></TextureAtlas>', "frame 'a': y must be a number, not 'b'"),
        ('{"frames": {"a": {}, "a": {}}}', "'a' is used twice"),
        ({"frames": LISTED * 2}, "frame 'upright': another frame has the same name"),
        (one_frame(frame={"x": 1}), "frame 'hero', frame: y is missing"),
        (one_frame(frame=rectangle(7, 0, 3, 2)), "frame 'hero': .*outside its 9 x 5 image"),
        (one_frame(frame=rectangle(0, 0, -3, 2)), "w must be a whole number of at least 0"),
        (one_frame(sourceSize={"w": 3, "h": 2}), "do not fit"),
        (one_frame(sourceSize={"w": 70_000, "h": 9}), "limit"),
        (one_frame(triangles=[[0, 1, 2]]), "polygon packing"),
        (one_frame(rotated="maybe"), "rotated must be true or false"),
        (one_frame(duration=float("nan")), "duration"),
        ({"frames": {"a": HUGE, "b": HUGE}}, "frame 'b': .*mask pixels.*limit"),
        (with_meta(frameTags=[{"name": "run", "from": 0}]), "tag 'run': to is missing"),
        (with_meta(frameTags=[{"name": "run", "from": 0, "to": 1, "direction": "up"}]), "direction.*'up'"),
        ({"frames": PACKED, "animations": {"run": ["absent"]}}, "'run' plays 'absent'"),
    ],
)
def test_broken_atlases(folder, content, words):
    with pytest.raises(AssetError, match=f"art.json.*{words}"):
        load_atlas(write(folder / "art.json", content))


def test_a_missing_image_names_both_files(folder):
    with pytest.raises(FileNotFoundError, match=r"hero\.json.*absent\.png"):
        load_atlas(write(folder / "hero.json", with_meta(image="absent.png")))

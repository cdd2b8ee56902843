"""Objects, tile objects, templates, and the data that colliders carry."""

import copy
import math
import pickle

import numpy as np
import pytest
import shapely
from made_files import D, H, boxes, layer, objects, properties, shaped_tile, tag, tileset, write, write_tmj, write_tmx

from abut import Box, Capsule, Circle, Polygon, World
from abut.assets import load_tiled

TRIANGLE = [(0, 0), (8, 0), (0, 4)]


def load_object(folder, *children, grid=None, **attributes):
    return load_tiled(write_tmx(folder, objects(tag("object", *children, x=10, y=20, **attributes)), **grid or {}))


@pytest.mark.parametrize(
    ("form", "fields", "shape", "expected"),
    [
        (None, {"width": 8, "height": 4}, Box, [(10, 20, 8, 4)]),
        (None, {"width": -8, "height": 4}, Box, [(2, 20, 8, 4)]),
        (None, {"width": 8, "height": 4, "rotation": 90}, Box, [(6, 20, 4, 8)]),
        ("ellipse", {"width": 8, "height": 8, "rotation": 90}, Circle, [(2, 20, 8, 8)]),
        ("ellipse", {"width": 8, "height": 4}, Polygon, [(10, 20, 8, 4)]),
        ("ellipse", {"width": 8}, Capsule, [(10, 20, 8, 0)]),
        ("capsule", {"width": 4, "height": 12}, Capsule, [(10, 20, 4, 12)]),
        ("capsule", {"width": 12, "height": 4, "rotation": 180}, Capsule, [(-2, 16, 12, 4)]),
        ("polygon", {"rotation": -90}, Polygon, [(10, 12, 4, 8)]),
        ("polyline", {}, Capsule, [(10, 20, 8, 0), (10, 20, 8, 4)]),
        ("point", {}, Circle, [(10, 20, 0, 0)]),
        (None, {}, Circle, [(10, 20, 0, 0)]),
        ("text", {"width": 8, "height": 4}, None, []),
    ],
)
def test_each_form_in_xml_and_json(tmp_path, form, fields, shape, expected):
    markup = tag(form, points=" ".join(f"{x},{y}" for x, y in TRIANGLE)) if form else ""
    points = [{"x": x, "y": y} for x, y in TRIANGLE]
    marks = {form: {"polygon": points, "polyline": points, "text": {"text": "Hi"}}.get(form, True)} if form else {}
    as_json = write_tmj(tmp_path, {"type": "objectgroup", "objects": [{"x": 10, "y": 20, **fields, **marks}]})
    for colliders in (load_object(tmp_path, markup, **fields), load_tiled(as_json)):
        assert boxes(colliders) == expected
        for collider in colliders:
            assert type(collider.shape) is shape
            assert collider.static
            assert collider.blocks == (expected != [(10, 20, 0, 0)])


def test_a_capsule_has_round_ends(tmp_path):
    [capsule] = load_object(tmp_path, "<capsule/>", width=10, height=40)
    assert [capsule.contains(point) for point in ((11, 21), (12, 21), (10, 25))] == [False, True, True]


def distance_from_curve(collider, curve):
    """The Hausdorff distance between a polygon and the image of the unit circle."""
    angles = np.linspace(0, 2 * math.pi, 3000)
    outline = shapely.LinearRing([collider.to_world(point) for point in collider.shape.points])
    return shapely.hausdorff_distance(outline, shapely.LineString(np.transpose(curve(np.cos(angles), np.sin(angles)))))


@pytest.mark.parametrize(("width", "height"), [(1, 2), (30, 10), (900, 3), (1500, 2000)])
def test_ellipses_are_within_a_tenth_of_a_pixel(tmp_path, width, height):
    [ellipse] = load_object(tmp_path, "<ellipse/>", width=width, height=height)
    assert distance_from_curve(ellipse, lambda x, y: (10 + (1 + x) * width / 2, 20 + (1 + y) * height / 2)) < 0.1


def test_objects_are_projected_and_then_turned(tmp_path):
    isometric = {"orientation": "isometric", "tilewidth": 32}
    assert boxes(load_object(tmp_path, grid=isometric, width=16, height=16)) == [(38, 15, 32, 16)]
    assert boxes(load_object(tmp_path, grid=isometric, width=16, height=16, rotation=90)) == [(38, -1, 16, 32)]
    [circle] = load_object(tmp_path, "<ellipse/>", grid=isometric, width=200, height=200)
    assert distance_from_curve(circle, lambda x, y: (54 + 100 * (x - y), 115 + 50 * (x + y))) < 0.1
    oblique = {"orientation": "oblique", "skewx": 8}
    assert boxes(load_object(tmp_path, grid=oblique, width=16, height=16)) == [(20, 20, 24, 16)]


def load_tile_object(folder, solid, alignment="unspecified", mode="auto", **attributes):
    item = tag("object", **{"gid": 1, "x": 100, "y": 100} | attributes)
    path = write_tmx(folder, tileset(shaped_tile(solid), objectalignment=alignment), objects(item))
    return load_tiled(path, tiles=mode)


@pytest.mark.parametrize(
    ("options", "box"),
    [
        ({}, (101, 86, 6, 3)),
        ({"width": 32, "height": 48}, (102, 58, 12, 9)),
        ({"width": 32, "height": 48, "mode": "cell"}, (100, 52, 32, 48)),
        ({"gid": 1 | H, "width": 32, "height": 16}, (118, 86, 12, 3)),
        ({"gid": 1 | D}, (102, 85, 3, 6)),
        ({"rotation": 90}, (111, 101, 3, 6)),
        ({"alignment": "center"}, (93, 94, 6, 3)),
        ({"alignment": "topright", "rotation": 180}, (109, 95, 6, 3)),
    ],
)
def test_tile_objects(tmp_path, options, box):
    assert boxes(load_tile_object(tmp_path, tag("object", x=1, y=2, width=6, height=3), **options)) == [box]


def test_a_turned_box_in_a_stretched_tile(tmp_path):
    turned = tag("object", x=8, y=0, width=4, height=2, rotation=90)
    assert boxes(load_tile_object(tmp_path, turned, width=32, height=16)) == [(112, 84, 4, 4)]


def test_a_circle_in_a_stretched_tile_becomes_a_polygon(tmp_path):
    circle = tag("object", "<ellipse/>", width=16, height=16)
    [even] = load_tile_object(tmp_path, circle, gid=1 | H, width=32, height=32)
    assert (type(even.shape), boxes([even])) == (Circle, [(100, 68, 32, 32)])
    [stretched] = load_tile_object(tmp_path, circle, width=800, height=400)
    assert distance_from_curve(stretched, lambda x, y: (500 + 400 * x, -100 + 200 * y)) < 0.1


def test_templates(tmp_path):
    write(tmp_path / "set.tsx", tileset(tag("tile", properties(tile="yes"), id=2, type="crate")))
    crate = tag("object", properties(weight="light", fragile="no"), name="box", gid=3, width=8, height=8, x=999)
    write(tmp_path / "kit" / "crate.tx", tag("template", tag("tileset", firstgid=1, source="../set.tsx"), crate))
    pool = {"type": "template", "object": {"ellipse": True, "width": 6, "height": 6, "rotation": 90, "class": "water"}}
    write(tmp_path / "pool.tj", pool)
    placed = objects(
        tag("object", id=1, template="kit/crate.tx", x=10, y=20),
        tag("object", properties(weight="heavy"), id=2, template="kit/crate.tx", name="big", width=32, height=4),
        tag("object", id=3, template="pool.tj"),
        tag("object", id=4, template="pool.tj", rotation=0, type="lava"),
    )
    colliders = load_tiled(write_tmx(tmp_path, tag("tileset", firstgid=50, source="set.tsx"), placed))
    assert boxes(colliders) == [(10, 12, 8, 8), (0, -4, 32, 4), (-6, 0, 6, 6), (0, 0, 6, 6)]
    assert [(item.data.name, item.data.type, item.data.gid, item.data.object_id) for item in colliders] == [
        ("box", "crate", 52, 1),
        ("big", "crate", 52, 2),
        ("", "water", None, 3),
        ("", "lava", None, 4),
    ]
    assert colliders[1].data.properties == {"tile": "yes", "weight": "heavy", "fragile": "no"}
    assert colliders[0].shape is colliders[1].shape


@pytest.fixture
def labelled(tmp_path):
    spike = tag("object", properties(d="shape", e="shape"), name="tip", width=4, height=4)
    tile = tag("tile", properties(c="tile", d="tile"), objects(spike, tag("object", "<point/>")), id=0, type="trap")
    on_layer = properties(b="layer", c="layer")
    item = tag("object", properties(e="object"), id=7, gid=1, name="loose")
    group = tag("group", properties(a="group", b="group"), layer([[2, 1]], on_layer), objects(on_layer, item))
    return load_tiled(write_tmx(tmp_path, tileset(tile), group))


def test_data(labelled):
    fields = ("layer", "name", "type", "cell", "gid", "object_id")
    assert [(*(getattr(item.data, name) for name in fields), item.blocks) for item in labelled] == [
        ("ground", None, "", (0, 0), 2, None, True),
        ("ground", "tip", "trap", (1, 0), 1, None, True),
        ("ground", "", "trap", (1, 0), 1, None, False),
        ("things", "loose", "trap", None, 1, 7, True),
        ("things", "loose", "trap", None, 1, 7, False),
    ]
    assert labelled[0].data.properties == {"a": "group", "b": "layer", "c": "layer"}
    assert labelled[3].data.properties == {"a": "group", "b": "layer", "c": "tile", "d": "shape", "e": "object"}


def test_data_is_immutable(labelled):
    with pytest.raises(AttributeError):
        labelled[0].data.layer = "other"
    with pytest.raises(TypeError):
        labelled[0].data.properties["a"] = "other"


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_a_level_copies(labelled, duplicate):
    twins = list(duplicate(World(labelled)))
    assert [twin.data for twin in twins] == [collider.data for collider in labelled]
    assert len({twin.data for twin in twins} | {collider.data for collider in labelled}) == 5
    assert boxes(twins) == boxes(labelled)


FORMAT_1 = (
    b"cabut.assets._results\nrestore\np0\n(I1\nVtiled\n(Vground\nNVice\nI3\nN"
    b"g0\n(I1\nVmapping\n(dVslip\nF0.5\nstRt(I4\nI5\nttR."
)


def test_pickles_of_format_1_open():
    data = pickle.loads(FORMAT_1)
    assert (data.layer, data.type, data.gid, data.cell, data.properties) == ("ground", "ice", 3, (4, 5), {"slip": 0.5})
    with pytest.raises(ValueError, match="format 2"):
        pickle.loads(FORMAT_1.replace(b"I1\n", b"I2\n"))


def test_property_types_in_xml_and_json(tmp_path):
    simple = [("int", -3), ("float", 2.0), ("bool", True), ("color", "#ff102030"), ("file", "a.ogg"), ("object", 9)]
    markup = [tag("property", name=kind, type=kind, value=str(value).lower()) for kind, value in simple]
    markup += [
        tag("property", "two\nlines", name="story"),
        tag("property", tag("properties", tag("property", name="x", type="int", value=1)), name="spot", type="class"),
        tag("property", tag("item", type="int", value=1), tag("item", value="a"), name="loot", type="list"),
    ]
    listed = [{"name": kind, "type": kind, "value": value} for kind, value in simple] + [
        {"name": "story", "type": "string", "value": "two\nlines"},
        {"name": "spot", "type": "class", "value": {"x": 1}},
        {"name": "loot", "type": "list", "value": [{"type": "int", "value": 1}, {"type": "string", "value": "a"}]},
    ]
    expected = dict(simple) | {"story": "two\nlines", "spot": {"x": 1}, "loot": (1, "a")}
    as_json = write_tmj(tmp_path, {"type": "objectgroup", "objects": [{"properties": listed}]})
    for [collider] in (load_object(tmp_path, tag("properties", *markup)), load_tiled(as_json)):
        assert repr(collider.data.properties) == repr(expected)


def test_json_from_before_tiled_1_2(tmp_path):
    tiles = {
        "firstgid": 1,
        "image": "tiles.png",
        "imagewidth": 32,
        "imageheight": 16,
        "tilewidth": 16,
        "tileheight": 16,
    }
    tiles["tiles"] = {"1": {"objectgroup": {"objects": [{"width": 3, "height": 4}]}}}
    tiles["tileproperties"] = {"0": {"ice": True}}
    ground = {"type": "tilelayer", "width": 2, "height": 1, "data": [1, 2], "properties": {"depth": 2}}
    colliders = load_tiled(write_tmj(tmp_path, ground, tilesets=[tiles], type=None))
    assert boxes(colliders) == [(0, 0, 16, 16), (16, 0, 3, 4)]
    assert colliders[0].data.properties == {"depth": 2, "ice": True}

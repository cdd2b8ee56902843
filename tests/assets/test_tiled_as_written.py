"""Maps that the editor writes and draws, however odd."""

import pickle
from fractions import Fraction
from itertools import pairwise

import pytest
from made_files import MAP, boxes, layer, objects, properties, shaped_tile, tag, tileset, write, write_tmj, write_tmx

from abut import AssetError, Capsule, World
from abut.assets import load_tiled
from support.effort import rounds


def polygon(folder, points, grid=None, **attributes):
    thing = tag("object", tag("polygon", points=points), id=7, **attributes)
    return load_tiled(write_tmx(folder, objects(thing), **grid or {}))


def test_a_keyhole_is_a_square_with_a_hole(tmp_path):
    [ring] = polygon(tmp_path, "0,0 30,0 30,30 0,30 0,0 10,10 10,20 20,20 20,10 10,10")
    assert set(ring.shape.points) == {(0, 0), (30, 0), (30, 30), (0, 30)}
    assert [set(hole) for hole in ring.shape.holes] == [{(10, 10), (10, 20), (20, 20), (20, 10)}]


def test_a_spike_through_the_middle_changes_nothing(tmp_path):
    for points in ("0,0 8,0 8,4 2,4 8,4 8,8 0,8", "0,0 8,0 8,8 2,2 8,8 0,8"):
        assert boxes(polygon(tmp_path, points)) == [(0, 0, 8, 8)]


def test_a_bow_tie_is_two_colliders_of_one_object(tmp_path):
    halves = polygon(tmp_path, "0,0 4,4 4,0 0,4", x=10)
    assert sorted(boxes(halves)) == [(10, 0, 2, 4), (12, 0, 2, 4)]
    assert [(half.data.object_id, half.blocks) for half in halves] == [(7, True)] * 2


@pytest.mark.parametrize(
    ("points", "segments"),
    [("", 0), ("3,3", 1), ("3,3 3,3 3,3", 1), ("0,0 8,4", 1), ("0,0 4,2 8,4", 3), ("0,0 8,0 8,8 8,0", 2)],
)
def test_a_flat_polygon_is_segments(tmp_path, points, segments):
    found = polygon(tmp_path, points)
    assert [(type(item.shape), item.shape.radius, item.blocks) for item in found] == [(Capsule, 0, True)] * segments
    world = World(found)
    assert all(world.at_point(tuple(map(int, point.split(",")))) for point in points.split())


def test_an_empty_polyline_gives_nothing(tmp_path):
    assert load_tiled(write_tmx(tmp_path, objects(tag("object", tag("polyline", points=""))))) == []
    assert load_tiled(write_tmj(tmp_path, {"type": "objectgroup", "objects": [{"polyline": []}]})) == []


def test_a_declaration_inside_a_property_is_left_alone(tmp_path):
    script = '<?xml version="1.0"?><a/>'
    thing = tag("object", tag("properties", tag("property", f"<![CDATA[{script}]]>", name="script")))
    [point] = load_tiled(write(tmp_path / "level.tmx", tag("map", objects(thing), **MAP)))
    assert point.data.properties["script"] == script


def test_any_polygon_is_filled_by_the_even_odd_rule(tmp_path, rng):
    """Corners on a small lattice touch, cross and double back all the time."""
    isometric = {"orientation": "isometric", "tilewidth": 30, "tileheight": 14, "height": 0}
    for _ in rounds(120):
        corners = [(rng.randrange(5), rng.randrange(5)) for _ in range(rng.randint(4, 12))]
        grid, unit = rng.choice([None, isometric]), rng.choice([1, 0.1, 33.3])
        world = World(polygon(tmp_path, " ".join(f"{x * unit},{y * unit}" for x, y in corners), grid))
        for _ in range(30):
            x, y = Fraction(rng.randrange(1, 4 * 101, 2) * 2 + 1, 202), Fraction(rng.randrange(4 * 103) * 2 + 1, 206)
            edges = [(a, b) for a, b in pairwise(corners + corners[:1]) if (a[1] > y) != (b[1] > y)]
            crossings = [a[0] + (y - a[1]) * Fraction(b[0] - a[0], b[1] - a[1]) for a, b in edges]
            if all(abs(at - x) > 0.001 for at in crossings):
                point = ((x - y) * 30 / 28 * unit, (x + y) / 2 * unit) if grid else (x * unit, y * unit)
                assert len(world.at_point(tuple(map(float, point)))) == sum(at > x for at in crossings) % 2, corners


def test_crossings_are_counted_before_they_are_made(tmp_path):
    points = " ".join(f"{index % 2 * 1000},{index * (-1) ** index}" for index in range(1000))
    with pytest.raises(AssetError, match=r"object 7: .*polygon crossings"):
        polygon(tmp_path, points)


@pytest.mark.parametrize(
    "unused",
    [
        tag("tileset", firstgid=1, tilecount=0, tilewidth=1, tileheight=1),
        tag("tileset", firstgid=1, source="grown.tsx"),
        tag("tileset", firstgid=1, source="absent.tsx"),
        tag("tileset", firstgid=5, source="absent.tsx"),
        tag("tileset", firstgid=5, source="broken.tsx"),
        tag("tileset", firstgid=5, source=":/automap-tiles.tsx"),
    ],
)
def test_an_unused_tileset_does_not_matter(tmp_path, unused):
    write(tmp_path / "grown.tsx", tileset())
    write(tmp_path / "broken.tsx", "<tileset")
    [tile] = load_tiled(write_tmx(tmp_path, unused, tileset(tag("tile", id=0, type="rock")), layer([[1]])))
    assert (tile.data.type, tile.data.gid) == ("rock", 1)


def test_a_used_tileset_does(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"level\.tmx, tileset number 1.*absent\.tsx"):
        load_tiled(write_tmx(tmp_path, tag("tileset", firstgid=1, source="absent.tsx"), layer([[1]])))
    [tile] = load_tiled(write_tmx(tmp_path, tag("tileset", firstgid=1, source=":/automap-tiles.tsx"), layer([[4]])))
    assert (tile.data.properties, tile.bounds) == ({"MatchType": "Empty"}, (0, 0, 16, 16))


@pytest.mark.parametrize(
    ("spelled", "expected"),
    [
        ("ring.wav", "../parts/ring.wav"),
        ("../sounds/ring.wav", "../sounds/ring.wav"),
        ("", ""),
        ("/sounds/ring.wav", "/sounds/ring.wav"),
        ("C:/sounds/ring.wav", "C:/sounds/ring.wav"),
        ("https://example.org/ring.wav", "https://example.org/ring.wav"),
    ],
)
def test_file_properties_are_paths_from_the_map(tmp_path, spelled, expected):
    file = {"type": "file", "value": spelled}
    plain = tag("property", name="sound", **file)
    nested = tag("property", tag("properties", plain), name="kit", type="class")
    listed = tag("property", tag("item", **file), name="all", type="list")
    held = tag("properties", plain, nested, listed, tag("property", name="text", value="a.wav"))
    write(tmp_path / "parts" / "bell.tx", tag("template", tag("object", held)))
    write(tmp_path / "parts" / "set.tsx", tileset(tag("tile", held, id=0)))
    things = objects(tag("object", template="../parts/bell.tx"), tag("object", tag("properties", plain)))
    path = write_tmx(tmp_path / "maps", tag("tileset", firstgid=1, source="../parts/set.tsx"), layer([[1]]), things)
    from_parts = {"sound": expected, "kit": {"sound": expected}, "all": (expected,), "text": "a.wav"}
    assert [item.data.properties for item in load_tiled(path)] == [from_parts, from_parts, {"sound": spelled}]


def test_file_properties_of_old_json(tmp_path):
    old = {"tileproperties": {"0": {"sound": "ring.wav"}}, "tilepropertytypes": {"0": {"sound": "file"}}}
    write(tmp_path / "parts" / "set.json", {"tilewidth": 16, "tileheight": 16, "tiles": {}} | old)
    ground = {"type": "tilelayer", "width": 1, "height": 1, "data": [1], "startx": -2}
    [tile] = load_tiled(write_tmj(tmp_path, ground, tilesets=[{"firstgid": 1, "source": "parts/set.json"}]))
    assert (tile.data.properties, tile.data.cell) == ({"sound": "parts/ring.wav"}, (-2, 0))


def test_the_properties_of_a_collision_group_are_the_tiles(tmp_path):
    tiles = tileset(shaped_tile(properties(slippery="yes"), "<object/>"))
    [tile] = load_tiled(write_tmx(tmp_path, tiles, tag("layer", width=4, height=4), layer([[1]])))
    assert tile.data.properties == {"slippery": "yes"}


def test_visible_and_layer_type(tmp_path):
    write(tmp_path / "ghost.tx", tag("template", tag("object", visible=0)))
    ghosts = [tag("object", template="ghost.tx"), tag("object", template="ghost.tx", visible=1)]
    things = objects("<object/>", '<object visible="0"/>', *ghosts, **{"class": "Pickups"})
    hidden = tag("group", layer([[1]]), visible=0, **{"class": "Room"})
    found = load_tiled(write_tmx(tmp_path, tileset(), layer([[1]], **{"class": "Solid"}), hidden, things))
    expected = [(True, "Solid"), (False, ""), *((visible, "Pickups") for visible in (True, False, False, True))]
    assert [(item.data.visible, item.data.layer_type) for item in pickle.loads(pickle.dumps(found))] == expected
    fields = {"type": "objectgroup", "class": "Pickups", "visible": False, "objects": [{"visible": True}]}
    [item] = load_tiled(write_tmj(tmp_path, fields))
    assert (item.data.visible, item.data.layer_type) == (False, "Pickups")

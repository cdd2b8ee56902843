import copy
import gc
import json
import pickle
import tracemalloc

import pytest
from made_files import boxes, int_grid, ldtk_layer, ldtk_level, write, write_image, write_ldtk
from made_sprites import cel, layer, write_sprite

from abut import AssetError, World
from abut.assets import load_ldtk


def entities(*instances, **options):
    usual = {"__identifier": "Door", "iid": "d-1", "px": [16, 24], "width": 6, "height": 10, "__pivot": [0, 0]}
    return ldtk_layer("Entities", "Things", entityInstances=[usual | fields for fields in instances], **options)


def tiles(*placed, kind="Tiles", grid=2, **options):
    listed = [{"px": [x, y], "src": [source, 0], "f": flips} for x, y, source, flips in placed]
    return ldtk_layer(kind, "Art", grid, **{"gridTiles" if kind == "Tiles" else "autoLayerTiles": listed}, **options)


def picture(colliders, width, height):
    world = World(colliders)
    rows = [["#" if world.at_point((x + 0.5, y + 0.5)) else "." for x in range(width)] for y in range(height)]
    return "/".join(map("".join, rows))


def test_int_grid_cells_are_blocking_boxes(tmp_path):
    walls = int_grid([[0, 1, 3], [2, 0, 9]], offset=(1, -2), visible=False)
    found = load_ldtk(write_ldtk(tmp_path, ldtk_level(walls, at=(100, -50))))
    assert boxes(found) == [(109, -52, 8, 8), (117, -52, 8, 8), (101, -44, 8, 8), (117, -44, 8, 8)]
    described = [(item.data.cell, item.data.value, item.data.type) for item in found]
    assert described == [((1, 0), 1, "stone"), ((2, 0), 3, "ice"), ((0, 1), 2, ""), ((2, 1), 9, "")]
    for item in found:
        assert item.blocks and item.static and item.shape is found[0].shape
        assert (item.data.level, item.data.layer, item.data.object_id) == ("Cave", "Walls", None)
        assert item.data.properties == {}


@pytest.mark.parametrize(("pivot", "corner"), [([0, 0], (19, 28)), ([0.5, 1], (16, 18)), ([1, 0.25], (13, 26))])
def test_an_entity_is_a_box_around_its_pivot(tmp_path, pivot, corner):
    [door] = load_ldtk(write_ldtk(tmp_path, ldtk_level(entities({"__pivot": pivot}, offset=(1, 1)), at=(2, 3))))
    assert (boxes([door]), door.blocks, door.static) == ([(*corner, 6, 10)], False, True)
    assert (door.data.type, door.data.object_id, door.data.cell, door.data.value) == ("Door", "d-1", None, None)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_data_is_immutable_and_copies(tmp_path, duplicate):
    values = {"locked": True, "key": None, "path": [{"cx": 1, "cy": 2}]}
    fields = [{"__identifier": name, "__value": value} for name, value in values.items()]
    found = load_ldtk(write_ldtk(tmp_path, ldtk_level(entities({"fieldInstances": fields}), int_grid([[1, 1]]))))
    data = [item.data for item in duplicate(found)]
    assert data == [item.data for item in found] and len(set(data)) == 3
    assert data[0].properties == {"locked": True, "key": None, "path": ({"cx": 1, "cy": 2},)}
    assert "level='Cave'" in repr(data[0])
    with pytest.raises(AttributeError):
        data[0].level = "Other"
    with pytest.raises(TypeError):
        data[0].properties["path"][0]["cx"] = 5


def test_fields_have_the_type_that_they_state(tmp_path):
    given = [("Int", 5.0), ("Float", 1), ("Bool", "true"), ("Array<Float>", [2, None]), ("String", "3"), ("Int", None)]
    fields = [{"__identifier": f"f{n}", "__type": kind, "__value": value} for n, (kind, value) in enumerate(given)]
    [door] = load_ldtk(write_ldtk(tmp_path, ldtk_level(entities({"fieldInstances": fields}))))
    assert repr(list(door.data.properties.values())) == "[5, 1.0, True, (2.0, None), '3', None]"


@pytest.mark.parametrize(
    ("layout", "corners"),
    [
        ("Free", [(-1, -1)] * 3),
        ("GridVania", [(-1, -1)] * 3),
        ("LinearHorizontal", [(0, 0), (40, 0), (56, 0)]),
        ("LinearVertical", [(0, 0), (0, 24), (0, 32)]),
    ],
)
def test_layouts(tmp_path, layout, corners):
    levels = [ldtk_level(int_grid([[1]]), name=name, at=(-1, -1)) for name in "ABC"]
    levels[1] |= {"pxWid": 16, "pxHei": 8}
    path = write_ldtk(tmp_path, *levels, worldLayout=layout)
    assert [item.position for item in load_ldtk(path)] == corners
    assert [item.position for item in load_ldtk(path, levels=["C", "B-iid"])] == corners[1:]
    assert load_ldtk(path, levels=[]) == []


@pytest.mark.parametrize(("depths", "default"), [((1, 0, -1, 0), "BD"), ((2, -1, 1, -1), "BD"), ((3, 2, 2, 3), "BC")])
def test_one_depth_is_loaded(tmp_path, depths, default):
    levels = [ldtk_level(int_grid([[1]]), name=name, worldDepth=at) for name, at in zip("ABCD", depths, strict=True)]
    path = write_ldtk(tmp_path, *levels, worldLayout="LinearHorizontal")

    def loaded(**options):
        found = load_ldtk(path, **options)
        assert [item.position[0] for item in found] == [40 * "ABCD".index(item.data.level) for item in found]
        return "".join(item.data.level for item in found)

    assert loaded() == default
    for depth in depths:
        assert loaded(depth=depth) == "".join(name for name, at in zip("ABCD", depths, strict=True) if at == depth)
        assert loaded(depth=depth, levels=["A", "B"]) == loaded(levels=["A", "B"]) == "AB"


@pytest.mark.parametrize(
    ("x", "width", "pivot", "left"), [(8, 9, 0.5, 4), (0, 9, 0.5, -4), (8, 9, 0.3, 5), (8, 3, 0.25, 7)]
)
def test_an_entity_starts_on_a_whole_pixel(tmp_path, x, width, pivot, left):
    door = entities({"px": [x, x], "width": width, "height": width, "__pivot": [pivot, pivot]})
    assert boxes(load_ldtk(write_ldtk(tmp_path, ldtk_level(door)))) == [(left, left, width, width)]


def test_cells_end_with_their_level(tmp_path):
    level = ldtk_level(int_grid([[1, 3], [0, 1]], grid=16), at=(100, 0), pxWid=24, pxHei=20)
    found = load_ldtk(write_ldtk(tmp_path, level))
    assert boxes(found) == [(100, 0, 16, 16), (116, 0, 8, 16), (116, 16, 8, 4)]
    assert [(item.data.cell, item.data.type) for item in found] == [
        ((0, 0), "stone"),
        ((1, 0), "ice"),
        ((1, 1), "stone"),
    ]
    # The level's left edge was moved by 5, and the layer's definition has an offset of 2.
    walls = int_grid([[1, 1]], grid=16, offset=(-3, 0), pxOffsetX=-5)
    assert boxes(load_ldtk(write_ldtk(tmp_path, ldtk_level(walls, pxWid=24)))) == [(2, 0, 11, 16), (13, 0, 13, 16)]


@pytest.mark.parametrize("kind", ["Tiles", "AutoLayer"])
@pytest.mark.parametrize("mode", ["cell", "pixels"])
def test_tiles_end_with_their_level(tmp_path, rng, kind, mode):
    write_image(tmp_path / "tiles.png", "##.#/#.../.###/#..#")
    placed = [(x, y, 0, rng.randrange(4)) for x in range(0, 16, 4) for y in range(0, 12, 4)]

    def drawn(shift, **size):
        art = tiles(*placed, kind=kind, grid=4, offset=(shift, shift), pxOffsetX=shift, pxOffsetY=shift)
        path = write_ldtk(tmp_path, ldtk_level(art, at=(3, 3), **size), side=4)
        return picture(load_ldtk(path, layers="Art", tiles=mode), 20, 16).split("/")

    for shift in (0, -1, -3, 2):
        whole = drawn(0)
        expected = [
            "".join(whole[y - shift][x - shift] if 3 <= x < 12 and 3 <= y < 10 else "." for x in range(20))
            for y in range(16)
        ]
        assert drawn(shift, pxWid=9, pxHei=7) == expected


def test_several_worlds(tmp_path):
    worlds = [
        {"identifier": name, "worldLayout": layout, "levels": [ldtk_level(int_grid([[1]]), at=(5, 5))]}
        for name, layout in (("Over", "Free"), ("Under", "LinearVertical"))
    ]
    path = write_ldtk(tmp_path, worlds=worlds, worldLayout=None)
    assert [load_ldtk(path, world=name)[0].position for name in ("Over", "Under")] == [(5, 5), (0, 0)]
    for world in (None, "Sky"):
        with pytest.raises(ValueError, match=r"world .*\['Over', 'Under'\]"):
            load_ldtk(path, world=world)
    assert len(load_ldtk(write_ldtk(tmp_path, worlds=worlds[:1]))) == 1


@pytest.mark.parametrize("reference", ["game/Cave.ldtkl", "GAME\\cave.ldtkl", "old name/Cave.ldtkl"])
def test_separate_level_files(tmp_path, reference):
    write_image(tmp_path / "tiles.png", "#./..")
    write(tmp_path / "game" / "Cave.ldtkl", ldtk_level(tiles((2, 0, 0, 0))))
    lost = ldtk_level(name="Lost", layerInstances=None, externalRelPath="game/Lost.ldtkl")
    path = write_ldtk(tmp_path, ldtk_level(layerInstances=None, externalRelPath=reference), lost)
    assert picture(load_ldtk(path, levels="Cave", layers="Art", tiles="pixels"), 4, 1) == "..#."
    with pytest.raises(FileNotFoundError, match=r"game\.ldtk, level 'Lost'.*Lost\.ldtkl"):
        load_ldtk(path)
    with pytest.raises(AssetError, match="but one of its levels"):
        load_ldtk(tmp_path / "game" / "Cave.ldtkl")
    with pytest.raises(AssetError, match="another level also has the file"):
        load_ldtk(write_ldtk(tmp_path, *[ldtk_level(layerInstances=None, externalRelPath=reference)] * 2))


@pytest.mark.parametrize("kind", ["Tiles", "AutoLayer"])
@pytest.mark.parametrize("image", ["tiles.png", "hero.aseprite"])
def test_stacked_and_flipped_tiles(tmp_path, kind, image):
    art = tiles((0, 0, 0, 0), (2, 0, 0, 1), (4, 0, 0, 2), (6, 0, 0, 3), (0, 0, 2, 0), (8, 0, 4, 1), kind=kind)
    path = write_ldtk(tmp_path, ldtk_level(art), image=image)
    assert load_ldtk(path, tiles="pixels") == []
    assert [item.data.cell for item in load_ldtk(path, layers="Art")] == [(column, 0) for column in range(5)]
    assert picture(load_ldtk(path, layers="Art"), 11, 2) == "##########./##########."
    write_image(tmp_path / "tiles.png", "#...#/...#.")
    write_sprite(tmp_path, [layer(), cel("#...#/...#.")], size=(5, 2))
    found = load_ldtk(path, layers="Art", tiles="pixels")
    assert picture(found, 10, 2) == "#..#.....#/.#..#..#.."
    assert found[0].shape is found[3].shape and all(item.blocks for item in found)


def test_the_tiles_of_an_int_grid_are_its_decoration(tmp_path):
    walls = int_grid([[1]], autoLayerTiles=[{"px": [8, 8], "src": [0, 0], "f": 0}])
    assert boxes(load_ldtk(write_ldtk(tmp_path, ldtk_level(walls)), layers="Walls", tiles="pixels")) == [(0, 0, 8, 8)]


@pytest.mark.parametrize(("pivot", "left"), [(0, 4), (0.5, 3), (1, 2)])
def test_a_tile_larger_than_the_grid(tmp_path, pivot, left):
    write_image(tmp_path / "tiles.png", "/".join(["####"] * 4))
    path = write_ldtk(tmp_path, ldtk_level(tiles((4, 4, 0, 0))), side=4, pivot=pivot)
    assert boxes(load_ldtk(path, layers="Art", tiles="pixels")) == [(left, left, 4, 4)]


def test_an_old_project(tmp_path):
    walls = int_grid([[0, 0]], intGridCsv=None, intGrid=[{"coordId": 1, "v": 0}], pxOffsetX=1, __pxTotalOffsetX=None)
    door = entities({"iid": None, "width": None, "height": None, "__pivot": None, "defUid": 5})
    definitions = {
        "layers": [{"uid": 1, "pxOffsetX": 2, "intGridValues": [{"identifier": "stone"}]}],
        "entities": [{"uid": 5, "width": 4, "height": 4, "pivotX": 0.5, "pivotY": 1}],
    }
    levels = [ldtk_level(each, worldX=None, worldY=None) for each in (walls, door)]
    found = load_ldtk(write_ldtk(tmp_path, *levels, defs=definitions, worldLayout=None, worlds=None))
    assert boxes(found) == [(11, 0, 8, 8), (54, 20, 4, 4)]
    assert [(item.data.type, item.data.object_id) for item in found] == [("stone", None), ("Door", None)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_project_saved_again_by_other_tools(tmp_path, encoding):
    path = write_ldtk(tmp_path, ldtk_level(int_grid([[0, 3]]), entities({}), tiles((2, 4, 0, 1)), name="洞窟"))
    options = {"layers": ["Walls", "Things", "Art"]}
    clean = [(item.bounds, item.data) for item in load_ldtk(path, **options)]
    text = json.dumps(json.loads(path.read_bytes(), parse_int=float), ensure_ascii=False, indent="\t", sort_keys=True)
    (tmp_path / "GAME.JSON").write_bytes(f"\n{text}\n".replace("\n", "\r\n").encode(encoding))
    assert [(item.bounds, item.data) for item in load_ldtk(tmp_path / "GAME.JSON", **options)] == clean


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"layers": "Wall"}, ValueError, r"layers names 'Wall'.*\['Walls', 'Art'\]"),
        ({"levels": ["Cave", "Sky"]}, ValueError, r"levels names 'Sky'.*\['Cave'\]"),
        ({"levels": 0}, TypeError, "levels must be names"),
        ({"depth": 1}, ValueError, r"depth is 1, but .* at the depths \[0\]"),
        ({"depth": "0"}, TypeError, "depth must be"),
        ({"world": 0}, TypeError, "world must be"),
        ({"tiles": "auto"}, ValueError, "tiles must be one of 'cell', 'pixels'"),
        ({"path": None}, TypeError, "path must be"),
        ({"path": "absent.ldtk"}, FileNotFoundError, "absent"),
    ],
)
def test_bad_arguments(tmp_path, options, error, words):
    with pytest.raises(error, match=words):
        load_ldtk(**{"path": write_ldtk(tmp_path, ldtk_level(int_grid([[1]])))} | options)


DEEP = json.loads("[" * 100 + "]" * 100)
BROKEN_LAYERS = [
    (int_grid([[1, "x"]]), "'Walls', value 2 of intGridCsv: it must be a number, not 'x'"),
    (int_grid([[1, 0.5]]), "value 2 of intGridCsv: it must be a whole number"),
    (int_grid([[10**30]]), "value 1 of intGridCsv"),
    (int_grid([[1, 1]], __cHei=2), "2 cells of data, but 2 x 2 needs 4"),
    (int_grid([[1]], intGridCsv=None), "intGridCsv is missing"),
    (int_grid([[1]], grid=0), "__gridSize must be a whole number of at least 1"),
    (int_grid([[0, 0, 1]], offset=(10**9, 0)), "'Walls': .*position"),
    (int_grid([[1]], __type="Voxels"), "__type must be one of"),
    (entities({"px": [1]}), "'Things', entity 'd-1': px must be a list of two numbers"),
    (entities({"width": -1}), "width must be a whole number of at least 0"),
    (entities({"fieldInstances": [{"__identifier": "deep", "__value": DEEP}]}), "field 'deep': .*nested past"),
    (tiles((0, "a", 0, 0)), "'Art', tile number 1, px: y must be a number"),
    (tiles((0, 0, 6, 0)), r"a tile is from \(6, 0\), outside the 2 x 2 image"),
    (tiles((0, 0, 0, 0), __tilesetDefUid=None), "it has tiles, but no tileset"),
    (int_grid([[]], __cWid=10**5, __cHei=10**5, intGridCsv=None, intGrid=[]), "cells in all is past the limit"),
]


@pytest.mark.parametrize(("broken", "words"), BROKEN_LAYERS, ids=range(len(BROKEN_LAYERS)))
def test_broken_layers(tmp_path, broken, words):
    write_image(tmp_path / "tiles.png", "##/##")
    path = write_ldtk(tmp_path, ldtk_level(broken))
    tracemalloc.start()
    try:
        with pytest.raises(AssetError, match=f"game.ldtk, level 'Cave', layer .*{words}"):
            load_ldtk(path, layers=broken["__identifier"], tiles="pixels")
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()
    assert gc.isenabled()


@pytest.mark.parametrize(
    ("content", "words"),
    [("", "empty"), ("<map/>", "not an LDtk project"), ('{"layers": []}', "not an LDtk project"), ('{"a', "line 1")],
)
def test_files_that_are_no_project(tmp_path, content, words):
    with pytest.raises(AssetError, match=f"odd.ldtk.*{words}"):
        load_ldtk(write(tmp_path / "odd.ldtk", content))

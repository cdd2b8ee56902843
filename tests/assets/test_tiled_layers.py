"""Tile layers: encodings, flips, grids and what of a tile is solid."""

import base64
import gzip
import io
import struct
import sys
import zlib

import numpy as np
import pytest
from made_files import (
    D,
    H,
    V,
    boxes,
    cells,
    layer,
    objects,
    shaped_tile,
    spelled,
    tag,
    tileset,
    write,
    write_image,
    write_tmj,
    write_tmx,
)
from PIL import Image

from abut import Box
from abut.assets import load_tiled

GIDS = [1, 0, 2, 0, 3 | H, 0]
PLACED = [((0, 0), 1), ((2, 0), 2), ((1, 1), 3)]
HITBOX = tag("object", x=1, y=2, width=6, height=3)


def zstd(data):
    return pytest.importorskip("compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd").compress(data)


def placed(colliders):
    return [(collider.data.cell, collider.data.gid) for collider in colliders]


@pytest.mark.parametrize(
    ("compression", "pack"), [("", bytes), ("zlib", zlib.compress), ("gzip", gzip.compress), ("zstd", zstd)]
)
def test_base64_layers(tmp_path, compression, pack):
    text = base64.b64encode(pack(struct.pack("<6I", *GIDS))).decode()
    size, coding = {"width": 3, "height": 2}, {"encoding": "base64", "compression": compression}
    as_xml = write_tmx(
        tmp_path, tileset(), tag("layer", tag("data", f"\n {text[:8]}\n {text[8:]}\n", **coding), **size)
    )
    as_json = write_tmj(tmp_path, {"type": "tilelayer", "data": text, **size, **coding})
    assert placed(load_tiled(as_xml)) == placed(load_tiled(as_json)) == PLACED


def test_plain_layers(tmp_path):
    elements = tag("data", *(tag("tile", gid=gid) if gid else "<tile/>" for gid in GIDS))
    for markup in (layer([GIDS[:3], GIDS[3:]]), tag("layer", elements, width=3, height=2)):
        assert placed(load_tiled(write_tmx(tmp_path, tileset(), markup))) == PLACED
    colliders = load_tiled(write_tmj(tmp_path, {"type": "tilelayer", "data": GIDS, "width": 3, "height": 2}))
    assert placed(colliders) == PLACED
    assert boxes(colliders) == [(0, 0, 16, 16), (32, 0, 16, 16), (16, 16, 16, 16)]
    assert all(collider.static and collider.blocks and isinstance(collider.shape, Box) for collider in colliders)


def test_infinite_maps(tmp_path):
    chunks = [{"x": -16, "y": -16, "data": [0] * 255 + [1]}, {"x": 1600, "y": 0, "data": [1] + [0] * 255}]
    markup = [
        tag("chunk", ",".join(map(str, chunk["data"])), x=chunk["x"], y=chunk["y"], width=16, height=16)
        for chunk in chunks
    ]
    grid = {"tilewidth": 8, "tileheight": 8, "infinite": 1}
    layers = [tag("layer", tag("data", *content, encoding="csv"), width=9, height=9) for content in (markup, [])]
    sized = [chunk | {"width": 16, "height": 16} for chunk in chunks]
    for path in (
        write_tmx(tmp_path, tileset(), *layers, **grid),
        write_tmj(tmp_path, {"type": "tilelayer", "chunks": sized}, {"type": "tilelayer", "chunks": []}, **grid),
    ):
        assert boxes(load_tiled(path)) == [(-8, -8, 8, 8), (12800, 0, 8, 8)]


@pytest.mark.parametrize(
    ("flags", "box"),
    [
        (0, (1, 2, 6, 3)),
        (H, (9, 2, 6, 3)),
        (V, (1, 11, 6, 3)),
        (H | V, (9, 11, 6, 3)),
        (D, (2, 1, 3, 6)),
        (D | H, (11, 1, 3, 6)),
        (D | V, (2, 9, 3, 6)),
        (D | H | V, (11, 9, 3, 6)),
    ],
)
def test_flips_move_a_tiles_shapes_and_share_them(tmp_path, flags, box):
    flipped, plain = load_tiled(write_tmx(tmp_path, tileset(shaped_tile(HITBOX)), layer([[1 | flags, 1]])))
    assert boxes([flipped]) == [box]
    assert flipped.shape is plain.shape
    assert flipped.data.gid == 1


def test_what_of_a_tile_is_solid(tmp_path):
    pixels = np.zeros((16, 64), bool)
    pixels[4:6, 3:8] = pixels[0, 16] = True
    write_image(tmp_path / "tiles.png", pixels)
    path = write_tmx(tmp_path, tileset(shaped_tile(HITBOX), shaped_tile(id=1)), layer([[1, 2]]))
    assert boxes(load_tiled(path)) == [(1, 2, 6, 3), (16, 0, 16, 16)]
    assert boxes(load_tiled(path, tiles="shapes")) == [(1, 2, 6, 3)]
    assert boxes(load_tiled(path, tiles="cell")) == [(0, 0, 16, 16), (16, 0, 16, 16)]
    assert boxes(load_tiled(path, tiles="pixels")) == [(3, 4, 5, 2), (16, 0, 1, 1)]


def test_margin_spacing_and_transparent_colour_with_no_tilecount(tmp_path):
    sheet = cells("#######/##.#.##/#######/#..####/#######")
    Image.fromarray(np.where(sheet[:, :, None], (9, 9, 9), (255, 0, 255)).astype(np.uint8)).save(tmp_path / "key.bmp")
    image = tag("image", source="key.bmp", trans="ff00ff")
    tiles = tag("tileset", image, firstgid=1, tilewidth=2, tileheight=1, margin=1, spacing=1)
    colliders = load_tiled(write_tmx(tmp_path, tiles, layer([[1, 2, 3, 4, 1]])), tiles="pixels")
    assert [spelled(collider.shape) for collider in colliders] == ["#.", ".#", "..", "##", "#."]
    assert colliders[0].shape is colliders[4].shape


def test_collections_with_gaps_regions_embedded_images_and_animations(tmp_path):
    write_image(tmp_path / "art" / "post.png", "#../##./###")
    embedded = base64.b64encode(write_image(tmp_path / "gone.png", ".#/##").read_bytes()).decode()
    post = tag("image", source="../art/post.png")
    tiles = [
        tag("tile", post, id=0),
        tag("tile", post, id=5, x=1, y=1, width=2, height=2),
        tag("tile", tag("image", tag("data", embedded, encoding="base64"), format="png"), id=6),
        tag("tile", tag("image", source="../gone.png"), tag("animation", tag("frame", tileid=5)), id=7),
    ]
    write(tmp_path / "sets" / "props.tsx", tag("tileset", *tiles, tilewidth=3, tileheight=3))
    path = write_tmx(
        tmp_path, tileset(), tag("tileset", firstgid=10, source="sets/props.tsx"), layer([[10, 15, 16, 17]])
    )
    colliders = load_tiled(path, tiles="pixels")
    assert [spelled(collider.shape) for collider in colliders] == ["#../##./###", "#./##", ".#/##", "#./##"]
    assert boxes(colliders) == [(0, 13, 3, 3), (16, 14, 2, 2), (32, 14, 2, 2), (48, 14, 2, 2)]
    assert [collider.data.gid for collider in colliders] == [10, 15, 16, 17]


@pytest.mark.parametrize(
    ("attributes", "flags", "box"),
    [
        ({}, 0, (4, -20, 16, 32)),
        ({}, D, (4, -4, 32, 16)),
        ({"tilerendersize": "grid"}, 0, (4, -2, 16, 16)),
        ({"tilerendersize": "grid", "fillmode": "preserve-aspect-fit"}, 0, (6, -2, 8, 16)),
    ],
)
def test_tall_tiles_stand_on_their_cell(tmp_path, attributes, flags, box):
    whole = shaped_tile(tag("object", width=16, height=32))
    tiles = tileset(tag("tileoffset", x=4, y=-4), whole, size=(16, 32), **attributes)
    path = write_tmx(tmp_path, tiles, layer([[1 | flags]]))
    assert boxes(load_tiled(path)) == [box]
    assert boxes(load_tiled(path, tiles="cell")) == [(0, 0, 16, 16)]


@pytest.mark.parametrize(
    ("grid", "expected", "corners"),
    [
        ({"orientation": "isometric"}, [(48, 0, 32, 16), (64, 8, 32, 16), (32, 8, 32, 16)], 4),
        ({"orientation": "staggered"}, [(0, 0, 32, 16), (32, 0, 32, 16), (16, 8, 32, 16)], 4),
        (
            {"orientation": "hexagonal", "hexsidelength": 8, "staggerindex": "even"},
            [(16, 0, 32, 16), (48, 0, 32, 16), (0, 12, 32, 16)],
            6,
        ),
        (
            {"orientation": "hexagonal", "hexsidelength": 8, "staggeraxis": "x"},
            [(0, 0, 32, 16), (20, 8, 32, 16), (0, 16, 32, 16)],
            6,
        ),
        ({"orientation": "oblique", "skewx": 6, "skewy": -2}, [(0, -2, 38, 18), (32, -4, 38, 18), (6, 14, 38, 18)], 4),
    ],
)
def test_cells_of_each_orientation_fit_together(tmp_path, grid, expected, corners):
    first, *others = colliders = load_tiled(
        write_tmx(tmp_path, tileset(), layer([[1, 1], [1, 0]]), tilewidth=32, **grid)
    )
    assert boxes(colliders) == expected
    assert len(first.shape.points) == corners
    assert [first.collision_kind(other).name for other in others] == ["TOUCHING"] * 2


def test_an_oblique_tile_stands_on_its_cells_bottom_left_corner(tmp_path):
    path = write_tmx(tmp_path, tileset(shaped_tile(HITBOX)), layer([[0, 1]]), orientation="oblique", skewx=6, skewy=4)
    assert boxes(load_tiled(path)) == [(23, 6, 6, 3)]


def test_collision_objects_on_an_isometric_tileset_grid(tmp_path):
    grid, floor = tag("grid", orientation="isometric", width=32, height=16), tag("object", width=16, height=16)
    tiles = tileset(grid, shaped_tile(floor), size=(32, 48))
    path = write_tmx(tmp_path, tiles, layer([[0, 1]]), orientation="isometric", tilewidth=32)
    assert boxes(load_tiled(path)) == boxes(load_tiled(path, tiles="cell"))


@pytest.fixture
def grouped(tmp_path):
    inner = tag("group", layer([[1]], name="deep", offsetx=0.5), name="inner", offsety=100, visible=0)
    outer = tag("group", inner, objects(HITBOX), name="outer", offsetx=10, offsety=20)
    return write_tmx(tmp_path, tileset(), outer, tag("imagelayer", name="sky"), layer([[1]], visible=0))


def test_group_offsets_add_up_and_hidden_layers_count(grouped):
    colliders = load_tiled(grouped)
    assert boxes(colliders) == [(10.5, 120, 16, 16), (11, 22, 6, 3), (0, 0, 16, 16)]
    assert [collider.data.layer for collider in colliders] == ["deep", "things", "ground"]


@pytest.mark.parametrize(
    ("names", "expected"),
    [("deep", ["deep"]), (["ground", "things"], ["things", "ground"]), ({"outer"}, ["deep", "things"]), ([], [])],
)
def test_choosing_layers(grouped, names, expected):
    assert [collider.data.layer for collider in load_tiled(grouped, layers=names)] == expected


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"layers": ["Ground"]}, ValueError, "layers names 'Ground'.*'ground'"),
        ({"layers": 3}, TypeError, "layers.*3"),
        ({"tiles": "pixel"}, ValueError, "tiles.*'pixel'"),
        ({"path": io.BytesIO()}, TypeError, "path"),
    ],
)
def test_bad_arguments(grouped, options, error, words):
    with pytest.raises(error, match=words):
        load_tiled(**{"path": grouped} | options)

"""Aseprite's own files."""

import pickle
import struct
import tracemalloc
import zlib
from fractions import Fraction

import made_files
import numpy as np
import pytest
from made_files import rgba, spelled
from made_sprites import (
    BACKGROUND,
    DIAGONAL,
    FLIP_X,
    FLIP_Y,
    REFERENCE,
    VISIBLE,
    any_cel,
    cel,
    chunk,
    group,
    layer,
    link,
    palette,
    slice_with_pivots,
    sprite,
    tags,
    tile_layer,
    tilemap,
    tileset,
    write_sprite,
)

from abut import AssetError
from abut.assets import load_atlas, load_tiled
from support.effort import rounds


def drawn(path, **options):
    return [spelled(frame.mask) for frame in load_atlas(path, **options).values()]


def alpha_of(path, **options):
    """The first pixel's alpha, by bisection on the threshold."""
    low, high = 0, 255
    while low < high:
        middle = (low + high) // 2
        solid = load_atlas(path, threshold=middle, **options)["0"].mask.to_array()[0, 0]
        low, high = (middle + 1, high) if solid else (low, middle)
    return low


def test_frames_tags_slices_and_durations(tmp_path):
    keys = (1, -1, 0, 2, 2, 1, 2), (2, 0, 0, 0, 0, 0, 0)
    first = [layer(), tags(("走る", 0, 2, 2), ("long", 1, 9, 1), ("gone", 7, 9, 0)), slice_with_pivots("hit", *keys)]
    frames = [*first, chunk(0x2020, bytes(4)), cel("##/#.", x=1)], [], [link(0, x=2)], [cel("#/#", raw=True)]
    atlas = pickle.loads(pickle.dumps(load_atlas(write_sprite(tmp_path, *frames, durations=(10, 0, 30, 40)))))
    assert list(atlas) == ["0", "1", "2", "3"]
    assert [spelled(frame.mask) for frame in atlas.values()] == [".##./.#..", "..../....", "..##/..#.", "#.../#..."]
    played = {name: [frame.duration for frame in steps] for name, steps in atlas.animations.items()}
    assert played == {"走る": [0.01, 0.07, 0.03, 0.07], "long": [0.04, 0.03, 0.07]}
    assert [frame.slices.get("hit") for frame in atlas.values()] == [None, (-1, 0, 2, 2), None, None]
    frame = atlas["1"]
    assert (frame.origin, frame.region, frame.offset, frame.rotated) == ((0, 2), (0, 0, 4, 2), (0, 0), False)


@pytest.mark.parametrize("name", ["hero.ase", "HERO.ASEPRITE", "hero.aseprite.bak"])
def test_any_extension(tmp_path, name):
    assert drawn(write_sprite(tmp_path, [layer(), cel("#")], name=name)) == ["#.../...."]


def test_cels_are_clipped_to_the_canvas(tmp_path):
    places = [(-1, -1), (3, 1), (-9, 0), (9, 0), (0, -9), (0, 9)]
    frames = [[layer()] * (index == 0) + [cel(".#/##", x=x, y=y)] for index, (x, y) in enumerate(places)]
    assert drawn(write_sprite(tmp_path, *frames)) == ["#.../....", *["..../...."] * 5]


@pytest.mark.parametrize(
    ("layers", "solid"),
    [
        (None, "#...#."),
        ("hit", ".#...."),
        (["hit", "body"], "##...."),
        ("boxes", "..#..."),
        ("off", "...#.."),
        (["boxes", "off"], "...#.."),
        ("gear", "....#."),
        ([], "......"),
    ],
)
def test_hidden_group_and_reference_layers(tmp_path, layers, solid):
    stack = [layer("body"), layer("hit", 0), group("boxes", flags=0), layer("on", level=1), layer("off", 0, level=1)]
    stack += [group("gear"), group("inner", level=1), layer("hat", level=2), layer("photo", VISIBLE | REFERENCE, 1)]
    cels = [cel("#", index, x=x) for x, index in enumerate([0, 1, 3, 4, 7, 8])]
    path = write_sprite(tmp_path, stack + cels, size=(6, 1))
    assert drawn(path, layers=layers) == [solid]


@pytest.mark.parametrize(
    ("layers", "solid"),
    [
        ("left/hit", ".#...."),
        ("hit", ".#.#.."),
        (["left/art", "right/hit"], "#..#.."),
        (["left", "left/hit"], ".#...."),
        (["left", "right/hit"], "#..#.."),
        (["right", "hat"], "....#."),
        (["right", "right/gear"], "....##"),
        ("right/gear/a/b", ".....#"),
    ],
)
def test_layers_by_path_and_a_layer_named_with_its_group(tmp_path, layers, solid):
    stack = [group("left"), layer("art", level=1), layer("hit", 0, level=1)]
    stack += [group("right"), layer("art", level=1), layer("hit", level=1)]
    stack += [group("gear", level=1), layer("hat", level=2), layer("a/b", level=2)]
    cels = [cel("#", index, x=x) for x, index in enumerate([1, 2, 4, 5, 7, 8])]
    assert drawn(write_sprite(tmp_path, stack + cels, size=(6, 1)), layers=layers) == [solid]


def test_arguments_that_do_not_fit_the_file(tmp_path):
    path = write_sprite(tmp_path, [layer("body"), layer("photo", REFERENCE)])
    with pytest.raises(ValueError, match=r"layers names 'hat'.*\['body', 'photo'\]"):
        load_atlas(path, layers="hat")
    with pytest.raises(ValueError, match="'photo', a reference layer"):
        load_atlas(path, layers="photo")
    with pytest.raises(TypeError, match="layers must be names"):
        load_atlas(path, layers=[1])
    with pytest.raises(ValueError, match="image is for"):
        load_atlas(path, image=rgba("#"))


@pytest.mark.parametrize(("flags", "alpha"), [(0, 128), (1, 64), (2, 128), (3, 32)])
def test_the_header_says_which_opacities_count(tmp_path, flags, alpha):
    stack = [group("all", opacity=128), layer(level=1, opacity=128, tail=bytes(16)), cel("#", 1, opacity=128)]
    assert alpha_of(write_sprite(tmp_path, stack, flags=flags)) == alpha


def test_alpha_adds_up_in_the_order_of_drawing(tmp_path, rng):
    def scaled(a, b):
        return round(Fraction(a * b, 255))

    for _ in rounds(10):
        rows = [[rng.randrange(256) for _ in range(3)] + [rng.randrange(-3, 4)] for _ in range(4)]
        stack = [layer(opacity=row[0], blend=rng.randrange(19)) for row in rows]
        stack += [cel([[[7, row[2]]]], index, opacity=row[1], z=row[3]) for index, row in enumerate(rows)]
        expected = 0
        for _, (outer, inner, alpha, _) in sorted(enumerate(rows), key=lambda item: (item[0] + item[1][3], item[1][3])):
            added = scaled(alpha, scaled(outer, inner))
            expected += added - scaled(added, expected)
        assert alpha_of(write_sprite(tmp_path, stack, depth=16)) == expected


def test_indexed_colour_and_the_background(tmp_path):
    pixels = cel([[0, 1, 2, 3]], 1)
    for flags, solid in ((BACKGROUND, "#.../...."), (BACKGROUND | VISIBLE, "####/####")):
        stack = [palette(255, 255, 20), layer("sky", flags, opacity=0), layer(), pixels]
        assert drawn(write_sprite(tmp_path, stack, depth=8, transparent=1)) == [solid]
    assert drawn(tmp_path / "hero.aseprite", layers="art") == ["#.../...."]
    frames = [palette(255, 255, 0), layer(), cel([[0, 1, 2]])], [palette(255, 0, 255), link(0)], [link(0)]
    assert drawn(write_sprite(tmp_path, *frames, depth=8, size=(3, 1))) == [".#.", "..#", "..#"]
    old = chunk(0x0004, struct.pack("<HBB", 1, 0, 2) + bytes(6))
    assert drawn(write_sprite(tmp_path, [old, layer(), cel([[0, 1]])], depth=8, size=(2, 1))) == [".#"]
    assert alpha_of(write_sprite(tmp_path, [layer(flags=BACKGROUND | VISIBLE, opacity=0), cel("#")])) == 255


@pytest.mark.parametrize(
    ("flips", "solid"),
    [
        (0, "##./.../..."),
        (FLIP_X, ".##/.../..."),
        (FLIP_Y, ".../.../##."),
        (DIAGONAL, "#../#../..."),
        (DIAGONAL | FLIP_X, "..#/..#/..."),
        (DIAGONAL | FLIP_Y, ".../#../#.."),
        (DIAGONAL | FLIP_X | FLIP_Y, ".../..#/..#"),
    ],
)
def test_tile_flips(tmp_path, flips, solid):
    stack = [tileset(".../.../...", "##./.../..."), tile_layer(), tilemap([[1 | flips]])]
    assert drawn(write_sprite(tmp_path, stack, size=(3, 3))) == [solid]


def test_a_tilemap_is_the_picture_of_its_tiles(tmp_path, rng):
    random = np.random.default_rng(rng.randrange(2**32))
    for _ in rounds(20):
        tiles, numbers = random.random((4, 2, 3)) < 0.5, random.integers(0, 5, (4, 3))
        x, y = random.integers(-12, 12, 2).tolist()
        world = np.zeros((40, 40), bool)
        for (row, column), number in np.ndenumerate(numbers):
            world[12 + y + 2 * row :, 12 + x + 3 * column :][:2, :3] = tiles[number] if 0 < number < 4 else False
        frames = [tileset(*tiles), tile_layer(), tilemap(numbers, x=x, y=y)], [link(0, x=x, y=y)]
        for frame in load_atlas(write_sprite(tmp_path, *frames, size=(7, 5))).values():
            assert (frame.mask.to_array() == world[12:17, 12:19]).all()


def test_in_an_old_tileset_tile_zero_is_a_tile(tmp_path):
    stack = [tileset("#", "#", flags=2), tile_layer(), tilemap([[0, 0xFFFFFFFF, 1]])]
    assert drawn(write_sprite(tmp_path, stack, size=(3, 1))) == ["#.#"]


def test_a_tiled_tileset_may_be_a_sprite(tmp_path):
    write_sprite(tmp_path, [layer(), cel("#..#/..##")], [cel("####")])
    tiles = made_files.tag("tileset", '<image source="hero.aseprite"/>', firstgid=1, tilewidth=2, tileheight=2)
    path = made_files.write_tmx(tmp_path, tiles, made_files.layer([[2, 1]]))
    assert [spelled(collider.shape) for collider in load_tiled(path, tiles="pixels")] == [".#/##", "#./.."]


def packed_cel(width, height, data, index=0):
    return any_cel(2, struct.pack("<HH", width, height) + data, index)


BROKEN = [
    (b"", "the file is empty"),
    (b"ASEF\0\1\0\0", "not an Aseprite file"),
    (sprite([])[:100], "cut short"),
    (sprite([], depth=24), "header: the colour depth must be 8, 16 or 32 bits, not 24"),
    (sprite(), "header: it has 0 frames"),
    (sprite([], [])[:-1], "frame 1: it is cut short"),
    (sprite([]).replace(b"\xfa\xf1", b"no"), "frame 0: it does not begin with the mark"),
    (sprite([layer(), bytes(6)]), "frame 0, chunk 2: its size must be at least 6"),
    (sprite([chunk(0x2004, b"abc")]), "frame 0, chunk 1: it is cut short"),
    (sprite([layer(kind=7)]), "layer 'art' is of type 7"),
    (sprite([layer(), layer(level=1)]), "no group comes before it"),
    (sprite([layer(), cel("#", 1)]), "chunk 2: the cel is for layer 1"),
    (sprite([layer()], [link(5)]), "frame 1, layer 'art': the cel is linked to frame 5"),
    (sprite([layer(), any_cel(9, b"")]), "layer 'art': a cel of this layer cannot be of type 9"),
    (sprite([layer(), packed_cel(1, 1, b"nonsense")]), "frame 0, layer 'art': broken zlib data"),
    (sprite([layer(), packed_cel(2, 1, zlib.compress(bytes(4)))]), "cut short of the 8 bytes"),
    (sprite([tileset("#", flags=5), tile_layer(), tilemap([[1]])]), "layer 'tiles': the tiles .* not in this file"),
    (sprite([tags(("run", 3, 1, 0))]), "tag 'run': it runs backwards"),
]


@pytest.mark.parametrize(("content", "words"), BROKEN, ids=range(len(BROKEN)))
def test_broken_sprites(tmp_path, content, words):
    (tmp_path / "hero.ase").write_bytes(content)
    with pytest.raises(AssetError, match=f"hero.ase.*{words}"):
        load_atlas(tmp_path / "hero.ase")


PAST_LIMITS = {
    "65535 x 65535 pixels is past": lambda: sprite([], size=(65535, 65535)),
    "mask pixels": lambda: sprite(*[[]] * 100, size=(4000, 4000)),
    "60000 x 60000 pixels is past": lambda: sprite([layer(), packed_cel(60000, 60000, b"")]),
    "image pixels": lambda: sprite([layer()], *[[packed_cel(12000, 12000, b"")]] * 8),
    "goes on past": lambda: sprite([layer(), packed_cel(1, 1, zlib.compress(bytes(40_000_000), 1))]),
    "drawn pixels": lambda: sprite(
        [layer()] * 60 + [packed_cel(4000, 4000, b"", index) for index in range(60)],
        *[[link(0, index) for index in range(60)]] * 5,
        size=(4000, 4000),
    ),
    "50000 x 50000 pixels is past": lambda: sprite(
        [chunk(0x2023, struct.pack("<3I2H18x", 0, 6, 0, 50000, 50000)), tile_layer(), tilemap([[1]])]
    ),
    "nested": lambda: sprite([group("deep", level=level) for level in range(70)]),
    "slices in all": lambda: sprite([tags(*[("all", 0, 1999, 0)] * 600)], *[[]] * 1999),
}


@pytest.mark.parametrize("words", PAST_LIMITS)
def test_limits_are_met_before_memory_is(tmp_path, words):
    (tmp_path / "hero.ase").write_bytes(PAST_LIMITS[words]())
    tracemalloc.start()
    try:
        with pytest.raises(AssetError, match=words):
            load_atlas(tmp_path / "hero.ase")
        assert tracemalloc.get_traced_memory()[1] < 20_000_000
    finally:
        tracemalloc.stop()

"""Pixel colliders against the picture that Tiled's own renderer draws."""

import os
import shutil
import subprocess

import numpy as np
import pytest
from made_files import HEX, D, H, V, layer, objects, tag, write_image, write_tmx
from PIL import Image

from abut import World
from abut.assets import load_tiled

pytestmark = pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="needs Tiled's tmxrasterizer")

GRIDS = [
    {"orientation": "orthogonal"},
    {"orientation": "isometric"},
    *(
        {"orientation": orientation, "staggeraxis": axis, "staggerindex": index, "hexsidelength": 4}
        for orientation in ("staggered", "hexagonal")
        for axis in "xy"
        for index in ("odd", "even")
    ),
]


def sheet(folder, **attributes):
    """Sparse pixels, so that a misplaced tile is not hidden by its neighbours."""
    write_image(folder / "tiles.png", np.random.default_rng(2).random((28, 20)) < 0.15)
    sizes = {"firstgid": 1, "tilewidth": 8, "tileheight": 12, "margin": 1, "spacing": 2}
    return tag("tileset", tag("tileoffset", x=2, y=-1), tag("image", source="tiles.png"), **sizes, **attributes)


def assert_matches_picture(path):
    picture = path.with_name("picture.png")
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    subprocess.run(["tmxrasterizer", "--no-smoothing", path, picture], check=True, capture_output=True, env=environment)
    with Image.open(picture) as image:
        drawn = np.asarray(image.convert("RGBA"))[:, :, 3] > 20
    world = World(load_tiled(path, tiles="pixels"))
    solid = np.reshape([bool(world.at_point((x + 0.5, y + 0.5))) for y, x in np.ndindex(drawn.shape)], drawn.shape)
    assert drawn.sum() > 100
    assert np.argwhere(solid != drawn).tolist() == []


@pytest.mark.parametrize("grid", GRIDS, ids=lambda grid: "-".join(map(str, grid.values())))
def test_tile_layers(tmp_path, grid):
    # On hexagons the flags turn by sixths, and only a half turn keeps pixels on the grid.
    turn = D | HEX if grid["orientation"] == "hexagonal" else D
    flags = [h | v | d for h in (0, H) for v in (0, V) for d in (0, turn)]
    rows = [[(1 + (x + y) % 4) | flags[(5 * y + x) % 8] for x in range(5)] for y in range(4)]
    group = tag("group", layer(rows, offsetx=1), offsetx=2, offsety=5)
    assert_matches_picture(write_tmx(tmp_path, sheet(tmp_path), group, width=5, tilewidth=16, tileheight=8, **grid))


@pytest.mark.parametrize("orientation", ["orthogonal", "isometric"])
@pytest.mark.parametrize("alignment", ["unspecified", "center", "topright"])
def test_tile_objects(tmp_path, orientation, alignment):
    poses = [(0, 0, 1, 1), (H, 90, 2, 1), (V, 180, 1, 3), (H | V, -90, 2, 2), (D, 0, 2, 1)]
    items = [
        tag("object", gid=1 + index % 4 | flags, x=20 + 10 * index, y=50, rotation=angle, width=8 * x, height=12 * y)
        for index, (flags, angle, x, y) in enumerate(poses)
    ]
    tiles = sheet(tmp_path, objectalignment=alignment)
    assert_matches_picture(
        write_tmx(tmp_path, tiles, objects(*items), orientation=orientation, width=5, height=6, tilewidth=32)
    )

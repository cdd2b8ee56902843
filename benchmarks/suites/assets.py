"""Loading Tiled maps, LDtk projects and Aseprite files, and drawing a map with `abut show`.

The Tiled map is a TMX file with one CSV layer with a tile in every cell, a quarter of them flipped, and a quarter
of the tiles have a collision polygon. The time is `load_tiled` from the file's name to the list of colliders. Their
number is checked, and the place of 200 of them. arcade's loader, which makes sprites, gets a map of a tenth the cells.
The LDtk project has one full IntGrid layer; the one that is shown also has an auto tile in every cell. The Aseprite
file has four RGBA layers of 128 x 128 pixels, each with a cel of its own in every frame, and every mask is checked.
`abut show` is timed as a whole process, from its start to the saved picture.
"""

import json
import struct
import subprocess
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image

from abut.assets import load_atlas, load_ldtk, load_tiled

from .. import art, oracle
from ..peers import arcade_side
from ..report import IN_STEP, TIMES, Cases, Result, growth, speedup, within
from ..timing import Timed, race

TILE = 16
FLIPPED = 0x80000000
SLOPE = '<objectgroup id="2"><object id="1" x="0" y="0"><polygon points="0,16 16,16 16,0"/></object></objectgroup>'
MAP = """<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" tiledversion="1.10.2" orientation="orthogonal" renderorder="right-down" width="{side}"
 height="{side}" tilewidth="16" tileheight="16" infinite="0" nextlayerid="2" nextobjectid="1">
<tileset firstgid="1" name="ground" tilewidth="16" tileheight="16" tilecount="16" columns="4">
<image source="ground.png" width="64" height="64"/>{slopes}
</tileset>
<layer id="1" name="ground" width="{side}" height="{side}"><data encoding="csv">
{cells}
</data></layer>
</map>
"""


@contextmanager
def map_file(side: int) -> Iterator[Path]:
    random = np.random.default_rng(12)
    gids = random.integers(1, 17, (side, side)) + FLIPPED * (random.random((side, side)) < 0.25)
    cells = ",\n".join(",".join(map(str, row)) for row in gids.tolist())
    slopes = "".join(f'<tile id="{tile}">{SLOPE}</tile>' for tile in range(4))
    with TemporaryDirectory() as folder:
        Image.fromarray(art.painted(np.ones((64, 64), bool))).save(Path(folder, "ground.png"))
        path = Path(folder, "level.tmx")
        path.write_text(MAP.format(side=side, slopes=slopes, cells=cells))
        yield path


@contextmanager
def project_file(side: int, with_tiles: bool = False) -> Iterator[Path]:
    values = np.random.default_rng(12).integers(1, 5, side**2).tolist()
    tiles = [
        {"px": [index % side * TILE, index // side * TILE], "src": [(value - 1) * TILE, 0], "f": index % 4, "t": value}
        for index, value in enumerate(values if with_tiles else [])
    ]
    layer = {"__identifier": "Ground", "__type": "IntGrid", "__cWid": side, "__cHei": side, "__gridSize": TILE}
    layer |= {"__tilesetDefUid": 1, "intGridCsv": values, "autoLayerTiles": tiles}
    level = {"identifier": "Level", "worldX": 0, "worldY": 0, "layerInstances": [layer]}
    project = {"defs": {"tilesets": [{"uid": 1, "relPath": "ground.png", "tileGridSize": TILE}]}, "levels": [level]}
    with map_file(1) as beside:
        path = beside.with_name("game.ldtk")
        path.write_text(json.dumps(project))
        yield path


@contextmanager
def sprite_file(frame_count: int) -> Iterator[tuple[Path, int]]:
    """The file, and the number of solid pixels in each of its frames."""

    def sized(kind: int, data: bytes) -> bytes:
        return struct.pack("<IH", len(data) + 6, kind) + data

    stripes = [np.indices((128, 128)).sum(axis=0) // 4 % 5 == index for index in range(4)]
    layers = [sized(0x2004, struct.pack("<H10xB5x", 1, 255))] * len(stripes)
    cels = [
        sized(0x2005, struct.pack("<H4xBH7x2H", index, 255, 2, 128, 128) + zlib.compress(art.painted(solid).tobytes()))
        for index, solid in enumerate(stripes)
    ]
    first, later = (sized(0xF1FA, struct.pack("<2H6x", len(c), 100) + b"".join(c)) for c in (layers + cels, cels))
    header = struct.pack("<4x5HI", 0xA5E0, frame_count, 128, 128, 32, 1).ljust(128, b"\0")
    with TemporaryDirectory() as folder:
        path = Path(folder, "hero.aseprite")
        path.write_bytes(header + first + later * (frame_count - 1))
        yield path, int(np.sum(stripes))


def loading(path: Path) -> Timed:
    return Timed(lambda: {".tmx": load_tiled, ".ldtk": load_ldtk, ".aseprite": load_atlas}[path.suffix](path))


def check(loader: Timed, side: int) -> None:
    oracle.require(len(loader.answer) == side**2, f"{side**2} cells gave {len(loader.answer)} colliders")
    for index in np.random.default_rng(13).integers(0, side**2, oracle.SAMPLE).tolist():
        row, column = divmod(index, side)
        cell = np.multiply((column, row, column + 1, row + 1), TILE)
        oracle.require(np.allclose(loader.answer[index].bounds, cell), f"cell {column, row} is out of place")


def usual() -> Iterator[Result]:
    with map_file(500) as path:
        mine = loading(path)
        (our_time,) = race(mine, rounds=3)
    check(mine, 500)
    yield within(our_time, 2)


def ten_times() -> Iterator[Result]:
    with map_file(1581) as large_path, map_file(500) as path:
        large = loading(large_path)
        before, large_time, after = race(loading(path), large, loading(path), rounds=2)
    check(large, 1581)
    yield growth(large_time, f"500{TIMES}500", min(before, after), IN_STEP)


def against_arcade() -> Iterator[Result]:
    with map_file(158) as path:
        mine, theirs = loading(path), arcade_side.tilemap(path)
        our_time, their_time = race(mine, theirs, rounds=1)
    check(mine, 158)
    oracle.require(len(theirs.answer.sprite_lists["ground"]) == 158**2, "arcade loaded another number of tiles")
    yield speedup(our_time, "arcade load_tilemap", their_time, note="the peer's sprites can be drawn too")


def ldtk() -> Iterator[Result]:
    with project_file(316) as path, project_file(1000) as large_path:
        mine, large = loading(path), loading(large_path)
        our_time, large_time = race(mine, large, rounds=3)
    check(mine, 316)
    check(large, 1000)
    yield within(our_time, 1, part=f"316{TIMES}316")
    yield growth(large_time, f"316{TIMES}316", our_time, IN_STEP, part="ten times the cells")


def aseprite() -> Iterator[Result]:
    with sprite_file(100) as (path, count), sprite_file(1000) as (large_path, _):
        mine, large = loading(path), loading(large_path)
        our_time, large_time = race(mine, large, rounds=3)
    counts = [frame.mask.count for side in (mine, large) for frame in side.answer.values()]
    oracle.require(counts == [count] * 1100, "a frame has the wrong pixels")
    yield within(our_time, 0.25, part="100 frames")
    yield growth(large_time, "100 frames", our_time, IN_STEP, part="ten times the frames")


def shown() -> Iterator[Result]:
    for part, file in (("Tiled", map_file(448)), ("LDtk", project_file(448, with_tiles=True))):
        with file as path:
            command = [sys.executable, "-m", "abut", "show", path, "-o", path.with_name("shown.png")]
            mine = Timed(partial(subprocess.check_output, command, stderr=subprocess.STDOUT, text=True))
            (our_time,) = race(mine, rounds=2)
        oracle.require("200,704" in mine.answer and "without" not in mine.answer, f"it drew {mine.answer}")
        yield within(our_time, 3, part=part)


def cases() -> Cases:
    yield f"a full 500{TIMES}500 map", usual
    yield f"ten times the cells, 1581{TIMES}1581", ten_times
    yield f"a tenth of the cells, 158{TIMES}158", against_arcade
    yield "an LDtk project", ldtk
    yield "an Aseprite file", aseprite
    yield "`abut show` of 200,000 tiles", shown

"""Loading a Tiled map.

The map is a TMX file with one CSV layer in which every cell holds a tile, a quarter of them flipped, and a quarter
of the tiles have a collision polygon. The time is `load_tiled` from the file's name to the list of colliders. Their
number is checked, and the place of 200 of them. arcade's loader, which makes sprites, gets a map of a tenth the cells.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image

from abut.assets import load_tiled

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


def loading(path: Path) -> Timed:
    return Timed(lambda: load_tiled(path))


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


def cases() -> Cases:
    yield f"a full 500{TIMES}500 map", usual
    yield f"ten times the cells, 1581{TIMES}1581", ten_times
    yield f"a tenth of the cells, 158{TIMES}158", against_arcade

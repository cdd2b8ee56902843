"""The loaders, on the manual's own files."""

import gc
from pathlib import Path
from typing import ClassVar

import numpy as np

from abut import AssetError, Mask
from abut.assets import load_atlas, load_ldtk, load_sheet, load_tiled
from support.calls.scene import Scene, reading

FILES = Path(__file__).parents[3] / "docs" / "files"
KNIGHT = FILES / "knight.png"
ATLAS = load_atlas(FILES / "knight.json")
TILE, CELL = load_tiled(FILES / "cave.tmx")[0].data, load_ldtk(FILES / "cave.ldtk")[0].data


class Assets(Scene):
    """A loader shares nothing with a game but the garbage collector, which it pauses."""

    MEDDLING: ClassVar = {"loads a map": lambda scene: load_ldtk(FILES / "cave.ldtk")}
    COLLECTIONS = range(0, 120, 20)
    OTHER_REFUSALS: ClassVar = dict.fromkeys(["path", "image", "source"], (FileNotFoundError,))
    SHORTAGES = (MemoryError, SystemError, RuntimeError, TypeError, AssetError)

    def state(self):
        return gc.isenabled()

    def check_sound(self):
        assert gc.isenabled()

    def calls(self):
        sheet = {"image": KNIGHT, "frame_size": (8, 8), "margin": 1, "spacing": 1, "threshold": 9}
        project = {"path": FILES / "cave.ldtk", "world": None, "levels": ["Entrance"], "layers": ["Walls", "Things"]}
        picture = {"source": np.full((2, 3, 4), 99, np.uint8), "threshold": 9, "colorkey": (1, 2, 3)}
        return {
            "Mask.from_image": (Mask.from_image, picture | {"region": (1, 0, 2, 2)}),
            "Mask.from_image by grey": (Mask.from_image, {"source": picture["source"], "solid": "dark"}),
            "Mask.from_image of a file": (Mask.from_image, {"source": KNIGHT, "region": (1, 0, 2, 2)}),
            "assets.load_sheet": (load_sheet, sheet),
            "assets.load_atlas": (load_atlas, {"path": FILES / "knight.json", "threshold": 9, "image": KNIGHT}),
            "assets.load_atlas of Aseprite": (load_atlas, {"path": FILES / "knight.aseprite", "layers": ["hit box"]}),
            "assets.load_tiled": (
                load_tiled,
                {"path": FILES / "cave.tmx", "layers": ["ground", "things"], "tiles": "pixels"},
            ),
            "assets.load_tiled with images": (
                load_tiled,
                {"path": FILES / "cave.tmx", "images": {"cave": FILES / "cave.png"}},
            ),
            "assets.load_ldtk": (load_ldtk, project | {"tiles": "cell"}),
            "assets.load_ldtk at a depth": (load_ldtk, {"path": FILES / "cave.ldtk", "depth": 0}),
            "assets.Frame attributes": reading(ATLAS["knight 0"]),
            "assets.Atlas attributes": reading(ATLAS),
            "assets.TiledData attributes": reading(TILE),
            "assets.LdtkData attributes": reading(CELL),
        }


SCENES = [Assets]

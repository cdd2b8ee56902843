"""The level: tiles, slopes, one-way planks, moving platforms, pixel hills and coins, all in one world."""

from __future__ import annotations

import math

import numpy as np

from abut import Box, Circle, Collider, Mask, Polygon, World

SCENERY, HERO, COIN = 1, 2, 4  # layers; a collider is scenery unless it says otherwise
START = (50, 400)
WATER_LINE = 424
PIXEL = 2  # world units to one pixel of the hills and the art

_UP = (0, -1)
_TILES = """\
............###
............###
............###
###############
###############
###############
###############"""
_COINS = [
    *[(110, 380), (180, 346), (260, 316), (70, 306), (150, 246), (70, 186), (250, 150)],
    *[(345, 280), (395, 280), (496, 344), (620, 276), (560, 150), (640, 110)],
    *[(612, 364), (700, 400)],  # buried
]


class Level:
    def __init__(self) -> None:
        self.tiles = Collider(Mask.from_text(_TILES), (0, 340), scale=20, blocks=True, data="tiles")
        self.ramp = Collider(Polygon([(120, 400), (240, 340), (240, 400)]), blocks=True, data="ramp")
        self.hills = Collider(_hills(), (440, 280), scale=PIXEL, blocks=True, data="hills")
        self.ferry = Collider(Box(60, 12), (300, 340), blocks=True, data="ferry")
        self.lift = _plank(734, 300, 56, "lift")
        self.seesaw = Collider(Box(150, 10), (400, 190), origin="center", blocks=True, data="seesaw")
        self.planks = [_plank(30, 330, 80), _plank(110, 270, 80), _plank(30, 210, 80), _plank(170, 180, 110)]
        self.planks += [_plank(520, 176, 80), _plank(620, 140, 80)]
        self.coins = [Collider(Circle(7), place, layer=COIN, collides_with=HERO, data="coin") for place in _COINS]
        walls = [Collider(Box(20, 2000), (x, -1000), blocks=True, data="wall") for x in (-20, 800)]

        fixed = [self.tiles, self.ramp, self.hills, *self.planks, *self.coins, *walls]
        for collider in fixed:
            collider.static = True
        self.world = World([*fixed, self.ferry, self.lift, self.seesaw])
        self.time = 0.0

    def update(self, dt: float) -> None:
        """A platform moves by plain assignment: a character that stands on it follows in its next move."""
        self.time += dt
        self.ferry.x = 345 - 44 * math.cos(self.time * math.tau / 4)
        self.lift.y = 220 + 80 * math.cos(self.time * math.tau / 6)
        self.seesaw.angle = 14 * math.sin(self.time * math.tau / 5)


def _plank(x: float, y: float, width: float, name: str = "plank") -> Collider:
    return Collider(Box(width, 8), (x, y), blocks=True, one_way=_UP, data=name)


def _hills() -> Mask:
    y, x = np.indices((100, 180))
    skyline = 44 - 32 * np.exp(-(((x - 88) / 38) ** 2)) - 9 * np.exp(-(((x - 170) / 20) ** 2)) + 2 * np.sin(x / 7)
    shore = 12 * np.exp(-(np.maximum(y - 42, 0) / 6))
    return Mask((y > skyline) & (x > shore))

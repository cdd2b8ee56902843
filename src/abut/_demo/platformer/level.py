"""The level: tiles, slopes, planks, moving platforms, a crusher, crates, pixel earth and coins, all in one world."""

from __future__ import annotations

import math

import numpy as np

from abut import Box, Circle, Collider, Mask, Polygon, World
from abut._demo.platformer.falling import Falling

SCENERY, HERO, COIN, CRATE = 1, 2, 4, 8  # layers; a collider is scenery unless it says otherwise
START = (50, 400)
WATER_LINE = 424
PIXEL = 2  # world units to one pixel of the hills and the art

_SEA_BED = 700
_UP = (0, -1)
_TILES = """\
............###
............###
............###
###############
###############
###############
###############"""
_CRATES = [(164, 248), (650, 118), (676, 118), (768, 278), (768, 256)]
_COINS = [
    *[(110, 380), (180, 346), (260, 316), (70, 306), (150, 246), (70, 186), (266, 166)],
    *[(345, 280), (395, 280), (496, 344), (620, 276), (560, 150), (651, 90)],
    *[(612, 364), (700, 400)],  # buried
]


class Level:
    def __init__(self) -> None:
        self.tiles = Collider(Mask.from_text(_TILES), (0, 340), scale=20, blocks=True, data="tiles")
        self.ramp = Collider(Polygon([(120, 400), (240, 340), (240, 400)]), blocks=True, data="ramp")
        # The earth is smooth even to a grenade, which is only four of its pixels wide.
        self.hills = Collider(_hills(), (440, 280), scale=PIXEL, blocks=True, smooth=True, data="hills")
        self.shelf = Collider(_shelf(), (484, 176), scale=PIXEL, blocks=True, smooth=True, data="shelf")
        self.tower = Collider(Box(12, 400), (0, 0), blocks=True, data="tower")
        self.ledge = Collider(Box(110, 14), (170, 180), blocks=True, data="ledge")
        self.crusher = Collider(Box(36, 170), (208, -60), blocks=True, data="crusher")
        self.ferry = Collider(Box(60, 12), (300, 340), blocks=True, data="ferry")
        self.lift = _plank(704, 300, 86, "lift")
        self.seesaw = Collider(Box(150, 10), (400, 190), origin="center", blocks=True, data="seesaw")
        self.planks = [_plank(30, 330, 80), _plank(110, 270, 80), _plank(30, 210, 80), _plank(612, 140, 90)]
        self.coins = [Collider(Circle(7), place, layer=COIN, collides_with=HERO, data="coin") for place in _COINS]
        walls = [Collider(Box(20, 2000), (x, -1000), blocks=True, data="wall") for x in (-20, 800)]

        fixed = [
            self.tiles,
            self.ramp,
            self.tower,
            self.ledge,
            self.hills,
            self.shelf,
            *self.planks,
            *self.coins,
            *walls,
        ]
        for collider in fixed:
            collider.static = True
        self.world = World([*fixed, self.ferry, self.lift, self.seesaw, self.crusher])
        self.crates = [Collider(Box(22, 22), at, layer=SCENERY | CRATE, blocks=True, data="crate") for at in _CRATES]
        self.earth = [self.hills, self.shelf]
        self.falling = [Falling(self.world, crate) for crate in self.crates]
        self.time = 0.0

    def update(self, dt: float) -> None:
        """A platform moves by plain assignment: a character that stands on it follows in its next move."""
        self.time += dt
        self.ferry.x = 345 - 44 * math.cos(self.time * math.tau / 4)
        self.lift.y = 220 + 80 * math.cos(self.time * math.tau / 7)
        self.seesaw.angle = 14 * math.sin(self.time * math.tau / 5)
        self.crusher.y = -60 + 52 * math.sin(self.time * math.tau / 5) ** 8  # down to where only a crouch fits
        for thing in self.falling:
            thing.update(dt)
        self.world.remove(thing.collider for thing in self.falling if thing.collider.y > _SEA_BED)
        self.falling = [thing for thing in self.falling if thing.collider in self.world]

    def dig(self, ground: Collider, brush: Collider) -> list[Collider]:
        """Digs a crater, and gives the pieces that it cuts loose, which start to fall."""
        changed = ground.erase(brush)
        pieces = ground.break_off(changed) if changed else []
        for piece in pieces:
            piece.data = "loose earth"
            self.earth.append(piece)
            self.falling.append(Falling(self.world, piece))
        return pieces


def _plank(x: float, y: float, width: float, name: str = "plank") -> Collider:
    return Collider(Box(width, 8), (x, y), blocks=True, one_way=_UP, data=name)


def _hills() -> Mask:
    y, x = np.indices((100, 180))
    skyline = 44 - 32 * np.exp(-(((x - 88) / 38) ** 2)) - 9 * np.exp(-(((x - 170) / 20) ** 2)) + 2 * np.sin(x / 7)
    shore = 12 * np.exp(-(np.maximum(y - 42, 0) / 6))
    return Mask((y > skyline) & (x > shore))


def _shelf() -> Mask:
    """Thin enough for one grenade to cut in two."""
    y, x = np.indices((16, 60))
    return Mask(y < 13 * np.sin((x + 0.5) / 60 * np.pi) ** 0.5 + np.sin(x / 2.5))

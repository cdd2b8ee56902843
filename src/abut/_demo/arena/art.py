"""The arena's art. Its pixels are the colliders' shapes."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pygame

from abut import Collider, Mask
from abut._demo.paint import Painting, blend, sprite
from abut._demo.scene import SIZE

_INKS = {
    "g": (112, 214, 96),
    "G": (44, 134, 84),
    "p": (186, 124, 255),
    "P": (104, 66, 178),
    "o": (255, 150, 84),
    "O": (188, 78, 60),
    "w": (255, 250, 226),
    "k": (24, 20, 40),
}
_ENEMIES = [
    "..ggg../.ggggg./gwgggwg/gkgggkg/GgggggG/.GGGGG.",
    "p.....p/pp.p.pp/PpppppP/.PwpwP./..ppp../..P.P..",
    ".O...O./..ooo../OowowoO/.ooooo./OoooooO/..OOO..",
]


def enemies() -> list[pygame.Surface]:
    return [sprite(text, _INKS) for text in _ENEMIES]


def knight() -> pygame.Surface:
    """Seen from above, facing +x."""
    art = Painting(24, 24, origin=(12, 12))
    art.add(art.bar((-1, 0), 11, 22, 5), (70, 140, 255), 1)
    art.add(art.bar((6, 0), 12, 4, 1), (150, 168, 198), 1)
    art.add(art.disc((0, 0), 6), (226, 238, 252), 1)
    return art.surface()


def sword() -> pygame.Surface:
    art = Painting(72, 16, origin=(0, 8))
    art.add(art.bar((6, 0), 12, 4, 1), (140, 84, 48))
    art.add(art.polygon([(12, -3), (62, -3), (72, 0), (62, 3), (12, 3)]), (226, 238, 252), 1)
    art.add(art.bar((12, 0), 4, 15, 1), (240, 190, 84), 1)
    return art.surface()


def ground(walls: Sequence[Collider]) -> pygame.Surface:
    """Flagstones, with the walls standing on them."""
    solid = Collider(Mask.blank(*SIZE))
    for wall in walls:
        solid.fill(wall)
    cover = np.asarray(solid.shape)
    art = Painting(*SIZE, origin=(400, 240))
    light = blend((44, 42, 66), (18, 18, 34), np.hypot(art.x, 1.4 * art.y) / 480)
    art.add(np.ones_like(cover), light * 0.8)
    art.add((art.x % 40 > 1) & (art.y % 40 > 1), light)
    art.add(np.roll(cover, (5, 4), axis=(0, 1)) * 0.6, (6, 6, 14))
    art.add(cover, (124, 134, 168), 2)
    return art.backdrop()

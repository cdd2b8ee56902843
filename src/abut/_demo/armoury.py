"""The art of the `pixels` scene."""

from __future__ import annotations

from functools import cache

import numpy as np
import pygame

from abut._demo.paint import Painting, Point, blend, polar, ramp, star
from abut._demo.scene import SIZE

AXE_PIVOT = (280, 32)  # in the axe's pixels: the ring at the end of the handle
AXE_HOLLOW = (380, 392)  # the middle of the hollow between a blade and the handle

_GOLD, _DARK_GOLD = (240, 190, 84), (164, 108, 40)
_IRON, _STEEL, _EDGE = (58, 68, 96), (150, 168, 198), (226, 238, 252)


@cache
def axe() -> pygame.Surface:
    art = Painting(560, 750, origin=(280, 520))  # measured from the middle of the head
    x, y = art.x, art.y

    grain = 0.5 + 0.25 * np.sin(x * 0.9 + 2 * np.sin(y / 37)) + x / 40
    art.add(art.bar((0, -165), 30, 610, 6), blend((172, 112, 62), (104, 60, 36), grain), 5)
    for turn in range(8):
        top = -446 + 18 * turn
        art.add(art.polygon([(-19, top + 8), (19, top), (19, top + 19), (-19, top + 27)]), (52, 96, 118), 3)
    art.add(art.disc((0, -488), 30) - art.disc((0, -488), 15), _GOLD, 3)
    art.add(art.polygon([(-17, 140), (-24, 162), (0, 226), (24, 162), (17, 140)]), blend(_EDGE, _IRON, x / 2 + 0.3), 2)
    for band in (-452, -292, -76, 76, 140):
        art.add(art.bar((0, band), 44, 18, 6), _GOLD, 3)

    # The head is an ellipse with four round bites out of it, which leave a horn at each end of each blade.
    oval = np.hypot(x / 272, y / 226)
    bite = np.hypot(abs(x) - 92, abs(y) - 128) - 88
    waist = ramp(np.maximum(abs(x) - 92, 100 - abs(y) - 2 * np.maximum(30 - abs(x), 0)))
    head = ramp((1 - oval) * 250) * ramp(bite) * waist
    sheen = 0.55 + 0.35 * np.sin((x + 0.7 * y) / 62)
    art.add(head, blend(_IRON, _STEEL, sheen), 4)
    art.add(head * ramp((oval - 0.85) * 250), blend(_STEEL, _EDGE, sheen + (oval - 0.9) * 5), 2)
    inlay = np.minimum((0.79 - oval) * 250, bite - 15)
    art.add(ramp(inlay) * waist * ramp(abs(x) - 60) * 0.55, (30, 36, 60))
    art.add(ramp(2.5 - abs(inlay)) * waist * ramp(abs(x) - 60), _GOLD, 1)
    for side in (-1, 1):
        art.add(art.polygon([(160 * side + dx, dy) for dx, dy in star(4, 34, 10)]), _GOLD, 2)

    art.add(art.bar((0, 0), 66, 140, 16), blend(_GOLD, _DARK_GOLD, (x + y / 2) / 90 + 0.4), 5)
    for rivet in (-48, 48):
        art.add(art.disc((0, rivet), 8), _STEEL, 2)
    art.add(art.disc((0, 0), 25), _DARK_GOLD, 2)
    art.add(art.disc((0, 0), 20), blend((150, 255, 236), (10, 120, 140), np.hypot(x + 7, y + 8) / 26), 2)
    return art.surface()


@cache
def spiked_ball() -> pygame.Surface:
    art = Painting(128, 128, origin=(64, 64))
    for degrees in range(0, 360, 36):
        art.add(art.polygon([polar(34, degrees - 16), polar(63, degrees), polar(34, degrees)]), _EDGE)
        art.add(art.polygon([polar(34, degrees + 16), polar(63, degrees), polar(34, degrees)]), (120, 138, 172))
    art.add(art.disc((0, 0), 40), blend((150, 132, 226), (48, 40, 102), np.hypot(art.x + 10, art.y + 12) / 50), 4)
    for stud in [(0.0, 0.0), *(polar(25, degrees) for degrees in range(0, 360, 72))]:
        art.add(art.disc(stud, 8), _DARK_GOLD)
        art.add(art.disc(stud, 6), _GOLD, 2)
    return art.surface()


@cache
def dungeon_wall(peg: Point) -> pygame.Surface:
    art = Painting(*SIZE)
    course = (art.y // 40).astype(int)
    along = art.x + 40 * (course % 2)
    stone = np.random.default_rng(1).uniform(0.85, 1.15, (12, 11))[course, (along // 80).astype(int)]
    light = blend((66, 60, 88), (17, 17, 33), np.hypot(art.x - 400, (art.y - 290) * 1.3) / 480)
    art.add(art.y > 0, light * 0.6)
    art.add((art.y % 40 > 3) & (along % 80 > 3), light * stone[..., None])
    art.add((art.y % 40 > 3) & (art.y % 40 < 5) & (along % 80 > 3), light * 1.3)
    art.add(art.disc(peg, 24), (40, 44, 66), 2)
    art.add(art.disc(peg, 8), _STEEL, 2)
    return art.backdrop()

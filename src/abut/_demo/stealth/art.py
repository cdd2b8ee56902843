"""The vault's art. A fan's pixels are its collider's shape."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

import numpy as np
import pygame

from abut import Collider, Mask
from abut._demo.paint import Color, Painting, blend, polar, ramp
from abut._demo.scene import SIZE


def fan() -> pygame.Surface:
    art = Painting(72, 72, origin=(36, 36))
    for turn in 0, 120, 240:
        blade = [(5, -50), (22, -26), (33, -14), (35, 2), (31, 14), (18, 10), (5, 50)]
        art.add(art.polygon([polar(radius, turn + degrees) for radius, degrees in blade]), (150, 164, 196), 1)
    art.add(art.disc((0, 0), 8), (214, 170, 92), 1)
    return art.surface()


def figure(coat: Color, head: Color, radius: float) -> pygame.Surface:
    """Seen from above, facing +x."""
    art = Painting(24, 24, origin=(12, 12))
    art.add(art.disc((0, 0), radius), coat, 1)
    art.add(art.bar((radius * 0.6, 0), radius * 0.7, radius * 0.9, 2), (24, 22, 36))
    art.add(art.disc((0, 0), radius * 0.58), head, 1)
    return art.surface()


def floor() -> pygame.Surface:
    """As it would look in full light."""
    art = Painting(*SIZE)
    is_dark = (art.x // 25 + art.y // 25) % 2
    art.add(np.ones_like(is_dark), (150, 150, 164))
    art.add((art.x % 25 > 1) & (art.y % 25 > 1), blend((226, 222, 220), (198, 196, 204), is_dark))
    return art.backdrop()


def masonry() -> pygame.Surface:
    """The whole screen as wall, from which what is not wall is then cut."""
    art = Painting(*SIZE)
    is_brick = ((art.x + art.y // 8 % 2 * 8) % 16 > 1) & (art.y % 8 > 1)
    art.add(np.ones_like(is_brick), blend((24, 24, 40), (58, 54, 82), is_brick))
    return art.surface()


def furniture(pieces: Sequence[Collider]) -> pygame.Surface:
    art = Painting(*SIZE)
    for piece in pieces:
        stencil = Collider(Mask.blank(*SIZE))
        stencil.fill(piece)
        art.add(np.asarray(stencil.shape), (150, 104, 62) if piece.data == "crate" else (126, 132, 164), 2)
    return art.surface()


@cache
def glow(color: Color, reach: int) -> pygame.Surface:
    """What a lamp would cast with nothing in its way."""
    art = Painting(2 * reach, 2 * reach, origin=(reach, reach))
    art.add(np.ones_like(art.x), blend((0, 0, 0), color, 0.85 * ramp(1 - np.hypot(art.x, art.y) / reach) ** 1.3))
    return art.backdrop()

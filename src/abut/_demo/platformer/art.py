"""The platformer's pixel art. One pixel of it is `PIXEL` units of the world."""

from __future__ import annotations

import numpy as np
import pygame

from abut import Mask
from abut._demo import paint
from abut._demo.paint import Color, Painting, blend
from abut._demo.platformer.level import PIXEL
from abut._demo.scene import HEIGHT, SIZE, WIDTH

_INKS = {
    "k": (38, 28, 54),
    "r": (232, 72, 76),
    "h": (190, 200, 224),
    "s": (255, 208, 164),
    "b": (60, 214, 184),
    "B": (28, 126, 136),
    "w": (255, 250, 226),
    "y": (255, 208, 60),
    "Y": (214, 136, 32),
    "d": (122, 72, 44),
    "g": (108, 124, 140),
}
_HERO_TOP = "..wwwww../.wwwwwww./.hwssssw./.hwsksks./.hwsksks./..hssss../.rrrrrr../rrbbbbb../.bsbbbbs./..bbbbb../"
_HERO_LEGS = {
    "stand": "..BBBBB../..B...B../..kk..kk.",
    "stride": "..BBBBB../kBB...BB./k......kk",
    "pass": "..BBBBB../...BB..../...kkk...",
    "jump": "..BBBBBk./.BB....k./.k.......",
}
_HERO_CROUCHED = "..wwwww../.wwwwwww./.hwsksks./.hwsksks./rrrrrrr../.sbbbbbs./.kkBBBkk."
_HERO = {pose: _HERO_TOP + legs for pose, legs in _HERO_LEGS.items()} | {"crouch": _HERO_CROUCHED}
_CRATE = (
    "ddddddddddd/dyyyyyyyyyd/dyyYYYYYyyd/dyYyYYYyYyd/dyYYyYyYYyd/dyYYYyYYYyd/"
    "dyYYyYyYYyd/dyYyYYYyYyd/dyyYYYYYyyd/dyyyyyyyyyd/ddddddddddd"
)
_COIN_TURNS = [
    "..YYY../.YyyyY./YywyyyY/YywyYyY/YyyyYyY/.YyyyY./..YYY..",
    "...Y.../..YyY../.YwyyY./.YwyyY./.YyyyY./..YyY../...Y...",
    "...Y.../...y.../...w.../...w.../...y.../...y.../...Y...",
]


def sprite(text: str) -> pygame.Surface:
    """A picture from rows of letters in `_INKS`, at the world's scale."""
    return pygame.transform.scale_by(paint.sprite(text, _INKS), PIXEL)


def hero() -> dict[str, pygame.Surface]:
    """At the scale of its masks."""
    return {pose: paint.sprite(text, _INKS) for pose, text in _HERO.items()}


def hero_masks() -> dict[str, Mask]:
    return {pose: Mask.from_text(text, solid="".join(_INKS)) for pose, text in _HERO.items()}


def crate() -> pygame.Surface:
    return sprite(_CRATE)


def coin() -> list[pygame.Surface]:
    return [sprite(_COIN_TURNS[turn]) for turn in (0, 0, 1, 2, 1)]


def grenade() -> list[pygame.Surface]:
    """Dark, and flashing."""
    return [sprite("..y./.kk./kgkk/kkkk/.kk."), sprite("..w./.rr./rwrr/rrrr/.rr.")]


def sky() -> pygame.Surface:
    art = Painting(WIDTH // PIXEL, HEIGHT // PIXEL)
    x, y = art.x, art.y
    band = (y + 1.5 * ((x + y) % 2)) // 9 * 9  # a chequered seam between bands of flat colour
    dusk = blend(blend((36, 36, 92), (150, 84, 150), band / 95), (255, 176, 128), (band - 85) / 75)
    art.add(y > 0, dusk)
    art.add((np.random.default_rng(3).random(x.shape) < 0.004 * (1 - y / 70)) * 0.8, (255, 240, 230))
    for radius, strength in ((40, 0.1), (31, 0.18), (23, 1)):
        art.add((art.disc((196, 134), radius) > 0.5) * strength, (255, 232, 176))
    for left, top, width in ((30, 58, 70), (58, 53, 34), (250, 112, 84), (270, 107, 40), (140, 40, 48), (318, 38, 56)):
        art.add((art.bar((left + width / 2, top), width, 6, 3) > 0.5) * 0.22, (255, 214, 214))
    for base, height, period, color in ((158, 40, 170, (176, 102, 146)), (178, 34, 115, (126, 76, 134))):
        ridge = base - height * abs((x + base) % period / period * 2 - 1) + 3 * np.sin(x / 6) * np.sin(x / 17)
        art.add(y > ridge, color)
    firs = 188 + 4 * np.sin(x / 23) - 12 * abs(x % 9 / 4.5 - 1) * (0.7 + 0.3 * np.sin((x + 4.5) // 9 * 2.4))
    art.add(y > firs, (76, 54, 108))
    return pygame.transform.scale(art.backdrop(), SIZE)


def chill() -> pygame.Surface:
    """Blue scan lines, to lay over the screen while time runs backward."""
    picture = pygame.Surface(SIZE, pygame.SRCALPHA)
    picture.fill((60, 130, 255, 50))
    for y in range(0, HEIGHT, 2 * PIXEL):
        picture.fill((20, 50, 140, 100), (0, y, WIDTH, PIXEL))
    return picture


def masonry(solid: Mask) -> pygame.Surface:
    """Bricks with a pale top, in the shape of a mask."""
    art, cover = Painting(solid.width, solid.height), solid.to_array()
    depth = cover.cumsum(axis=0)
    along = art.x + 5 * (art.y // 5 % 2)
    shade = np.sin(along // 10 * 12.9 + art.y // 5 * 78.2) * 0.12 + depth / 70
    art.add(cover, (46, 42, 72))
    art.add(cover & (art.y % 5 > 1) & (along % 10 > 1), blend((118, 116, 156), (62, 58, 96), shade))
    art.add(cover & (depth <= 4), (46, 42, 72))
    art.add(cover & (depth <= 3), (160, 158, 192))
    art.add(cover & (depth == 1), (226, 212, 224))
    return art.surface()


def earth(solid: Mask) -> pygame.Surface:
    """Grass over layers of soil, in the shape of a mask."""
    art, cover = Painting(solid.width, solid.height), solid.to_array()
    random = np.random.default_rng(5)
    depth = cover.cumsum(axis=0)
    strata = (depth + 3 * np.sin(art.x / 9) + 2 * random.random(cover.shape)) // 13
    art.add(cover, blend((150, 94, 72), (78, 48, 62), strata / 5))
    pebbles = (random.random(cover.shape) < 0.012) & cover & (depth > 9)
    art.add((pebbles | np.roll(pebbles, 1, axis=1)) * cover * 0.35, (255, 214, 170))
    turf = 4 + random.integers(3, size=solid.width)
    for reach, color in ((turf + 2, (96, 60, 60)), (turf, (52, 140, 92)), (3, (96, 196, 96)), (1, (196, 236, 130))):
        art.add(cover & (depth <= reach), color)
    return art.surface()


def crusher(width: float, height: float) -> pygame.Surface:
    """A ram with warning stripes along its face, at the world's scale."""
    picture = slab(width, height, _INKS["g"])
    picture.fill(_INKS["h"], (PIXEL, 0, 2 * PIXEL, height))
    for y in range(0, int(height), 10 * PIXEL):
        picture.fill(_INKS["k"], (0, y, width, PIXEL))
    pygame.draw.rect(picture, _INKS["k"], picture.get_rect(), PIXEL)
    for x in range(0, int(width), 4 * PIXEL):
        picture.fill(_INKS["k"], (x, height - 5 * PIXEL, 4 * PIXEL, 5 * PIXEL))
        picture.fill(_INKS["y"], (x, height - 4 * PIXEL, 2 * PIXEL, 3 * PIXEL))
    return picture


def slab(width: float, height: float, color: Color) -> pygame.Surface:
    """A riveted platform, at the world's scale."""
    base = pygame.Color(color)
    picture = pygame.Surface((int(width) // PIXEL, int(height) // PIXEL))
    picture.fill(base.lerp(_INKS["k"], 0.55))
    picture.fill(base, (0, 0, picture.get_width(), picture.get_height() - 1))
    picture.fill(base.lerp(_INKS["w"], 0.5), (0, 0, picture.get_width(), 1))
    for x in range(4, picture.get_width() - 2, 10):
        picture.set_at((x, 2), base.lerp(_INKS["k"], 0.55))
    return pygame.transform.scale_by(picture, PIXEL)

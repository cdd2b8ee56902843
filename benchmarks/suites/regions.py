"""Terrain that falls apart, shared areas, and outlines.

The terrain is rolling ground with 400 craters for each 4096 x 2048 pixels. Islands and areas must equal pygame's.
"""

from collections.abc import Iterator

import numpy as np
import pygame

from abut import Box, Circle, Collider, Mask, World

from .. import art, duels, oracle, ray_scenes
from ..peers import pygame_side
from ..report import TIMES, Cases, Result, growth, speedup, within
from ..timing import Timed, race

WIDTH, HEIGHT = 4096, 2048
DIG_LIMIT = 100e-6


def cratered(width: int = WIDTH, height: int = HEIGHT) -> Mask:
    ground, random = Collider(Mask(art.hills(width, height))), np.random.default_rng(4)
    count = 400 * width * height // (WIDTH * HEIGHT)
    for x, y, radius in random.uniform((0, height / 2 - 80, 10), (width, height, 40), (count, 3)).tolist():
        ground.erase(Collider(Circle(radius), (x, y)))
    return ground.shape


def as_pygame(mask: Mask) -> object:
    return pygame_side.mask(art.painted(mask.to_array()))


class BreakingOff(Timed):
    """Each cut is made off the clock, in fresh ground, and then `break_off` is timed."""

    def __init__(self, ground: Mask, brushes: list[Collider]) -> None:
        self.untouched, self.brushes = ground, brushes
        super().__init__(self._break_off, len(brushes), self._cut)

    def _cut(self) -> None:
        self.ground = Collider(self.untouched.copy())
        self.regions = [self.ground.erase(brush) for brush in self.brushes]

    def _break_off(self) -> list[Collider]:
        return [piece for region in self.regions for piece in self.ground.break_off(region)]


def pillars(width: int, height: int) -> BreakingOff:
    """Thirty digs along the surface. Every other one goes through a pillar that holds up a 60 x 40 boulder."""
    ground, brushes = Collider(cratered(width, height)), []
    surface = art.hills(width, height).argmax(axis=0)
    for index, x in enumerate(range(100, 3700, 120)):
        y = int(surface[x])
        if index % 2:
            ground.fill(Collider(Box(10, 200), (x - 5, y - 80)))
            ground.fill(Collider(Box(60, 40), (x - 30, y - 120)))
        ground.fill(Collider(Box(80, 30), (x - 40, y)))  # a dig that misses gives None, which means the whole mask
        brushes.append(Collider(Circle(30), (x, y - 20)))
    return BreakingOff(ground.shape, brushes)


def digs() -> Iterator[Result]:
    side = pillars(WIDTH, HEIGHT)
    (time,) = race(side, rounds=5)
    oracle.require(len(side.answer) >= 15, "a boulder did not fall")
    yield within(time, DIG_LIMIT, note="half of the digs free a boulder")


def shafts() -> Iterator[Result]:
    """The last dig of a shaft, whose walls are joined only at its foot; and of one that goes right through."""
    for part, bottom, pieces in (("joined 900 px away", HEIGHT - 120, 0), ("cut in half", HEIGHT, 1)):
        ground = Collider(cratered())
        ground.fill(Collider(Box(200, 1200), (1950, 900)))
        ground.erase(Collider(Box(20, bottom - 930), (2040, 930)))
        ground.break_off()
        side = BreakingOff(ground.shape, [Collider(Circle(30), (2050, 910))])
        (time,) = race(side, rounds=5)
        oracle.require(len(side.answer) == pieces, "the wrong pieces fell")
        if pieces:
            (whole_time,) = race(Timed(ground.shape.islands), rounds=3)
            yield growth(time, "islands of it all", whole_time, None, part=part)
        else:
            yield within(time, DIG_LIMIT, part=part)


def islands() -> Iterator[Result]:
    kinds = {
        "128-px sprites": [Mask.from_image(picture) for picture in art.sprites()],
        "256-px debris": [Mask(np.kron(art.noise(32, 32), np.pad(art.disc(3), 1)))],
        "128-px noise": [Mask(art.noise(128, 128))],
        "cratered terrain": [cratered()],
    }
    for part, masks in kinds.items():
        rivals = [as_pygame(mask) for mask in masks]
        mine = Timed(lambda masks=masks: [mask.islands() for mask in masks], len(masks))
        theirs = Timed(lambda rivals=rivals: [rival.connected_components() for rival in rivals], len(masks))
        our_time, their_time = race(mine, theirs, rounds=5)
        for found, expected in zip(mine.answer, theirs.answer, strict=True):
            same = sum(island.count for island, _ in found) == sum(island.count() for island in expected)
            oracle.require(same and len(found) >= len(expected), "pygame's islands differ")
        ours, others = (sum(map(len, side.answer)) for side in (mine, theirs))
        note = "" if ours == others else f"the peer also joins pixels at their corners: {others} islands to {ours}"
        target = None if "noise" in part else 3  # in noise the two do very different work
        yield speedup(our_time, "pygame-ce connected_components", their_time, target, part=part, note=note)


def sprite_pairs(side: int, tests: list[duels.Duel]) -> Timed:
    masks = [Mask.from_image(picture) for picture in art.sprites(side)]
    pairs = [
        (
            Collider(masks[duel.a], angle=duel.angle_a, origin="center"),
            Collider(masks[duel.b], duel.offset, angle=duel.angle_b, origin="center"),
        )
        for duel in tests
    ]
    return Timed(lambda: [a.overlap_area(b) for a, b in pairs], len(pairs))


def areas() -> Iterator[Result]:
    count = len(art.sprites())
    for side in (32, 128):
        tests = duels.unturned(count, duels.REACH * side)[: 20_000 // side]
        rivals = [pygame_side.mask(picture) for picture in art.sprites(side)]
        calls = [(rivals[duel.a], rivals[duel.b], duel.offset) for duel in tests]
        mine = sprite_pairs(side, tests)
        theirs = Timed(lambda calls=calls: [a.overlap_area(b, offset) for a, b, offset in calls], len(calls))
        our_time, their_time = race(mine, theirs, rounds=7)
        oracle.require(mine.answer == theirs.answer, "pygame's areas differ")
        yield speedup(our_time, "pygame-ce overlap_area", their_time, 1, part=f"{side} px, at whole-pixel offsets")


def fog() -> Iterator[Result]:
    """Each side lifts the fog under a view, and lays it again. pygame draws the pixels on the view's edge too."""
    level = ray_scenes.Map(ray_scenes.tile_grid(), ray_scenes.TILE)
    world, size = World([Collider(Mask(level.solid), scale=level.scale)]), (ray_scenes.SIDE, ray_scenes.SIDE)
    views = [world.visible(eye, 300) for eye in level.eyes(10).tolist()]
    rings = [view.outline()[0] for view in views]
    mask, surface = Collider(Mask.blank(*size)), pygame.Surface(size, 0, 8)
    mine = Timed(lambda: [edit(view) for view in views for edit in (mask.fill, mask.erase)], 2 * len(views))
    theirs = Timed(lambda: [pygame.draw.polygon(surface, ink, ring) for ring in rings for ink in (1, 0)], mine.count)
    our_time, their_time = race(mine, theirs)
    mask.fill(views[0])
    pygame.draw.polygon(surface, 1, rings[0])
    share = mask.shape.count / pygame.surfarray.array2d(surface).sum()
    oracle.require(0.9 < share <= 1, f"it fills {share:.0%} of pygame's pixels")
    yield speedup(our_time, "pygame-ce draw.polygon", their_time)


def cases() -> Cases:
    yield f"break_off after a radius-30 dig in {WIDTH}{TIMES}{HEIGHT} terrain", digs
    yield "break_off after the last dig of a shaft", shafts
    yield "islands", islands
    yield "overlap_area of sprites", areas
    yield "`erase` or `fill` of a fog with a view of radius 300", fog

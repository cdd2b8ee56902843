"""Making, editing and holding masks.

A new mask is asked one turned `overlaps` on the clock, which the peer is spared. Holes are dug along the surface
of fresh ground in each pass. The pixels and answers must equal pygame's. Memory is the growth of a fresh process
over many copies of a mask, or `nbytes` if that says more. A distance makes a mask build its cover.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np

from abut import Circle, Collider, Mask

from .. import art, memory, oracle, release
from ..peers import pygame_side
from ..process import Remote
from ..report import TIMES, Cases, Result, growth, number, speedup, within
from ..timing import Timed, race

RADIUS = 30
UNCHANGED = 2  # "in proportion to the area changed": a hundred times the mask may cost this much more, for the cache


def sprite_surfaces(side: int) -> list:
    return [pygame_side.surface(picture) for picture in art.sprites(side)]


def making(side: int) -> Timed:
    surfaces = sprite_surfaces(side)
    probe = Collider(Mask.from_text("##/##"), (side / 2, side * 0.8), angle=30)
    holder = Collider(probe.shape)

    def make_all() -> list[Mask]:
        masks = []
        for surface in surfaces:
            holder.shape = mask = Mask.from_image(surface)
            holder.overlaps(probe)
            masks.append(mask)
        return masks

    return Timed(make_all, len(surfaces))


def from_surface(side: int) -> Iterator[Result]:
    mine, theirs = making(side), pygame_side.masks_from(sprite_surfaces(side))
    our_time, their_time = race(mine, theirs)
    for mask, expected in zip(mine.answer, theirs.answer, strict=True):
        oracle.require(np.array_equal(mask.to_array(), pygame_side.pixels(expected)), "pygame's pixels differ")
    yield speedup(our_time, "pygame-ce from_surface", their_time, 1)


class Digging(Timed):
    """Erase a disc about each of 100 places on the surface of fresh ground, and test a sprite there."""

    def __init__(self, width: int, height: int) -> None:
        self.pixels, self.picture = art.hills(width, height), art.sprites(64)[0]
        columns = np.random.default_rng(8).integers(64, width - 64, 100)
        self.centres = list(zip(columns.tolist(), self.pixels.argmax(axis=0)[columns].tolist(), strict=True))
        self.untouched = Mask(self.pixels)
        self.brush, self.probe = Collider(Circle(RADIUS)), Collider(Mask.from_image(self.picture), origin="center")
        super().__init__(self._dig, len(self.centres), self._restore)

    def _restore(self) -> None:
        self.ground = Collider(self.untouched.copy())

    def _dig(self) -> list[bool]:
        ground, brush, probe, answers = self.ground, self.brush, self.probe, []
        for centre in self.centres:
            brush.position = probe.position = centre
            ground.erase(brush)
            answers.append(ground.overlaps(probe))
        return answers

    def rival(self) -> pygame_side.Digging:
        return pygame_side.Digging(art.painted(self.pixels), art.painted(art.disc(RADIUS)), self.picture, self.centres)

    def check(self, rival: pygame_side.Digging) -> None:
        oracle.require(oracle.agreement(self.answer, rival.answer) == 1, "pygame's answers differ")
        same = np.array_equal(self.ground.shape.to_array(), pygame_side.pixels(rival.ground))
        oracle.require(same, "pygame's ground differs after digging")


class Stamping(Digging):
    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height)
        self.brush = Collider(Mask(art.disc(RADIUS)), origin="center")


def stamping_turned() -> Timed:
    side = Digging(2048, 1024)
    side.brush = Collider(side.probe.shape, origin="center", angle=30)
    return side


def points_on_ground() -> Iterator[Result]:
    pixels = art.hills(2048, 1024)
    ground, rival = Collider(Mask(pixels)), pygame_side.mask(art.painted(pixels))
    places = np.random.default_rng(9).integers((0, 400), (2048, 620), (2000, 2))
    centres, corners = list(map(tuple, (places + 0.5).tolist())), list(map(tuple, places.tolist()))
    mine = Timed(lambda: [ground.contains(centre) for centre in centres], len(places))
    theirs = Timed(lambda: [rival.get_at(corner) for corner in corners], len(places))
    our_time, their_time = race(mine, theirs)
    oracle.require(oracle.agreement(mine.answer, theirs.answer) == 1, "pygame's answers differ")
    yield speedup(our_time, "pygame-ce get_at", their_time)


def holes() -> Iterator[Result]:
    mine, small = Digging(4096, 2048), Digging(410, 205)
    theirs = mine.rival()
    our_time, their_time, small_time = race(mine, theirs, small)
    mine.check(theirs)
    yield speedup(our_time, "pygame-ce erase, overlap", their_time, note="the peer's brush is drawn beforehand")
    stamping = Stamping(4096, 2048)
    stamping_time, their_time = race(stamping, theirs)
    stamping.check(theirs)
    yield speedup(
        stamping_time, "pygame-ce erase, overlap", their_time, part="with a mask for a brush, as the peer has"
    )
    yield growth(our_time, f"410{TIMES}205", small_time, UNCHANGED, part="against a tenth of the side")


def held_bits(pixels: np.ndarray, queried: bool) -> float:
    probe = Collider(Mask(art.disc(20)), (-60, 64.3), angle=20)

    def make() -> Mask:
        mask = Mask(pixels)
        if queried:
            Collider(mask, angle=1).distance(probe)
        return mask

    return 8 * max(memory.held_by(make, max(4, 2**25 // pixels.size)), make().nbytes) / pixels.size


def bits(width: int, height: int, noisy: bool) -> Iterator[Result]:
    pixels = art.noise(width, height) if noisy else art.solid(art.sprites(width)[0])
    for part, queried, limit in (("new", False, 2), ("after a distance", True, 3)):
        held = Remote("suites.masks:held_bits", pixels, queried).fetch()
        yield within(held, limit, lambda value: f"{number(value)} bits a pixel", part=part)


def cases() -> Cases:
    for side in (128, 1024):
        yield f"a mask from a {side}-px pygame Surface, ready to query", partial(from_surface, side)
    yield f"a radius-30 hole in 4096{TIMES}2048 terrain, then a query", holes
    yield "a hole the shape of a turned sprite", lambda: iter([release.versus(stamping_turned, at_least=2)])
    yield "`contains` of a point near the surface of terrain", points_on_ground
    yield "memory of a 128-px sprite", partial(bits, 128, 128, noisy=False)
    yield f"memory of 129{TIMES}129 noise", partial(bits, 129, 129, noisy=True)

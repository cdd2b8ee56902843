"""pygame-ce. Whatever can be worked out beforehand (surfaces, masks, offsets) is, unless the work is to redo it."""

import math
from functools import cache

import numpy as np
import pygame
import pygame.geometry
from pygame.mask import from_surface
from pygame.transform import rotate

from ..art import THRESHOLD
from ..duels import Duel
from ..timing import Timed


def surface(picture: np.ndarray) -> pygame.Surface:
    """The picture in the display's own format, as a game would hold it."""
    if not pygame.display.get_surface():
        pygame.display.set_mode((1, 1))
    return pygame.image.frombytes(picture.tobytes(), picture.shape[1::-1], "RGBA").convert_alpha()


def mask(picture: np.ndarray) -> pygame.Mask:
    return from_surface(surface(picture), THRESHOLD)


def pixels(source: pygame.Mask) -> np.ndarray:
    return pygame.surfarray.array_red(source.to_surface()).T > 0


def turning(pictures: list[np.ndarray], duels: list[Duel]) -> Timed:
    surfaces = [surface(picture) for picture in pictures]
    tests = [(surfaces[a], surfaces[b], -turn_a, -turn_b, x, y) for a, b, turn_a, turn_b, (x, y) in duels]

    def test_all() -> list:
        answers = []
        for a, b, turn_a, turn_b, x, y in tests:
            a, b = rotate(a, turn_a), rotate(b, turn_b)
            offset = round(x + (a.width - b.width) / 2), round(y + (a.height - b.height) / 2)
            answers.append(from_surface(a, THRESHOLD).overlap(from_surface(b, THRESHOLD), offset))
        return answers

    return Timed(test_all, len(tests))


def _turned_beforehand(pictures: list[np.ndarray], duels: list[Duel]) -> list[tuple]:
    @cache
    def turned(index: int, degrees: float) -> pygame.Mask:
        return from_surface(rotate(surface(pictures[index]), -degrees), THRESHOLD)

    tests = []
    for duel in duels:
        a, b = turned(duel.a, duel.angle_a), turned(duel.b, duel.angle_b)
        corner = duel.offset + np.subtract(a.get_size(), b.get_size()) / 2
        tests.append((a, b, tuple(map(round, corner.tolist()))))
    return tests


def overlap(pictures: list[np.ndarray], duels: list[Duel]) -> Timed:
    tests = _turned_beforehand(pictures, duels)
    return Timed(lambda: [a.overlap(b, offset) for a, b, offset in tests], len(tests))


def normals(pictures: list[np.ndarray], duels: list[Duel]) -> Timed:
    """A point, and the gradient of the overlap's area, which is the normal that pygame's manual suggests."""
    tests = _turned_beforehand(pictures, duels)

    def contact(a: pygame.Mask, b: pygame.Mask, x: int, y: int) -> tuple:
        area = a.overlap_area
        return (
            a.overlap(b, (x, y)),
            area(b, (x + 1, y)) - area(b, (x - 1, y)),
            area(b, (x, y + 1)) - area(b, (x, y - 1)),
        )

    return Timed(lambda: [contact(a, b, x, y) for a, b, (x, y) in tests], len(tests))


def stepping(pictures: list[np.ndarray], duels: list[Duel], deltas: list[tuple[float, float]]) -> Timed:
    """pygame has no sweep: move the first mask a pixel at a time until it overlaps."""
    tests = []
    for (a, b, (x, y)), (dx, dy) in zip(_turned_beforehand(pictures, duels), deltas, strict=True):
        steps = math.ceil(max(abs(dx), abs(dy)))
        tests.append(
            (a, b, [(round(x - dx * step / steps), round(y - dy * step / steps)) for step in range(steps + 1)])
        )

    def first_hit(a: pygame.Mask, b: pygame.Mask, offsets: list) -> tuple[int, int] | None:
        for offset in offsets:
            if a.overlap(b, offset):
                return offset
        return None

    return Timed(lambda: [first_hit(a, b, offsets) for a, b, offsets in tests], len(tests))


def circles(pairs: list) -> Timed:
    shapes = [[pygame.geometry.Circle(x, y, width / 2) for x, y, width, _, _ in pair] for pair in pairs]
    return Timed(lambda: [a.collidecircle(b) for a, b in shapes], len(shapes))


def masks_from(surfaces: list[pygame.Surface]) -> Timed:
    return Timed(lambda: [from_surface(image, THRESHOLD) for image in surfaces], len(surfaces))


class Digging(Timed):
    """Erase the brush about each centre in fresh ground, and test the probe there."""

    def __init__(
        self, ground: np.ndarray, brush: np.ndarray, probe: np.ndarray, centres: list[tuple[int, int]]
    ) -> None:
        super().__init__(self._dig, len(centres), self._restore)
        self.untouched, self.brush, self.probe = mask(ground), mask(brush), mask(probe)
        hole, reach = len(brush) // 2, len(probe) // 2
        self.corners = [((x - hole, y - hole), (x - reach, y - reach)) for x, y in centres]

    def _restore(self) -> None:
        self.ground = self.untouched.copy()

    def _dig(self) -> list:
        ground, brush, probe, answers = self.ground, self.brush, self.probe, []
        for hole, place in self.corners:
            ground.erase(brush, hole)
            answers.append(ground.overlap(probe, place))
        return answers

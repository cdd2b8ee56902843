"""Timed work on masks that uses only the interface of abut 0.1.0, so that the release can run it too.

Answers are plain values, which can come back from another process.
"""

import numpy as np

from abut import Circle, Collider, Mask, World

from . import art, ours
from .duels import Duel
from .queries import towards
from .timing import Timed

DIGS = 100
HEAP = 200
STEPS = 300
STEP = (2, 3)


def asking(query: str, pictures: list[np.ndarray], tests: list[Duel]) -> Timed:
    pairs = ours.duellists(pictures, tests)
    moves = [(*pair, towards(pair)) for pair in pairs]
    work = {
        "overlaps": lambda: [a.overlaps(b) for a, b in pairs],
        "contact": lambda: [a.contact(b).depth for a, b in pairs],
        "distance": lambda: [a.distance(b) for a, b in pairs],
        "sweep": lambda: [(hit := a.sweep(delta, b)) and hit.fraction for a, b, delta in moves],
    }
    return Timed(work[query], len(pairs))


def sliding(pictures: list[np.ndarray] | None) -> Timed:
    """Each sprite, or else a circle, is pressed down and along rolling ground. The answer is where each ends."""
    ground = Collider(Mask(art.hills(4096, 2048)), blocks=True)
    shapes = [Mask.from_image(picture) for picture in pictures] if pictures else [Circle(12)]
    movers = [Collider(shape, origin="center") for shape in shapes]
    world = World([ground, *movers])

    def drop() -> None:
        for mover in movers:
            mover.position = (300, 800)
            world.move(mover, (0, 400))

    def slide() -> list[tuple[float, float]]:
        for mover in movers:
            for _ in range(STEPS):
                world.move(mover, STEP)
        return [mover.position for mover in movers]

    return Timed(slide, STEPS * len(movers), drop)


def digging() -> Timed:
    """Each operation sweeps a circle down onto rolling ground, and digs a hole of radius 30 where it lands."""
    hills, places = Mask(art.hills(4096, 2048)), np.random.default_rng(6).uniform(100, 4000, DIGS).tolist()
    ground, ball = Collider(hills), Collider(Circle(12))
    spade = Collider(Circle(30))

    def fill() -> None:
        ground.shape = hills.copy()
        ball.distance(ground)

    def dig() -> list[float]:
        fractions = []
        for x in places:
            ball.position = (x, 900)
            hit = ball.sweep((0, 1000), ground)
            spade.position = hit.point
            ground.erase(spade)
            fractions.append(hit.fraction)
        return fractions

    return Timed(dig, DIGS, fill)


def heaped(pictures: list[np.ndarray], reach: float) -> Timed:
    """One frame of blocking sprites that start within `reach` of a point. Each answers `stuck` and `blocked`."""
    masks, random = [Mask.from_image(picture) for picture in pictures], np.random.default_rng(4)
    places, angles = random.uniform(-reach, reach, (HEAP, 2)).tolist(), random.uniform(0, 360, HEAP).tolist()
    movers = [
        Collider(masks[index % len(masks)], origin="center", angle=angle, blocks=True)
        for index, angle in enumerate(angles)
    ]
    world = World(movers)

    def spawn() -> None:
        for mover, place in zip(movers, places, strict=True):
            mover.position = place

    return Timed(lambda: [(world.move(mover, STEP).stuck, world.blocked(mover)) for mover in movers], prepare=spawn)

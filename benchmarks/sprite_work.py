"""Timed work on masks that the last release can run too.

Answers are plain values, which can come back from another process.
"""

import numpy as np

from abut import Box, Capsule, Circle, Collider, Mask, Polygon, World

from . import art, duels, ours
from .duels import Duel
from .queries import towards
from .timing import Timed

DIGS = 100
HEAP = 200
STEPS = 300
STEP = (2, 3)


def posed(name: str, overlapping: bool, count: int = 400) -> tuple[list[np.ndarray], list[Duel]]:
    """Of so many pairs of turned 128-px sprites, those that overlap, or else the others."""
    pictures = art.sprites(128, name)
    tests = duels.posed(len(pictures), 128 * duels.REACH, count)
    pairs = ours.duellists(pictures, tests)
    return pictures, [test for test, (a, b) in zip(tests, pairs, strict=True) if a.overlaps(b) == overlapping]


def shallow(name: str) -> tuple[list[np.ndarray], list[Duel]]:
    """Pairs that are swept together, and then pressed from 0.1 to 3 pixels into each other."""
    pictures, tests = posed(name, False, 1000)
    depths, pressed = np.random.default_rng(5).uniform(0.1, 3, len(tests)), []
    for test, (a, b), depth in zip(tests, ours.duellists(pictures, tests), depths, strict=True):
        if hit := a.sweep(towards((a, b)), b):
            a.position = np.multiply(test.offset, hit.fraction) - np.multiply(hit.normal, depth)
            pressed += [test._replace(offset=towards((a, b)))] * a.overlaps(b)
    return pictures, pressed


def turning(pictures: list[np.ndarray], tests: list[Duel]) -> Timed:
    """Both angles are assigned before each `overlaps`."""
    pairs = dict(zip((test.offset for test in tests), ours.duellists(pictures, tests), strict=True))
    turns = [(*pairs[test.offset], test.angle_a, test.angle_b) for test in tests]

    def test_all() -> list[bool]:
        answers = []
        for a, b, angle_a, angle_b in turns:
            a.angle = angle_a
            b.angle = angle_b
            answers.append(a.overlaps(b))
        return answers

    return Timed(test_all, len(tests))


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


def deep_in_noise() -> Timed:
    """The depths of a circle, a capsule, a box and a thin one, each in the middle of 1024-px noise."""
    ground = Collider(Mask(art.noise(1024, 1024)))
    shapes = Circle(12), Capsule((0, 0), (0, 14), 7), Box(20, 24), Box(1, 40)
    sunk = [Collider(shape, (500.3, 510.7), angle=20) for shape in shapes]
    return Timed(lambda: [collider.contact(ground).depth for collider in sunk], len(sunk))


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


def heaped(pictures: list[np.ndarray], reach: float, with_plain_shapes: bool) -> Timed:
    """One frame of blocking sprites that start within `reach` of a point. Each answers `stuck` and `blocked`."""
    masks, random = [Mask.from_image(picture) for picture in pictures], np.random.default_rng(4)
    if with_plain_shapes:
        ell = Polygon([(0, 0), (9, 0), (9, 15), (24, 15), (24, 24), (0, 24)])
        masks = [*masks[:8], Circle(12), Capsule((0, 0), (0, 14), 7), Box(20, 24), ell]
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

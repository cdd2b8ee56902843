"""The worst frame, and awkward askers.

The scene is that of the world benchmark. Each timed run is played three times from the start, and every frame or call
keeps its best time: the work is the same each time, so a slow call of abut's stays slow, and an interruption does not.
"""

import gc
import random
from collections.abc import Callable, Iterator
from functools import partial
from time import perf_counter

import numpy as np

from abut import Batch, Box, Capsule, Character, Circle, Collider, Mask, Polygon, World

from .. import oracle
from ..ours import Stage
from ..report import IN_STEP, Cases, Result, growth, seconds, within
from ..scene import crowd
from ..timing import Timed, race

COUNT = 100_000
TILE, TILES = 16, 200
CORNER = TILE * TILES


def best_of_three(play: Callable[[], list[float]]) -> np.ndarray:
    gc.disable()  # a full collection of 100,000 objects is the interpreter's pause, not abut's
    try:
        return np.min([play() for _ in range(3)], axis=0)
    finally:
        gc.enable()


def slow_frames() -> Iterator[Result]:
    def play() -> list[float]:
        stage = Stage(crowd(COUNT))
        stage.world.pairs()
        frames = stage.frames(1)
        times = [frames.run() for _ in range(200)]
        stage.check_frames(frames)
        return times

    times = best_of_three(play)
    yield growth(
        np.percentile(times, 99), "the median", np.median(times), 1.5, note=f"the worst: {seconds(max(times))}"
    )


def slow_calls() -> Iterator[Result]:
    """Enough calls for the store to grow and to be compacted, and for the trees to be rebuilt many times."""
    scene, chance = crowd(COUNT), np.random.default_rng(16)
    places = chance.integers(COUNT, size=COUNT * 13 // 10).tolist()
    positions = chance.uniform(0, scene.side, (len(places), 2)).tolist()

    def play() -> list[float]:
        stage, times = Stage(scene), []
        world = stage.world
        world.pairs()
        for place, position in zip(places, positions, strict=True):
            collider = stage.colliders[place]
            start = perf_counter()
            world.remove(collider)
            collider.position = position
            world.add(collider)
            found = world.colliding(collider)
            times.append(perf_counter() - start)
        oracle.require(found == [c for c in world if c is not collider and collider.intersects(c)], "a wrong answer")
        return times

    times = best_of_three(play)
    yield within(times.max(), 4e-3, note=f"the median: {seconds(np.median(times))}; the mean: {seconds(times.mean())}")


def clutter(chance: random.Random) -> Collider:
    width, height = chance.randint(4, 10), chance.randint(4, 10)
    peak = Polygon([(0, 0), (width, 0), (chance.randint(0, width), -height)])
    shape = chance.choice([Box(width, height), Circle(width / 2), Capsule((0, 0), (0, height / 2), width / 2), peak])
    place, angle = (chance.randint(-25, 25), chance.randint(-14, 3)), chance.choice([0, 0, chance.randint(0, 360)])
    return Collider(shape, place, angle=angle, blocks=True, layer=chance.choice([1, 1, 2]))


def slow_moves() -> Iterator[Result]:
    """Characters step over and shove a jumble of shapes, which wedge and jam in every way."""

    def play() -> list[float]:
        chance, times = random.Random(18), []
        while len(times) < 200_000:
            world = World([Collider(Box(400, 10), (-200, 0), blocks=True), *(clutter(chance) for _ in range(8))])
            body = clutter(chance)
            if world.blocked(body):
                continue
            character = Character(world, body, step_height=chance.choice([2, 4]), max_slope=chance.choice([30, 60]))
            for speed in chance.choices([-3, -1, 1, 3], k=5):
                for fall in chance.choices([3, 3, 1, -2], k=8):
                    start = perf_counter()
                    character.move((speed, fall), push=2)
                    times.append(perf_counter() - start)
            oracle.require(not world.blocked(body), "it ended in a blocker")
        return times

    times = best_of_three(play)
    yield within(times.max(), 4e-3, note=f"the median: {seconds(np.median(times))}")


def tiles_with_a_gap() -> World:
    """The tiles on the diagonal, and those beside them, are missing."""
    tile, cells = Box(TILE, TILE), np.indices((TILES, TILES)).reshape(2, -1).T
    return World(Collider(tile, cell * TILE, static=True) for cell in cells if abs(cell[0] - cell[1]) > 1)


CONVEX_ASKERS = {
    "a thin capsule": lambda: Collider(Capsule((0, 0), (CORNER, CORNER), 1)),
    "a thin turned box": lambda: Collider(Box(CORNER * 1.4, 2), angle=45),
}
ASKERS = CONVEX_ASKERS | {
    "a thin concave polygon": lambda: Collider(Polygon([(0, 0), (CORNER, CORNER), (900, 904), (0, 6)])),
    "a mask of a slanted line": lambda: Collider(Mask(np.eye(800, dtype=bool)), scale=4),
}


def thin_asker(name: str, limit: float | None) -> Iterator[Result]:
    world, asker = tiles_with_a_gap(), ASKERS[name]()
    mine, ray = Timed(lambda: world.colliding(asker)), Timed(lambda: world.raycast_all((0, 0), (CORNER, CORNER)))
    our_time, ray_time = race(mine, ray, rounds=5)
    oracle.require(mine.answer == list(filter(asker.intersects, world)), "brute force finds other tiles")
    yield growth(our_time, "`raycast_all`", ray_time, limit, part="`colliding`")
    world.add(asker)
    mine = Timed(world.pairs)
    our_time, ray_time = race(mine, ray, rounds=5)
    oracle.require([pair.a for pair in mine.answer] == world.colliding(asker), "the pairs are other tiles")
    yield growth(our_time, "`raycast_all`", ray_time, limit, part="`pairs`")


def heap() -> Iterator[Result]:
    """A pool of bullets that do not meet each other, with one enemy on them."""

    def pool(count: int) -> Timed:
        bullets = [Collider(Circle(3), layer=1, collides_with=2) for _ in range(count)]
        return Timed(World([*bullets, Collider(Circle(9), layer=2)]).pairs)

    large, usual = pool(50_000), pool(5000)
    large_time, usual_time = race(large, usual, rounds=5)
    oracle.require((len(large.answer), len(usual.answer)) == (50_000, 5000), "each bullet meets the enemy alone")
    yield growth(large_time, "5,000", usual_time, IN_STEP)


def burst(together: bool) -> Iterator[Result]:
    """Bullets that do not meet each other, fired from one spot."""

    def fired(count: int) -> Timed:
        world = World(Collider(Circle(3), layer=1, collides_with=2) for _ in range(count))
        batch, deltas = Batch(world), np.random.default_rng(17).uniform(-40, 40, (count, 2))
        world.add(Collider(Circle(9), (30, 0), layer=2))
        return Timed(lambda: world.sweep_many(batch, deltas, together=together))

    large, usual = fired(50_000), fired(5000)
    large_time, usual_time = race(large, usual, rounds=5)
    oracle.require(set(large.answer.ids.tolist()) == {-1, 50_000}, "the bullets hit the enemy or nothing")
    yield growth(large_time, "5,000", usual_time, IN_STEP)


def cases() -> Cases:
    yield "the 99th percentile frame of 100,000 movers", slow_frames
    yield "the slowest remove, add and query among 100,000", slow_calls
    yield "the slowest of 200,000 moves that step and push through clutter", slow_moves
    for name in ASKERS:
        limit = 2 if name in CONVEX_ASKERS else None
        yield f"{name} through a gap in 200 by 200 tiles", partial(thin_asker, name, limit)
    yield "`pairs` of 50,000 on one spot that do not meet each other", heap
    yield "`sweep_many` of 50,000 from one spot", partial(burst, False)
    yield "`sweep_many` of 50,000 from one spot, `together`", partial(burst, True)

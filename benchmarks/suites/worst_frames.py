"""The worst frame.

The scene is that of the world benchmark. Each timed run is played three times from the start, and every frame or call
keeps its best time: the work is the same each time, so a slow call of abut's stays slow, and an interruption does not.
"""

import gc
import random
from collections.abc import Callable, Iterator
from time import perf_counter

import numpy as np

from abut import Box, Capsule, Character, Circle, Collider, Polygon, World

from .. import oracle
from ..ours import Stage
from ..report import Cases, Result, growth, seconds, within
from ..scene import crowd

COUNT = 30_000


def best_of_three(play: Callable[[], list[float]]) -> np.ndarray:
    gc.disable()  # a full collection of so many objects is the interpreter's pause, not abut's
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
        while len(times) < 50_000:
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


def cases() -> Cases:
    yield "the 99th percentile frame of 30,000 movers", slow_frames
    yield "the slowest remove, add and query among 30,000", slow_calls
    yield "the slowest of 50,000 moves that step and push through clutter", slow_moves

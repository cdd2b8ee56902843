"""Rollback, copies and attachments.

The level has static tiles, 4096 x 2048 terrain and eight movers. In each frame the movers move and one crater is dug,
off the clock. A rollback is the `save` of that frame and the `restore` of the frame before, after which the checksum
must be the earlier one. The crowd is of circles that all move in every frame.
"""

import copy
import gc
import tracemalloc
from collections.abc import Iterator
from functools import partial

import numpy as np

from abut import Batch, Box, Circle, Collider, Mask, World

from .. import oracle, release
from ..report import IN_STEP, Cases, Result, growth, size, speedup, within
from ..timing import Timed, race

WIDTH, HEIGHT = 4096, 2048
RING = 120


class Level:
    def __init__(self, tiles: int) -> None:
        hills = HEIGHT / 4 + 90 * np.sin(np.arange(WIDTH) / 150)
        self.ground = Collider(Mask(np.arange(HEIGHT)[:, None] > hills), blocks=True, static=True)
        tile, self.movers = Box(16, 16), [Collider(Circle(6), (99 * index, 300)) for index in range(8)]
        walls = (Collider(tile, (16 * (index % 500), -16 * (index // 500)), static=True) for index in range(tiles))
        self.world = World([self.ground, *walls, *self.movers])
        self.frames = 0
        self.world.pairs()

    def play(self) -> None:
        self.frames += 1
        for mover in self.movers:
            mover.x += 1
        self.ground.erase(Collider(Circle(20), (self.frames * 37 % WIDTH, 700 + self.frames * 53 % 1300)))


class Crowd:
    def __init__(self, count: int) -> None:
        self.noise, shape = np.random.default_rng(1), Circle(4)
        self.positions = self.noise.uniform(0, 20 * count**0.5, (count, 2))
        self.world = World(Collider(shape, position) for position in self.positions.tolist())
        self.batch = Batch(self.world)
        self.world.pairs()

    def drift(self) -> None:
        self.positions = self.positions + self.noise.uniform(-1, 1, self.positions.shape)

    def play(self) -> None:
        self.drift()
        self.batch.place(self.positions)

    def collide(self) -> int:
        self.batch.place(self.positions)
        return len(self.world.pairs())


class Rollback(Timed):
    def __init__(self, scene: Level | Crowd) -> None:
        world, self.checksum, earlier = scene.world, scene.world.checksum(), scene.world.save()
        self.world = world

        def save_and_restore() -> None:
            world.save()
            world.restore(earlier)

        super().__init__(save_and_restore, prepare=scene.play)

    def check(self) -> None:
        oracle.require(self.world.copy().checksum() == self.checksum, "the world did not go back")


def level() -> Iterator[Result]:
    usual, large = Rollback(Level(2000)), Rollback(Level(200_000))
    usual_time, large_time, deep_time = race(usual, large, Timed(partial(copy.deepcopy, usual.world)), rounds=4)
    usual.check()
    large.check()
    yield speedup(usual_time, "`copy.deepcopy`", deep_time, 500, part="2,000 tiles")
    yield growth(large_time, "2,000 tiles", usual_time, 2, part="200,000 tiles")


def crowd() -> Iterator[Result]:
    for count in 10_000, 100_000:
        rollback, unsaved = Rollback(Crowd(count)), Crowd(count)
        our_time, frame_time = race(rollback, Timed(unsaved.collide, prepare=unsaved.drift), rounds=8)
        rollback.check()
        yield growth(our_time, "one `place` and `pairs`", frame_time, 1, part=f"{count:,}")


def checksums() -> Iterator[Result]:
    scenes = Level(2000), Level(20_000), Crowd(10_000)
    times = race(*(Timed(scene.world.checksum, prepare=scene.play) for scene in scenes), rounds=5)
    for scene in scenes:
        oracle.require(scene.world.checksum() == copy.copy(scene.world).checksum(), "a fresh checksum differs")
    yield within(times[0], 1e-4, part="2,000 tiles")
    yield growth(times[1], "2,000 tiles", times[0], 2, part="20,000 tiles")
    yield within(times[2], 1e-3, part="10,000 that all move")


def ring() -> Iterator[Result]:
    scene, states, held = Level(2000), [], []
    tracemalloc.start()
    for frame in range(10 * RING):
        scene.play()
        states = [*states[1 - RING :], scene.world.save()]
        if frame + 1 in (2 * RING, 10 * RING):
            gc.collect()
            held.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    terrain = WIDTH * HEIGHT / 8
    yield within(held[0], 4 * terrain, size, ("120 copies of the terrain", RING * terrain), part="after 240 frames")
    yield growth(held[1], "after 240 frames", held[0], 1.1, size, part="after 1,200")


def copying(count: int) -> Timed:
    """With the collector's first pass over the new colliders, which would otherwise fall outside the call."""
    world = Crowd(count).world

    def make_copy() -> int:
        twin = world.copy()
        gc.collect(0)
        return len(twin)

    return Timed(make_copy, prepare=gc.collect)


def assigning() -> Timed:
    """The commonest change, with the query that follows it."""
    world = Crowd(1000).world
    members = list(world)

    def assign() -> int:
        for member in members:
            member.angle = 5
        return len(world.pairs())

    return Timed(assign, len(members))


def copies() -> Iterator[Result]:
    for count in 10_000, 100_000:
        new, old = copying(count), release.released("suites.rollback:copying", count)
        new_time, old_time = race(new, old, rounds=4)
        oracle.require(new.answer == old.answer == count, "a copy lost colliders")
        yield speedup(new_time, release.NAME, old_time, 5, part=f"{count:,}")


def unused() -> Iterator[Result]:
    new, old = assigning(), release.released("suites.rollback:assigning")
    new_time, old_time = race(new, old)
    oracle.require(new.answer == old.answer, "the pairs differ")
    yield speedup(new_time, release.NAME, old_time, 0.95, note="no slower, give or take the clock's noise")


def following(count: int) -> Timed:
    parent = Collider(Box(1, 1))
    children = [Collider(parent.shape) for _ in range(count)]
    for index, child in enumerate(children):
        child.attach(parent, (index, 0))
    World(children)

    def turn() -> bool:
        parent.angle += 1
        return children[-1].position == parent.to_world((count - 1, 0))

    return Timed(turn)


def families() -> Iterator[Result]:
    usual, large = following(100), following(1000)
    usual_time, large_time = race(usual, large, rounds=5)
    oracle.require(usual.answer and large.answer, "a child did not follow")
    yield growth(large_time, "100 children", usual_time, IN_STEP)


def cases() -> Cases:
    yield "`save` and `restore` in a level", level
    yield "`save` and `restore` of a crowd that all moves", crowd
    yield "`checksum` after a frame", checksums
    yield "a ring of 120 states", ring
    yield "`World.copy`", copies
    yield "assigning an angle, then `pairs`, with no saves or attachments", unused
    yield "turning a parent of 1,000 children", families

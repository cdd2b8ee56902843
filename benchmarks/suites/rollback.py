"""Rollback and copies.

The level has static tiles, 4096 x 2048 terrain and eight movers. In each frame the movers move and one crater is dug,
off the clock. A rollback is the `save` of that frame and the `restore` of the frame before, after which the checksum
must be the earlier one. The crowd is of circles that all move in every frame. No peer has rollback, so its cost is set
against that of a frame: the moves, the dig and `pairs`.
"""

import copy
import gc
import pickle
import tracemalloc
from collections.abc import Iterator

import numpy as np

from abut import Batch, Box, Circle, Collider, Mask, World

from .. import oracle, release
from ..report import Cases, Result, growth, size, within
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
        self.frames, self.untouched = 0, self.ground.shape.copy()
        self.world.pairs()

    def play(self) -> None:
        self.frames += 1
        for mover in self.movers:
            mover.x += 1
        self.ground.erase(Collider(Circle(20), (self.frames * 37 % WIDTH, 700 + self.frames * 53 % 1300)))

    def refill(self) -> None:
        self.ground.shape = self.untouched.copy()

    def hundred_frames(self) -> None:
        for _ in range(100):
            self.play()
            self.world.pairs()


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
    usual, large, unsaved = Rollback(Level(2000)), Rollback(Level(50_000)), Level(2000)
    usual_time, large_time, frame_time = race(
        usual, large, Timed(unsaved.hundred_frames, 100, unsaved.refill), rounds=4
    )
    usual.check()
    large.check()
    yield growth(usual_time, "one frame", frame_time, 1, part="2,000 tiles")
    yield growth(large_time, "2,000 tiles", usual_time, 2, part="50,000 tiles")


def crowd() -> Iterator[Result]:
    rollback, unsaved = Rollback(Crowd(10_000)), Crowd(10_000)
    our_time, frame_time = race(rollback, Timed(unsaved.collide, prepare=unsaved.drift))
    rollback.check()
    yield growth(our_time, "one `place` and `pairs`", frame_time, None)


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


def pickling(count: int) -> Timed:
    world = Crowd(count).world
    return Timed(lambda: [tuple(member.position) for member in list(pickle.loads(pickle.dumps(world)))[::1000]])


def pickles() -> Iterator[Result]:
    yield release.versus(pickling, 20_000, at_least=4, rounds=3)


def cases() -> Cases:
    yield "`save` and `restore` in a level", level
    yield "`save` and `restore` of 10,000 that all move", crowd
    yield "`checksum` after a frame", checksums
    yield "a ring of 120 states", ring
    yield "pickling and unpickling a world of 20,000", pickles

"""A crowd that chases one point among walls.

A frame steers every enemy with NumPy, and then calls `move_many` and `separate`. The frames timed come after the crowd
has gathered and is pressed together, which is its dearest state. pymunk's dynamic circles are steered the same way,
with the same four iterations, in a process of their own and with the hash cells that suit them best. The overlap is the
mean depth of the 16-pixel circles that overlap at the end, and no enemy may be inside a wall. The sprites are Kenney's
creatures at 24 pixels.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np

from abut import Batch, Box, Circle, Collider, Mask, World

from .. import art, oracle
from ..chase import RADIUS, Chase, Settled, chase, overlaps, played
from ..process import peer
from ..report import IN_STEP, Cases, Result, growth, seconds, speedup, within
from ..timing import Timed, race

ITERATIONS = 4
SPRITE_SIDE = 24


class Chasers:
    def __init__(self, scene: Chase, shapes: list, threads: int = 1) -> None:
        walls = [Collider(Box(width, height), (x, y), blocks=True, static=True) for x, y, width, height in scene.walls]
        enemies = [Collider(shapes[row % len(shapes)], at, origin="center") for row, at in enumerate(scene.starts)]
        self.scene, self.world, self.batch = scene, World(walls + enemies, threads=threads), Batch(enemies)
        self.enemies, self.positions = enemies, self.batch.positions

    def frame(self) -> None:
        self.world.move_many(self.batch, self.scene.steps(self.batch.positions()))
        self.world.separate(self.batch, iterations=ITERATIONS)

    def check(self) -> None:
        oracle.require(not any(map(self.world.blocked, self.enemies)), "an enemy is inside a wall")


def described(positions: np.ndarray) -> str:
    depths = overlaps(positions)
    return f"{depths.mean():.2f} px in {len(depths):,} pairs"


def circles() -> Iterator[Result]:
    scene = chase(2000)
    ours, theirs = Chasers(scene, [Circle(RADIUS)]), peer("peers.pymunk_chase:tuned", scene, ITERATIONS)
    our_time, their_time = race(Settled(ours), theirs, rounds=8)
    ours.check()
    their_positions = theirs.positions
    oracle.require(len(their_positions) == len(scene.starts), "pymunk moved another crowd")
    note = f"mean overlap: abut {described(ours.positions())}, pymunk {described(their_positions)}"
    yield speedup(our_time, "pymunk 7", their_time, 2, note=note)
    yield within(np.percentile(played(ours, 200), 99), 1 / 60, part="99th percentile frame")


def ten_times_the_circles() -> Iterator[Result]:
    large, usual = (Chasers(chase(count), [Circle(RADIUS)]) for count in (20_000, 2000))
    large_time, usual_time = race(Settled(large, 100), Settled(usual, 100), rounds=3)
    large.check()
    yield growth(large_time, "2,000", usual_time, IN_STEP, note="after 100 frames")


def sprites() -> Iterator[Result]:
    masks = [Mask(art.solid(picture)) for picture in art.sprites(SPRITE_SIDE)]
    alone, shared = (Chasers(chase(2000, SPRITE_SIDE / 2.4), masks, threads) for threads in (1, 2))
    alone_time, shared_time = race(Settled(alone, 300), Settled(shared, 300), rounds=3)
    alone.check()
    depths = alone.world.pairs(contacts=True).depths
    note = f"mean overlap {depths[depths > 0].mean():.2f} px in {np.count_nonzero(depths):,} pairs"
    yield within(alone_time, 1 / 60, note=f"{note}; {seconds(shared_time)} on two threads")


def clearance() -> Iterator[Result]:
    world, probe = Chasers(chase(2000), [Circle(RADIUS)]).world, Collider(Circle(RADIUS))

    def lattice(side: int) -> np.ndarray:
        return np.mgrid[:side, :side].reshape(2, -1).T * (1400 / side) - 700

    places, listed = lattice(100), lattice(100).tolist()

    def one_by_one() -> list[bool]:
        return [world.blocked(probe) for probe.position in listed]

    ours, loop = Timed(partial(world.blocked_many, probe, places)), Timed(one_by_one)
    large = Timed(partial(world.blocked_many, probe, lattice(316)))
    our_time, loop_time, large_time = race(ours, loop, large, rounds=5)
    oracle.require(ours.answer.tolist() == loop.answer, "the flags are not those of `blocked`")
    yield speedup(our_time, "the loop of `blocked`", loop_time)
    yield growth(large_time, "10,000", our_time, IN_STEP, part="100,000")


def cases() -> Cases:
    yield "a frame of 2,000 circles", circles
    yield "a frame of 20,000 circles", ten_times_the_circles
    yield "a frame of 2,000 sprites", sprites
    yield "`blocked_many` at 10,000 positions", clearance

"""A crowd that chases one point among walls.

A frame steers every enemy with NumPy, and then calls `move_many` and `separate`. The frames timed come after the crowd
has gathered and is pressed together, which is its dearest state. pymunk's dynamic circles are steered the same way,
with the same four iterations, in a process of their own and with the hash cells that suit them best. The overlap is the
mean depth of the 16-pixel circles that overlap at the end, and no enemy may be inside a wall.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np

from abut import Batch, Box, Circle, Collider, World

from .. import oracle
from ..chase import RADIUS, Chase, Settled, chase, overlaps, played
from ..process import peer
from ..report import IN_STEP, Cases, Result, growth, speedup, within
from ..timing import Timed, race

ITERATIONS = 4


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
    our_time, their_time = race(Settled(ours), theirs, rounds=5)
    ours.check()
    their_positions = theirs.positions
    oracle.require(len(their_positions) == len(scene.starts), "pymunk moved another crowd")
    note = f"mean overlap: abut {described(ours.positions())}, pymunk {described(their_positions)}"
    yield speedup(our_time, "pymunk 7", their_time, 2, note=note)
    yield within(np.percentile(played(ours, 200), 99), 1 / 60, part="99th percentile frame")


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
    yield "`blocked_many` at 10,000 positions", clearance

"""Bullets.

Round bullets of radius 3 each go 20 to 60 units among round enemies and turned walls, with two such targets for each
five bullets and 4,000 square units for each target. The bullets are in the world too, and do not hit each other unless
they are swept together. pymunk uses whichever index is faster. Bunched bullets are fired from one spot, at a few ships.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np

from abut import ALL_LAYERS, Batch, Circle, Collider, World

from .. import oracle, release
from ..ours import Stage
from ..process import peer
from ..report import Cases, Result, growth, speedup
from ..timing import Timed, race
from ..volley import BULLET, RADIUS, TARGET, Volley, volley


class Range:
    """A volley as a world."""

    def __init__(self, scene: Volley, threads: int = 1) -> None:
        stage, shape = Stage(scene.targets, threads=threads), Circle(RADIUS)
        for target in stage.colliders:
            target.layer = TARGET
        self.bullets = [Collider(shape, start, layer=BULLET, collides_with=TARGET) for start in scene.starts.tolist()]
        self.world, self.batch, self.deltas = stage.world, Batch(self.bullets), scene.deltas
        self.world.add(*self.bullets)

    def at_once(self, **options: object) -> Timed:
        return Timed(lambda: self.world.sweep_many(self.batch, self.deltas, **options))


def among_targets() -> Iterator[Result]:
    scene = volley(5000)
    mine, pymunk = Range(scene).at_once(), peer("peers.pymunk_side:Bullets", scene)
    our_time, pymunk_time = race(mine, pymunk)
    same = np.isclose(mine.answer.fractions, pymunk.fractions).mean()
    oracle.require(same > 0.8, f"pymunk agrees on only {same:.0%}")
    note = f"{np.mean(mine.answer.ids >= 0):.0%} hit; the peer agrees on {same:.0%}"
    yield speedup(our_time, f"pymunk 7 thick segment_query_first, {pymunk.index}", pymunk_time, note=note)


def ten_times(**options: object) -> Iterator[Result]:
    large, usual = (Range(volley(count)).at_once(**options) for count in (50_000, 5000))
    large_time, usual_time = race(large, usual, rounds=5)
    shares = [np.mean(side.answer.ids >= 0) for side in (large, usual)]
    oracle.require(abs(shares[0] - shares[1]) < 0.05, f"the shares that hit are {shares}")
    yield growth(large_time, "5,000", usual_time, 13)


def bunched(together: bool, ships_in_batch: int) -> Timed:
    """2,000 bullets, and five ships round them."""
    bullets = [Collider(Circle(RADIUS), layer=BULLET, collides_with=TARGET) for _ in range(2000)]
    places = [(45 * np.cos(turn), 45 * np.sin(turn)) for turn in range(5)]
    ships = [Collider(Circle(9), place, layer=TARGET, collides_with=BULLET) for place in places]
    world, batch = World(bullets + ships), Batch(bullets + ships[:ships_in_batch])
    deltas = np.random.default_rng(17).uniform(-40, 40, (len(batch), 2))
    deltas[len(bullets) :] /= 10
    return Timed(lambda: world.sweep_many(batch, deltas, together=together).fractions)


def bunches() -> Iterator[Result]:
    for part, together in ("", False), ("`together`", True):
        yield release.versus(bunched, together, 3, at_least=20, rounds=3, part=part)


def threads(count: int) -> Iterator[Result]:
    two, one = (Range(volley(count), threads).at_once() for threads in (2, 1))
    two_time, one_time = race(two, one)
    oracle.require(two.answer == one.answer, "one thread's hits differ")
    yield speedup(two_time, "abut, one thread", one_time, 1.5)


def cases() -> Cases:
    yield "`sweep_many` of 5,000 among 2,000 targets", among_targets
    yield "`sweep_many` of 5,000 on two threads", partial(threads, 5000)
    yield "`sweep_many` of 50,000 among 20,000", ten_times
    yield "`sweep_many` of 50,000 among 20,000, `together`", partial(ten_times, layers=ALL_LAYERS, together=True)
    yield "`sweep_many` of 2,000 bunched bullets and three of their targets", bunches

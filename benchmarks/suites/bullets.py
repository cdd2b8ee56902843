"""Bullets.

Round bullets of radius 3 each go 20 to 60 units among round enemies and turned walls, with two such targets for each
five bullets and 4,000 square units for each target. The bullets are in the world too, and do not hit each other unless
they are swept together. The loop of `sweep` runs under the 0.1.0 release, and pymunk in whichever index is faster.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np

from abut import ALL_LAYERS, Batch, Circle, Collider

from .. import oracle, release
from ..ours import Stage
from ..process import peer
from ..report import IN_STEP, Cases, Result, growth, speedup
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


class OneByOne(Timed):
    def __init__(self, scene: Volley) -> None:
        fired = Range(scene)
        shots, sweep = list(zip(fired.bullets, map(tuple, scene.deltas.tolist()), strict=True)), fired.world.sweep
        super().__init__(lambda: [sweep(bullet, delta) for bullet, delta in shots])

    def hits(self) -> np.ndarray:
        return np.array(
            [
                (hit.fraction, hit.collider.id, *hit.point, *hit.normal) if hit else (1, -1, 0, 0, 0, 0)
                for hit in self.answer
            ]
        )


def among_targets() -> Iterator[Result]:
    scene = volley(5000)
    mine, loop = Range(scene).at_once(), release.released("suites.bullets:OneByOne", scene)
    pymunk = peer("peers.pymunk_side:Bullets", scene)
    our_time, loop_time, pymunk_time = race(mine, loop, pymunk)
    hits = mine.answer
    found = np.column_stack([hits.fractions, hits.ids, hits.points, hits.normals])
    oracle.require(np.allclose(found, loop.hits, rtol=0, atol=1e-7), "the release finds other hits")
    note = f"{np.mean(hits.ids >= 0):.0%} hit"
    yield speedup(our_time, f"{release.NAME}, a loop of `sweep`", loop_time, 3, note=note)
    note = f"the peer agrees on {np.isclose(hits.fractions, pymunk.fractions).mean():.0%}"
    yield speedup(our_time, f"pymunk 7 thick segment_query_first, {pymunk.index}", pymunk_time, note=note)


def ten_times(**options: object) -> Iterator[Result]:
    large, usual = (Range(volley(count)).at_once(**options) for count in (50_000, 5000))
    large_time, usual_time = race(large, usual, rounds=5)
    yield growth(large_time, "5,000", usual_time, IN_STEP)


def together(speed: float) -> Iterator[Result]:
    fired = Range(volley(5000, speed))
    mine, apart = fired.at_once(layers=ALL_LAYERS, together=True), fired.at_once(layers=ALL_LAYERS)
    our_time, apart_time = race(mine, apart, rounds=5)
    rows, fractions = fired.batch.rows(mine.answer.ids), mine.answer.fractions[:, None]
    met = np.flatnonzero((rows >= 0) & (fractions[:, 0] > 0))
    starts = fired.batch.positions()
    offsets = starts[met] - starts[rows[met]] + (fired.deltas[met] - fired.deltas[rows[met]]) * fractions[met]
    oracle.require(len(met) and np.allclose(np.hypot(*offsets.T), 2 * RADIUS), "bullets that met are not touching")
    yield growth(our_time, "each among the others at rest", apart_time, None, note=f"{len(met):,} meet a bullet")


def threads(count: int) -> Iterator[Result]:
    two, one = (Range(volley(count), threads).at_once() for threads in (2, 1))
    two_time, one_time = race(two, one)
    oracle.require(two.answer == one.answer, "one thread's hits differ")
    yield speedup(two_time, "abut, one thread", one_time, 1.5)


def rows() -> Iterator[Result]:
    fired = Range(volley(5000))
    ids = np.random.default_rng(15).integers(-1, len(fired.world), (3500, 2))
    row_of = {bullet.id: row for row, bullet in enumerate(fired.bullets)}
    mine, loop = (
        Timed(lambda: fired.batch.rows(ids)),
        Timed(lambda: [row_of.get(id, -1) for id in ids.ravel().tolist()]),
    )
    our_time, loop_time = race(mine, loop, rounds=5)
    oracle.require(mine.answer.ravel().tolist() == loop.answer, "the dict gives other rows")
    yield speedup(our_time, "a dict made beforehand", loop_time)


def cases() -> Cases:
    yield "`sweep_many` of 5,000 among 2,000 targets", among_targets
    yield "`sweep_many` of 50,000 among 20,000", ten_times
    yield "5,000 `together`", partial(together, 40)
    yield "5,000 `together`, ten times as fast", partial(together, 400)
    yield "50,000 `together`", partial(ten_times, layers=ALL_LAYERS, together=True)
    for count in (5000, 50_000):
        yield f"`sweep_many` of {count:,} on two threads", partial(threads, count)
    yield "`rows` of 7,000 ids in a batch of 5,000", rows

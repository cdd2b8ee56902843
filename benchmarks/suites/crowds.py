"""Ten times the world.

The scene of the world benchmark at each power of ten, raced against a tenth of itself; and at 10,000 colliders with
a tenth of the room, which makes ten times the pairs. Ten times the job may cost 15 times as much. Building is making
the shapes, colliders, world and batch, and the first frame. Memory is the growth of a fresh process that holds all of
those after five frames, with a shape of its own for every collider. shapely checks the pairs among 5,000 neighbours.
"""

from collections.abc import Iterator
from functools import cache, partial

from .. import memory, oracle
from ..ours import Stage
from ..process import Remote, peer
from ..report import IN_STEP, Cases, Result, growth, size, within
from ..scene import AREA, Frames, Scene, crowd
from ..timing import Timed, race


def held(count: int, area: float, events: bool) -> float:
    scene = crowd(count, area)

    def played() -> Stage:
        stage = Stage(scene)
        for frame in range(5):
            stage.frame(*scene.poses(frame))
            if events:
                stage.world.events()
        return stage

    return memory.held_by(played, max(1, 30_000 // count))


@cache
def footprint(count: int, area: float = AREA, events: bool = False) -> float:
    return Remote("suites.crowds:held", count, area, events).fetch()


def building(scene: Scene) -> Timed:
    def build() -> Stage:
        stage = Stage(scene)
        stage.world.pairs()
        return stage

    return Timed(build)


def colliders(count: int) -> Iterator[Result]:
    base, rounds = f"{count // 10:,}", 3 if count < 1_000_000 else 2
    large, usual = building(crowd(count)), building(crowd(count // 10))
    large_time, usual_time = race(large, usual, rounds=rounds)
    yield growth(large_time, base, usual_time, IN_STEP, part="building")
    frames = 20 if count < 1_000_000 else 10
    mine = large.answer.frames(frames)
    large_time, usual_time = race(mine, usual.answer.frames(frames), rounds=rounds + 1)
    large.answer.check_frames(mine)
    yield growth(large_time, base, usual_time, IN_STEP, part="frame")
    yield growth(footprint(count), base, footprint(count // 10), IN_STEP, size, part="memory")


def bytes_each() -> Iterator[Result]:
    theirs = peer("peers.pymunk_side:crowd_bytes", crowd(20_000)).fetch() / 20_000
    note = "its own shape included; the peer is measured at 20,000"
    yield within(footprint(100_000) / 100_000, 600, size, ("pymunk 7", theirs), note=note)


def _with_events(stage: Stage) -> Frames:
    def step(*poses: object) -> list:
        stage.batch.place(*poses)
        return stage.world.events()

    stage.world.events()
    return stage.frames(20, step)


def pairs() -> Iterator[Result]:
    dense, usual = Stage(crowd(10_000, AREA / 10)), Stage(crowd(10_000))
    sides = [_with_events(dense), _with_events(usual)]
    dense_time, usual_time = race(*sides, rounds=3)
    changed = {(event.a.id, event.b.id) for event in sides[0].answer if event.began or event.ended}
    before, after = (oracle.as_set(dense.frame(*dense.scene.poses(sides[0].frame - back))) for back in (1, 0))
    oracle.require(changed == before ^ after, "the events are not the change in the pairs")
    note = f"{len(sides[0].answer):,} events against {len(sides[1].answer):,}"
    yield growth(dense_time, "usual room", usual_time, IN_STEP, part="`place` and `events`", note=note)

    mine, plain = dense.frames(20), usual.frames(20)
    dense_time, usual_time = race(mine, plain, rounds=3)
    dense.check_frames(mine)
    note = f"{len(mine.answer):,} pairs against {len(plain.answer):,}"
    yield growth(dense_time, "usual room", usual_time, IN_STEP, part="frame", note=note)
    dense_bytes, usual_bytes = (footprint(10_000, area, events=True) for area in (AREA / 10, AREA))
    yield growth(dense_bytes, "usual room", usual_bytes, IN_STEP, size, part="memory")


def cases() -> Cases:
    for count in (10_000, 100_000, 1_000_000):
        yield f"{count:,} colliders", partial(colliders, count)
    yield "bytes a collider, at 100,000", bytes_each
    yield "ten times the pairs", pairs

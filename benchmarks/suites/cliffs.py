"""Scenes that break other broad phases.

Each is a change to the scene of the world benchmark, at 20,000 colliders, and races that scene unchanged. Both ways
of playing are timed: whole frames, and single moves that alternate with single queries. A pass is the mean of
consecutive frames, and shapely checks the last. Three times the usual cost is taken to be a cliff. The hour is played
in full, in a fresh process, with colliders leaving and coming back elsewhere all along.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from .. import memory, oracle, release
from ..ours import Stage, single_moves, whole_frames
from ..process import Remote
from ..report import Cases, Result, growth, size, speedup, within
from ..scene import Frames, Scene, crowd
from ..timing import race

COUNT = 20_000
CLIFF = 3
MINUTE = 3600  # frames


def mixed_sizes() -> Scene:
    """A fifth are specks and some are large; three giant circles reach a little way into the square."""
    scene, random = crowd(COUNT), np.random.default_rng(10)
    scene.sizes[-COUNT // 5 :] = random.uniform(1, 4, (COUNT // 5, 2))
    scene.sizes[100:200] = random.uniform(50, 150, (100, 2))
    scene.sizes[200] = 1000
    scene.shifts = np.zeros((COUNT, 2))
    for index, diameter in ((0, 1e4), (2, 1e5), (4, 1e6)):
        scene.sizes[index], scene.starts[index], scene.velocities[index] = diameter, (0, scene.side / 4), (0, 1)
        scene.shifts[index] = 50 - diameter / 2, 0
    return scene


def outliers() -> Scene:
    scene = crowd(COUNT)
    scene.shifts = np.zeros((COUNT, 2))
    scene.shifts[:10] = np.random.default_rng(11).uniform(-9e7, 9e7, (10, 2))
    return scene


def teleports(period: int, count: int = COUNT) -> Scene:
    return replace(crowd(count), leap_period=period)


def level(tiles_across: int) -> Scene:
    """100 movers over the first 32 by 32 tiles of a solid field of flush, static ones."""
    scene = replace(crowd(100 + tiles_across**2), movers=100)
    scene.starts[:100] *= 512 / scene.side
    cells = (np.indices((tiles_across, tiles_across)).reshape(2, -1).T + 0.5) * 16
    scene.shifts = np.concatenate([np.zeros((100, 2)), cells])
    scene.side, scene.round[100:], scene.sizes[100:] = 496, False, 16
    for motion in (scene.starts, scene.velocities, scene.angles, scene.spins):
        motion[100:] = 0
    return scene


def compare(hard: Callable[[], Scene], usual: Callable[[], Scene], base: str, limit: float | None) -> Iterator[Result]:
    stages = Stage(hard()), Stage(usual())
    mine, plain = (stage.frames(50) for stage in stages)
    hard_time, usual_time = race(mine, plain, rounds=3)
    stages[0].check_frames(mine)
    note = f"{len(mine.answer):,} pairs against {len(plain.answer):,}"
    yield growth(hard_time, base, usual_time, limit, part="frame", note=note)

    singles = [stage.one_by_one(3) for stage in stages]
    singles[0].frame, singles[1].frame = mine.frame, plain.frame
    hard_time, usual_time = race(*singles, rounds=3)
    stages[0].check_one_by_one(singles[0])
    movers = stages[0].scene.movers
    yield growth(hard_time / movers, base, usual_time / movers, limit, part="one move and query")


def churning(stage: Stage, length: int) -> Frames:
    """Frames in which each collider that leaps leaves the world first, and is added again where it lands."""
    period = stage.scene.leap_period

    def step(centres: np.ndarray, angles: np.ndarray) -> np.ndarray:
        leaping = stage.colliders[-frames.frame % period :: period]
        stage.world.remove(*leaping)
        stage.batch.place(centres, angles)
        stage.world.add(*leaping)
        return stage.world.pairs().ids

    frames = stage.frames(length, step)
    return frames


def churn(period: int, limit: float | None) -> Iterator[Result]:
    stage = Stage(teleports(period))
    mine = churning(stage, 50)
    hard_time, usual_time = race(mine, Stage(crowd(COUNT)).frames(50), rounds=3)
    stage.check_frames(mine)
    yield growth(hard_time, "unchanged", usual_time, limit, part="frame", note="removing and adding are on the clock")


def play_an_hour() -> tuple[float, float, int]:
    """A frame's time in a world an hour old and in a new one, and the bytes gained after the first minute."""
    stage = Stage(teleports(500, count=500))
    old = churning(stage, 100)
    old.play(MINUTE)
    before = memory.resident()
    old.play(59 * MINUTE)
    grown = memory.resident() - before
    old_time, new_time = race(old, churning(Stage(stage.scene), 100))
    stage.check_frames(old)
    return old_time, new_time, grown


def long_play() -> Iterator[Result]:
    old_time, new_time, grown = Remote("suites.cliffs:play_an_hour").fetch()
    yield growth(old_time, "a new world", new_time, 1.2, part="frame", note="216,000 frames, each replacing a collider")
    yield within(max(grown, 0), 59 * MINUTE, size, part="memory gained", note="the limit is a byte a frame")


def beside_the_release(make_scene: Callable[[], Scene]) -> Iterator[Result]:
    scene = make_scene()
    for part, side, length in (("frame", whole_frames, 50), ("moved and asked one by one", single_moves, 3)):
        mine, old = side(scene, length), release.released(f"ours:{side.__name__}", scene, length)
        our_time, old_time = race(mine, old, rounds=3)
        if side is whole_frames:
            oracle.check_pairs(scene, mine.frame, mine.answer)
        yield speedup(our_time, release.NAME, old_time, 0.9, part=part)


def cases() -> Cases:
    against_usual = partial(compare, usual=partial(crowd, COUNT), base="unchanged")
    yield "sizes from 1 to 1,000,000", partial(against_usual, mixed_sizes, limit=CLIFF)
    yield "ten outliers, up to 90,000,000 away", partial(against_usual, outliers, limit=CLIFF)
    yield "1% teleport each frame", partial(against_usual, partial(teleports, 100), limit=CLIFF)
    yield "all teleport each frame", partial(against_usual, partial(teleports, 1), limit=None)
    yield "1% removed and added each frame", partial(churn, 100, CLIFF)
    yield "10% removed and added each frame", partial(churn, 10, None)
    yield (
        "100 movers on 102,400 static tiles",
        partial(compare, partial(level, 320), partial(level, 32), "1,024 tiles", CLIFF),
    )
    scenes = {"unchanged": partial(crowd, COUNT), "sizes": mixed_sizes, "1% teleport": partial(teleports, 100)}
    for name, make_scene in (scenes | {"all teleport": partial(teleports, 1), "tiles": partial(level, 100)}).items():
        yield f"beside the release: {name}", partial(beside_the_release, make_scene)
    yield "an hour of play with 500 movers", long_play

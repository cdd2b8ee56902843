"""Scenes that break other broad phases, and awkward askers.

The first rows change the scene of the world benchmark, at 20,000 colliders, and race that scene unchanged. A pass is
the mean of consecutive frames, and shapely checks the last. Three times the usual cost is taken to be a cliff.

A thin asker lies along a gap in a field of tiles, and touches a few. Distant noise is on the same mask as the ground
that is asked about, 1,700 pixels away, and must change no answer.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from abut import Box, Character, Circle, Collider, Mask, Polygon, World

from .. import art, oracle, release
from ..ours import Stage
from ..report import IN_STEP, Cases, Result, growth
from ..scene import Frames, Scene, crowd
from ..timing import Timed, race

COUNT = 20_000
CLIFF = 3
TILE, TILES = 16, 200
CORNER = TILE * TILES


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
    mine, plain = (stage.frames(20) for stage in stages)
    hard_time, usual_time = race(mine, plain, rounds=3)
    stages[0].check_frames(mine)
    note = f"{len(mine.answer):,} pairs against {len(plain.answer):,}"
    yield growth(hard_time, base, usual_time, limit, note=note)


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
    mine = churning(stage, 20)
    hard_time, usual_time = race(mine, Stage(crowd(COUNT)).frames(20), rounds=3)
    stage.check_frames(mine)
    yield growth(hard_time, "unchanged", usual_time, limit, note="removing and adding are on the clock")


def heap() -> Iterator[Result]:
    """A pool of bullets that do not meet each other, with one enemy on them."""

    def pool(count: int) -> Timed:
        bullets = [Collider(Circle(3), layer=1, collides_with=2) for _ in range(count)]
        return Timed(World([*bullets, Collider(Circle(9), layer=2)]).pairs)

    large, usual = pool(50_000), pool(5000)
    large_time, usual_time = race(large, usual, rounds=5)
    oracle.require((len(large.answer), len(usual.answer)) == (50_000, 5000), "each bullet meets the enemy alone")
    yield growth(large_time, "5,000", usual_time, IN_STEP)


def thin_asker(name: str) -> Collider:
    if name == "a thin concave polygon":
        return Collider(Polygon([(0, 0), (CORNER, CORNER), (900, 904), (0, 6)]))
    if name == "a mask of a slanted line":
        return Collider(Mask(np.eye(800, dtype=bool)), scale=4)
    return Collider(Mask(art.disc(400, hole=399)), scale=4)


def among_tiles(name: str, call: str) -> Timed:
    """The tiles within a tile of the asker are missing, but for a few."""
    asker, tile, cells = thin_asker(name), Box(TILE, TILE), np.indices((TILES, TILES)).reshape(2, -1).T
    world = World(Collider(tile, corner, static=True) for corner in (cells * TILE).tolist())
    if name == "a mask of a ring":
        in_gap = abs(np.hypot(*(cells.T + 0.5 - TILES / 2)) - TILES / 2) < 1.5
    else:
        in_gap = abs(cells[:, 0] - cells[:, 1]) <= 1
    world.remove(world[id] for place, id in enumerate(np.flatnonzero(in_gap).tolist()) if place % 200)
    world.add(asker)
    if call == "`pairs`":
        return Timed(lambda: world.pairs().ids[:, 0])
    return Timed(lambda: [met.id for met in world.colliding(asker)])


def thin(name: str) -> Iterator[Result]:
    for call in "`colliding`", "`pairs`":
        yield release.versus(among_tiles, name, call, at_least=8, rounds=3, part=call)


def on_ground(noisy: bool) -> dict[str, Timed]:
    solid = np.arange(1024)[:, None] >= np.where(np.arange(2048) < 100, 100, 96)
    if noisy:
        solid[40:160, 1800:1920] = art.noise(120, 120)
    ground, body = Collider(Mask(solid), blocks=True), Collider(Circle(6), (80, 94))
    character = Character(World([ground, body]), body, step_height=2)
    character.move((20, 0.5))
    sprite = Mask.from_image(art.sprites(32)[0])
    sunk, above = (Collider(sprite, (95, y), origin="center", angle=20) for y in (88, 60))
    calls = {
        "`Character.move`": lambda: character.move((1, 0.5)).position,
        "`overlaps`": partial(sunk.overlaps, ground),
        "`contact`": lambda: sunk.contact(ground).depth,
        "`distance`": partial(above.distance, ground),
        "`sweep`": lambda: above.sweep((10, 50), ground).fraction,
    }
    return {name: Timed(lambda call=call: [call() for _ in range(20)], 20) for name, call in calls.items()}


def distant_noise() -> Iterator[Result]:
    noisy, plain = on_ground(True), on_ground(False)
    for call in plain:
        noisy_time, plain_time = race(noisy[call], plain[call])
        oracle.require(noisy[call].answer == plain[call].answer, "the noise changed an answer")
        yield growth(noisy_time, "plain ground", plain_time, 1.25, part=call)


def cases() -> Cases:
    against_usual = partial(compare, usual=partial(crowd, COUNT), base="unchanged")
    yield "a frame with sizes from 1 to 1,000,000", partial(against_usual, mixed_sizes, limit=CLIFF)
    yield "a frame with ten outliers, up to 90,000,000 away", partial(against_usual, outliers, limit=CLIFF)
    yield "a frame in which all teleport", partial(against_usual, partial(teleports, 1), limit=None)
    yield "a frame in which 10% are removed and added", partial(churn, 10, None)
    yield (
        "a frame of 100 movers on 102,400 static tiles",
        partial(compare, partial(level, 320), partial(level, 32), "1,024 tiles", CLIFF),
    )
    yield "`pairs` of 50,000 on one spot that do not meet each other", heap
    for name in "a thin concave polygon", "a mask of a slanted line", "a mask of a ring":
        yield f"{name} through a gap in 200 by 200 tiles", partial(thin, name)
    yield "a mask with distant noise", distant_noise

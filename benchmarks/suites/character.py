"""A platformer character.

1,500 frames of running and jumping through a level of square tiles, with steps and low roofs, under the same gravity
and key presses on both sides. abut's time includes the Python that applies gravity, which arcade's engine does itself.
The path is checked against every tile. The larger level repeats the small one, and must give the same path.

A circle pressed against a step that is too high for it must cost the same however much ground lies far away. A push
shoves a row of crates; a stack is of blocking characters on a lift, moved from the top down, which is the worst order.
"""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from abut import Box, Character, Circle, Collider, Mask, World

from .. import level, oracle, release
from ..peers import arcade_side
from ..report import IN_STEP, Cases, Result, growth, speedup
from ..timing import Timed, race, race_fastest


def running(tiles: np.ndarray) -> Timed:
    tile, body = Box(level.TILE, level.TILE), Collider(Box(*level.BODY), level.START, origin="center")
    world = World([body, *(Collider(tile, at, origin="center", blocks=True, static=True) for at in tiles.tolist())])
    character = Character(world, body, up=(0, 1), step_height=level.SPEED, snap=level.SPEED)

    def restart() -> None:
        body.position = level.START

    def play() -> list[tuple[float, float]]:
        path, rise, gravity, speed = [], 0.0, level.GRAVITY, level.SPEED
        for jump in level.JUMPS:
            rise = (level.JUMP if jump else rise) - gravity
            path.append(character.move((speed, rise)).position)
            if character.on_floor or character.on_ceiling:
                rise = 0.0
        return path

    return Timed(play, len(level.JUMPS), restart)


def against_arcade() -> Iterator[Result]:
    tiles = level.tiles(1000)
    mine = running(tiles)
    rivals = {
        f"arcade PhysicsEnginePlatformer.update, hash cells of {cell_size}": arcade_side.platformer(tiles, cell_size)
        for cell_size in arcade_side.CELL_SIZES
    }
    our_time, name, their_time = race_fastest(mine, rivals, rounds=4)
    path = np.array(mine.answer)
    depths = (np.add(level.BODY, level.TILE) / 2 - abs(path[:, None] - tiles)).min(axis=2)
    oracle.require(depths.max() <= oracle.TOLERANCE, "the character went into a tile")
    oracle.require(path[:, 1].min() >= level.START[1] - oracle.TOLERANCE, "the character fell through the ground")
    ran, they_ran = path[-1, 0] - level.START[0], rivals[name].answer[-1][0] - level.START[0]
    oracle.require(abs(ran / they_ran - 1) < 0.1, f"the character ran {ran} units, and arcade's {they_ran}")
    yield speedup(our_time, name, their_time, 30, note=f"abut's ran {ran:,.0f} units, and arcade's {they_ran:,.0f}")


def larger_level() -> Iterator[Result]:
    large, usual = running(level.tiles(100_000)), running(level.tiles(1000))
    large_time, usual_time = race(large, usual, rounds=15)
    oracle.require(large.answer == usual.answer, "the path differs on the larger level")
    yield growth(large_time, "1,000 tiles", usual_time, 1.1, note="no slower, give or take the clock's noise")


def against_release() -> Iterator[Result]:
    tiles = level.tiles(1000)
    mine, old = running(tiles), release.released("suites.character:running", tiles)
    our_time, old_time = race(mine, old, rounds=40)
    oracle.require(mine.answer == old.answer, "the path differs from the release's")
    yield growth(our_time, "0.1.0", old_time, 1.25)


def pressing(distant: str) -> Timed:
    solid = np.arange(2048)[:, None] >= np.where(np.arange(4096) < 100, 100, 96)
    chance = np.random.default_rng(1)
    if distant == "speckle":
        solid[200:, 200:] &= chance.random((1848, 3896)) > 0.02
    ground, body = Collider(Mask(solid), blocks=True), Collider(Circle(6), (80, 94))
    for place in chance.uniform(300, (4000, 2000), (400 if distant == "craters" else 0, 2)).tolist():
        ground.erase(Collider(Circle(20), place))
    character = Character(World([ground, body]), body, step_height=2)
    character.move((20, 0.5))
    return Timed(lambda: [character.move((1, 0.5)).position for _ in range(10)], 10)


def distant_ground() -> Iterator[Result]:
    sides = {distant: pressing(distant) for distant in ("none", "craters", "speckle")}
    plain, *times = race(*sides.values(), rounds=5)
    oracle.require(all(side.answer == sides["none"].answer for side in sides.values()), "the ground changed the path")
    for part, time in zip(("400 distant craters", "2% distant speckle"), times, strict=True):
        yield growth(time, "plain ground", plain, 1.25, part=part)


def shoving(count: int) -> Timed:
    mover = Collider(Box(8, 8))
    world = World(Collider(mover.shape, (8 * index + 8, 0), layer=2) for index in range(count))
    return Timed(lambda: len(world.move(mover, (0.25, 0), push=2).pushed))


def stacking(count: int) -> Timed:
    lift = Collider(Box(100, 10), blocks=True)
    bodies = [Collider(Box(16, 16), (40, -16 * index - 16), blocks=True) for index in range(count)]
    world = World([lift, *bodies])
    characters = [Character(world, body) for body in reversed(bodies)]

    def frame() -> int:
        for character in characters:
            character.move((0, 0.5))
        lift.y -= 1
        return round((lift.y + 1 - bodies[-1].y) / 16)

    return Timed(frame)


def sensing(count: int) -> Timed:
    mover = Collider(Box(8, 8))
    world = World(Collider(Circle(2), (10 * index + 20, 4), layer=2) for index in range(count))
    return Timed(lambda: len(world.test_move(mover, (10 * count + 20, 0), sense=2).crossed))


def slipping(count: int) -> Timed:
    y, x = np.mgrid[: count + 20, : count + 20]
    mover, world = Collider(Box(8, 8), (2, count + 3)), World([Collider(Mask(x + y >= count + 20), blocks=True)])
    return Timed(lambda: round(world.test_move(mover, (2 * count, 0), slip=1).position[0] - 2))


def tenfold(make: Callable[[int], Timed], count: int, things: str) -> Iterator[Result]:
    usual, large = make(count), make(10 * count)
    usual_time, large_time = race(usual, large, rounds=5)
    oracle.require((usual.answer, large.answer) == (count, 10 * count), f"it went wrong with the {things}")
    yield growth(large_time, f"{count} {things}", usual_time, IN_STEP, part=f"{10 * count} {things}")


def cases() -> Cases:
    yield "`Character.move` among 1,000 tiles", against_arcade
    yield "`Character.move` among 100,000 tiles", larger_level
    yield "`Character.move` among 1,000 tiles, against the last release", against_release
    yield "`Character.move` against a step of a 4096-px mask", distant_ground
    yield "`World.move` with `push`", partial(tenfold, shoving, 10, "crates")
    yield "`World.test_move` with `sense`", partial(tenfold, sensing, 10, "coins")
    yield "`World.test_move` with `slip`", partial(tenfold, slipping, 10, "pixel steps")
    yield "a frame of a stack on a lift", partial(tenfold, stacking, 5, "characters")

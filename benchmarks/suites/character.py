"""A platformer character.

1,500 frames of running and jumping through a level of square tiles, with steps and low roofs, under the same gravity
and key presses on both sides. abut's time includes the Python that applies gravity, which arcade's engine does itself.
The path is checked against every tile. The larger level repeats the small one, and must give the same path.

A stack is of blocking characters on a lift, moved from the top down, which is the worst order.
"""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from abut import Box, Character, Collider, World

from .. import level, oracle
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
    large_time, usual_time = race(large, usual, rounds=7)
    oracle.require(large.answer == usual.answer, "the path differs on the larger level")
    yield growth(large_time, "1,000 tiles", usual_time, 1.1, note="no slower, give or take the clock's noise")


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


def tenfold(make: Callable[[int], Timed], count: int, things: str) -> Iterator[Result]:
    usual, large = make(count), make(10 * count)
    usual_time, large_time = race(usual, large, rounds=5)
    oracle.require((usual.answer, large.answer) == (count, 10 * count), f"it went wrong with the {things}")
    yield growth(large_time, f"{count} {things}", usual_time, IN_STEP, part=f"{10 * count} {things}")


def cases() -> Cases:
    yield "`Character.move` among 1,000 tiles", against_arcade
    yield "`Character.move` among 100,000 tiles", larger_level
    yield "a frame of a stack on a lift", partial(tenfold, stacking, 5, "characters")

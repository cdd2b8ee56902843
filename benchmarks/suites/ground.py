"""Painted ground.

The hills are one mask of 2048 x 512, and slope by up to 40 degrees. The character is the one that runs among tiles,
with the same gravity and jumps, and no step height. It is also timed as it only walks, and as it pushes at a wall.

The balls have a radius of 2 and a bounce of 0.8, and fall for 240 frames. A frame includes adding gravity and reading
the positions. pymunk's circles bounce on the outline, traced to within a pixel, with whichever index is
fastest. Its segments are sunk into the ground and given a radius of 16, or nearly every ball would fall through.
"""

from collections.abc import Iterator, Sequence

import numpy as np
import shapely

from abut import Batch, Box, Character, Circle, Collider, Mask, World

from .. import hills, level, oracle
from ..process import peer
from ..report import Cases, Result, growth, speedup
from ..timing import Timed, race, race_fastest
from .character import running

CELL_SIZES = (0, 8, 16, 32)
FRAMES = 480


def crossing(start: float, jumps: Sequence[bool]) -> Timed:
    body = Collider(Box(*level.BODY), origin="center")
    world = World([body, Collider(Mask(hills.pixels()), blocks=True, static=True)])
    character = Character(world, body, snap=level.SPEED)

    def restart() -> None:
        body.position = (start, 200)
        character.move((0, 300))

    def play() -> list[tuple[float, float]]:
        path, fall, gravity, speed = [], 0.0, level.GRAVITY, level.SPEED
        for jump in jumps:
            fall = (-level.JUMP if jump else fall) + gravity
            path.append(character.move((speed, fall)).position)
            if character.on_floor or character.on_ceiling:
                fall = 0.0
        return path

    return Timed(play, len(jumps), restart)


def on_hills() -> Iterator[Result]:
    last = hills.WIDTH - hills.WALL - level.BODY[0] / 2
    starts = {"running and jumping": 60.0, "walking": 60.0, "at a wall": last}
    sides = [crossing(x, level.JUMPS[:FRAMES] if "jump" in part else [False] * FRAMES) for part, x in starts.items()]
    tile_time, *times = race(running(level.tiles(1000)), *sides, rounds=15)
    for (part, start), side, time in zip(starts.items(), sides, times, strict=True):
        x, y = np.array(side.answer).T
        expected = np.minimum(start + level.SPEED * np.arange(1, FRAMES + 1), last)
        oracle.require(np.allclose(x, expected), "the character lost speed")
        oracle.require((y + level.BODY[1] / 2 <= hills.skyline(x) + 1).all(), "the character sank into the ground")
        yield growth(time, "among 1,000 tiles", tile_time, 4, part=part)


def bouncing(throw: hills.Throw, smooth: bool) -> Timed:
    shape = Circle(hills.RADIUS)
    balls = [Collider(shape, start) for start in throw.starts.tolist()]
    world = World([Collider(Mask(hills.pixels()), blocks=True, static=True, smooth=smooth), *balls])
    batch = Batch(balls)

    def play() -> np.ndarray:
        velocities, gravity = throw.velocities, np.tile((0, hills.GRAVITY), (len(balls), 1))
        for _ in range(hills.FRAMES):
            moves = world.move_many(batch, velocities + gravity, bounce=hills.BOUNCE)
            velocities, positions = moves.velocities, moves.positions
        return positions

    return Timed(play, hills.FRAMES, lambda: batch.place(throw.starts))


def sunken_outline() -> list[list[tuple[float, float]]]:
    (ground,) = Mask(hills.pixels()).polygons()
    air = shapely.Polygon(ground.holes[0]).buffer(hills.THICKNESS, join_style="mitre")
    return [air.exterior.coords[:-1]]


def against_pymunk() -> Iterator[Result]:
    throw = hills.throw(5000)
    rings = sunken_outline()
    rivals = {
        f"pymunk 7 circles, {f'hash cells of {size}' if size else 'tree'}": peer(
            "peers.pymunk_balls:Balls", throw, rings, size
        )
        for size in CELL_SIZES
    }
    smooth, stepped = bouncing(throw, True), bouncing(throw, False)
    smooth_time, name, their_time = race_fastest(smooth, rivals, rounds=2)
    (stepped_time,) = race(stepped, rounds=2)
    for part, side, time in ("smooth", smooth, smooth_time), ("`smooth=False`", stepped, stepped_time):
        x, y = side.answer.T
        oracle.require(hills.escaped(side.answer) == 0 and (y < hills.skyline(x)).all(), "a ball is in the ground")
        note = f"none of abut's escaped, and {hills.escaped(rivals[name].answer):,} of the peer's"
        yield speedup(time, name, their_time, 3, part=part, note=note)


def cases() -> Cases:
    yield "`Character.move` on painted hills", on_hills
    yield "`move_many` of 5,000 bouncing balls on painted hills", against_pymunk

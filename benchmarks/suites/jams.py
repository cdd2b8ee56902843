"""Jams and crushes, by the slowest call of each scene.

A scene is played several times, and each call keeps its best time. In a jam, a press closes on a room of loose bodies
and goes on pressing. In a crush, a blocker comes down on a pit of characters. At the end, no two bodies may overlap.
"""

from collections.abc import Iterator
from functools import partial

from .. import jams
from ..oracle import TOLERANCE, require
from ..process import peer
from ..release import NAME, released
from ..report import IN_STEP, Cases, Result, growth, seconds, speedup, within
from ..timing import race


def checked(*sides: jams.Slowest, rounds: int = 3) -> list[float]:
    times = race(*sides, rounds=rounds)
    require(all(side.answer[0] <= TOLERANCE for side in sides), "two bodies overlap")
    return times


def beside_release(at_least: float, scene: str, *arguments: object) -> Iterator[Result]:
    mine, theirs = jams.slowest(scene, *arguments), released("jams:slowest", scene, *arguments)
    (our_time,), their_time = checked(mine), min(theirs.run(), theirs.run())
    note = f"the press got to {mine.answer[1][0]:.0f}, and to {theirs.answer[1][0]:.0f}" if scene == "jam" else ""
    yield speedup(our_time, NAME, their_time, at_least, note=note)


def beside_pymunk(count: int) -> Iterator[Result]:
    mine, (places, width, height) = jams.slowest("jam", "discs", count), jams.grid(count)
    theirs = peer("peers.pymunk_jam:Jam", places, width, height, jams.SPEED, round(0.75 * width / jams.SPEED))
    our_time, their_time = race(mine, theirs, rounds=3)
    note = f"the deepest overlap is {mine.answer[0]:.1g} in abut, and {theirs.answer:.2g} in pymunk"
    yield speedup(our_time, "pymunk's slowest step", their_time, note=note)


def ten_times(scene: str, small: tuple[object, ...], large: tuple[object, ...]) -> Iterator[Result]:
    large_time, small_time = checked(jams.slowest(scene, *large), jams.slowest(scene, *small))
    yield growth(large_time, "a tenth as many", small_time, IN_STEP)


def random_rooms() -> Iterator[Result]:
    rooms = [jams.slowest("random_room", seed) for seed in range(20)]
    times = sorted(checked(*rooms, rounds=2))
    yield within(times[-1], 0.004, note=f"the middle room's slowest call took {seconds(times[len(times) // 2])}")


def cases() -> Cases:
    yield "two L-shaped crates in a corner", partial(beside_release, 100, "ells_in_a_corner")
    yield "a character pushes four balls at a wall", partial(beside_release, 100, "balls_at_a_wall")
    yield "12 capsules under a crusher", partial(beside_release, 100, "capsules_under_a_crusher")
    for kind in jams.SHAPES:
        for count in (25, 100) if kind == "discs" else (25,):
            yield f"a jam of {count} {kind}", partial(beside_release, 50 if kind == "discs" else 25, "jam", kind, count)
    yield "a jam of 100 discs, beside a physics engine", partial(beside_pymunk, 100)
    yield "a jam of 250 discs", partial(ten_times, "jam", ("discs", 25), ("discs", 250))
    yield "a crush of 200 balls", partial(ten_times, "crush", (20, 4, 40), (200, 14, 40))
    yield "20 random rooms of 40 mixed bodies", random_rooms

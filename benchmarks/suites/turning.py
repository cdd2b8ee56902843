"""Sweeps that turn.

A sword 96 long and 4 thick swings through 160 degrees while it lunges by 30, from 40 places among targets about 20
across. The substeps set its pose and call `colliding`. They are spaced so that no point of the sword moves by more than
its thickness, which is the least that cannot jump a small target; they still miss what only its tip clips. Whatever
they find, `sweep_all` must find no later, and the sword must be Touching each target at the fraction given.
"""

import math
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from abut import Box, Circle, Collider, Mask, World

from .. import art, oracle
from ..report import IN_STEP, Cases, Result, growth, speedup
from ..timing import Timed, race

LENGTH, THICKNESS, TURN, LUNGE = 96, 4, 160, 30
SUBSTEPS = math.ceil((LENGTH * math.radians(TURN) + LUNGE) / THICKNESS)
SWINGS = 40
AREA = 4000  # for each target


class Duel:
    def __init__(self, count: int, sword: Box | Mask, targets: list) -> None:
        rng = np.random.default_rng(0)
        side = math.sqrt(count * AREA)
        poses = rng.uniform(0, [side, side, 360], (count, 3)).tolist()
        self.world = World(
            Collider(targets[row % len(targets)], (x, y), angle=angle, origin="center")
            for row, (x, y, angle) in enumerate(poses)
        )
        self.sword = Collider(sword, origin=(0, THICKNESS / 2))
        self.swings = [
            (
                x,
                y,
                angle,
                LUNGE * math.cos(math.radians(angle + TURN / 2)),
                LUNGE * math.sin(math.radians(angle + TURN / 2)),
            )
            for x, y, angle in rng.uniform(
                [LENGTH, LENGTH, 0], [side - LENGTH, side - LENGTH, 360], (SWINGS, 3)
            ).tolist()
        ]

    def swept(self) -> list:
        sword, found = self.sword, []
        for x, y, angle, across, down in self.swings:
            sword.position, sword.angle = (x, y), angle
            found.append(self.world.sweep_all(sword, (across, down), turn=TURN))
        return found

    def stepped(self) -> list[dict]:
        sword, colliding, found = self.sword, self.world.colliding, []
        shares = [step / SUBSTEPS for step in range(SUBSTEPS + 1)]
        for x, y, angle, across, down in self.swings:
            first_met: dict = {}
            for share in shares:
                sword.position, sword.angle = (x + across * share, y + down * share), angle + TURN * share
                for target in colliding(sword):
                    first_met.setdefault(target, share)
            found.append(first_met)
        return found

    def check(self, swept: list, stepped: list[dict]) -> None:
        for (x, y, angle, across, down), hits, first_met in zip(self.swings, swept, stepped, strict=True):
            fractions = {hit.collider: hit.fraction for hit in hits}
            oracle.require(
                all(fractions.get(met, 2) <= share for met, share in first_met.items()), "it missed a target"
            )
            for target, share in fractions.items():
                self.sword.position, self.sword.angle = (x + across * share, y + down * share), angle + TURN * share
                oracle.require(self.sword.intersects(target), "it invented a hit")


def plain_duel(count: int) -> Duel:
    return Duel(count, Box(LENGTH, THICKNESS), [Circle(10), Box(18, 18)])


def pixel_duel(count: int) -> Duel:
    blade = np.abs(np.arange(THICKNESS)[:, None] - 1.5) * 8 < LENGTH - np.arange(LENGTH)
    return Duel(count, Mask(blade), [Mask(art.solid(picture)) for picture in art.sprites(24)])


def swing(make: Callable[[int], Duel]) -> Iterator[Result]:
    duel, large = make(1000), make(10_000)
    ours, substeps, among_more = Timed(duel.swept, SWINGS), Timed(duel.stepped, SWINGS), Timed(large.swept, SWINGS)
    our_time, their_time, large_time = race(ours, substeps, among_more, rounds=10)
    duel.check(ours.answer, substeps.answer)
    hits, found = (sum(map(len, side.answer)) for side in (ours, substeps))
    note = f"{hits} hits in {SWINGS} swings, of which the substeps find {found}"
    yield speedup(our_time, f"{SUBSTEPS} substeps", their_time, 3, note=note)
    yield growth(large_time, "1,000", our_time, IN_STEP, part="10,000 targets")


def cases() -> Cases:
    yield "a swing among 1,000 circles and boxes", partial(swing, plain_duel)
    yield "a pixel sword's swing among 1,000 sprites", partial(swing, pixel_duel)

"""Crowds and large worlds, and trials that fail their allocations in a process of its own.

Run it as `python -m support.world_strain TRIAL SEED`. It prints how many calls failed, or the least of several counts.
"""

import itertools
import random
import sys
from functools import partial

import numpy as np

from abut import Batch, Box, Circle, Collider, World
from support.scenes import box, point_in

COUNT = 27_000  # more than are rebuilt at once
SIDE = 4000


def spawn(rng, **flags):
    return Collider(Box(10, 10), (rng.randrange(SIDE), rng.randrange(SIDE)), **flags)


def boxes_meeting(world, asker):
    """Every collider here is a 10 x 10 box at whole coordinates."""
    members = [member for member in world if member.enabled and member is not asker]
    near = (np.abs(Batch(members).positions() - asker.position) <= 10).all(axis=1)
    return [members[index] for index in np.flatnonzero(near)]


def fresh_pairs(world):
    """Those of a copy, whose trees are built at once."""
    return world.copy().pairs().ids


def rebuilds(rng):
    """Each query is tried until it succeeds, with its first allocation failing, then its second, and so on."""
    from support.starving import settle, starved

    heap = [Collider(Circle(3), (-50, -50), layer=2, collides_with=4) for _ in range(600)]
    members = [spawn(rng) for _ in range(COUNT)]
    world, failures = World(members + heap), 0
    settle()
    for frame in range(14):
        for member in rng.sample(members, 340):
            member.position = rng.randrange(SIDE), rng.randrange(SIDE)
        for nth in itertools.count():
            try:
                found = starved(nth, world.pairs if frame % 7 == 0 else partial(world.colliding, members[0]), {})
                break
            except MemoryError:
                failures += 1
        world._validate()
        assert found == (world.pairs() if frame % 7 == 0 else boxes_meeting(world, members[0]))
    assert np.array_equal(world.pairs().ids, fresh_pairs(world))
    return failures


def crowds(rng):
    """A call that fails must have moved no member."""
    from support.starving import settle, starved

    counts = []
    for blocks in False, True:
        shapes = rng.choices([Circle(8), Box(14, 14)], k=120)
        members = [Collider(shape, point_in(rng, 50), origin="center", blocks=blocks) for shape in shapes]
        hat = box(0, 0, 1, 1)
        hat.attach(members[0], (3, 3))
        world, batch = World([*members, hat, box(0, 0, 1, 9, blocks=True)]), Batch(members)
        for call in partial(world.separate, batch), partial(world.move_many, batch, np.ones((120, 2))):
            call()
            settle()
            counts.append(0)
            for nth in range(60):
                before = world.checksum()
                try:
                    starved(nth, call, {})
                except MemoryError:
                    counts[-1] += 1
                    assert world.checksum() == before
    return min(counts)


if __name__ == "__main__":
    print({trial.__name__: trial for trial in (rebuilds, crowds)}[sys.argv[1]](random.Random(sys.argv[2])))

"""The trees stay sound, and the answers right, at every stage of a rebuild that is spread over many calls."""

import numpy as np
import pytest

from abut import Batch, Box, Collider, World
from support.effort import rounds

COUNT = 12_000
SIDE = 3000


def boxes_meeting(world, asker):
    """Every collider here is a 10 x 10 box at whole coordinates."""
    members = [member for member in world if member.enabled and member is not asker]
    near = (np.abs(Batch(members).positions() - asker.position) <= 10).all(axis=1)
    return [members[index] for index in np.flatnonzero(near)]


def fresh_pairs(world):
    """Those of a copy, whose trees are built at once."""
    return world.copy().pairs().ids


def spawn(rng, **flags):
    return Collider(Box(10, 10), (rng.randrange(SIDE), rng.randrange(SIDE)), **flags)


@pytest.mark.parametrize("threads", [1, 2])
def test_frames_of_a_drifting_crowd(rng, threads):
    world = World((spawn(rng) for _ in range(COUNT)), threads=threads)
    batch, noise = Batch(world), np.random.RandomState(rng.getrandbits(32))
    positions, velocities = batch.positions(), noise.randint(-2, 3, (COUNT, 2))
    for frame in rounds(70):
        positions += velocities
        positions[noise.randint(COUNT, size=10)] = noise.randint(SIDE, size=(10, 2))
        batch.place(positions, enabled=noise.rand(COUNT) > 0.001)
        found = world.pairs().ids
        world._validate()
        if frame % 3 == 0:
            assert np.array_equal(found, fresh_pairs(world))


@pytest.mark.parametrize("static_share", [0, 0.5])
@pytest.mark.parametrize("removals", [1, 3], ids=["steady", "shrinking"])
def test_single_changes_between_single_queries(rng, static_share, removals):
    members = [spawn(rng, static=rng.random() < static_share) for _ in range(COUNT)]
    world = World(members)
    for step in range(COUNT // 2 - 100 if removals > 1 else COUNT + 2000):
        for _ in range(removals):
            place = rng.randrange(len(members))
            members[place], members[-1] = members[-1], members[place]
            world.remove(members.pop())
        members.append(spawn(rng, static=rng.random() < static_share))
        world.add(members[-1])
        changed = rng.choice(members)
        changed.x += rng.choice([1, 300])
        changed.static ^= step % 50 == 0
        found = world.colliding(changed)
        if step % 150 == 0:
            world._validate()
            assert found == boxes_meeting(world, changed)
        if step % 1500 == 0:
            assert np.array_equal(world.pairs().ids, fresh_pairs(world))

"""The index is never stale: every query agrees with brute force under every kind of change."""

import numpy as np
import pytest

from abut import Batch, Collider, Mask, World
from support import brute
from support.effort import rounds
from support.scenes import FAR, box, lattice_collider, lattice_point, point_in, random_collider, random_shape


@pytest.mark.parametrize("center", [(0, 0), FAR], ids=["near", "far"])
@pytest.mark.parametrize("size", [3, 12, 80])
def test_random_changes(rng, size, center):
    reach, known, removed = 6 * size**0.5, {}, []
    world = World(random_collider(rng, None, center, reach, **brute.random_flags(rng)) for _ in range(size))
    for _ in rounds(120):
        for _ in range(rng.choice([1, 1, 4, size])):
            member, action = rng.choice(list(world)), rng.random()
            if action < 0.15:
                world.remove(member)
                removed.append(member)
                fresh = random_collider(rng, None, center, reach, **brute.random_flags(rng))
                world.add(removed.pop(rng.randrange(len(removed))) if action < 0.05 else fresh)
            elif action < 0.4 and isinstance(member.shape, Mask):
                rng.choice([member.erase, member.fill])(random_collider(rng, anchor=member.position))
            else:
                brute.change(rng, member, center, reach)
        if rng.random() < 0.7:
            brute.check_queries(rng, world, center, reach)
        if rng.random() < 0.3:
            brute.check_pairs(world)
        if rng.random() < 0.3:
            known = brute.check_events(world, known)


def test_flush_scenes_where_ties_abound(rng):
    for _ in rounds(25):
        world = World(lattice_collider(rng, reach=10, static=rng.random() < 0.3) for _ in range(30))
        brute.check_pairs(world)
        for _ in range(6):
            start, other = lattice_point(rng, 12), lattice_point(rng, 12)
            end = rng.choice([other, (start[0], other[1]), (other[0], start[1])])
            brute.check_rays(world, start, end, None, ())
            brute.check_overlap_queries(world, rng.choice(list(world)), None, rng.sample(list(world), 9))
            brute.check_point_queries(world, start, rng.choice([0, 1, 2.5]), None)
            brute.check_sweeps(world, lattice_collider(rng, reach=10, thin=False), tuple(np.subtract(end, start)), None)


def drift(rng, world, spawn, reach):
    batch, noise = Batch(list(world)), np.random.RandomState(rng.getrandbits(32))
    batch.place(batch.positions() + noise.uniform(-4, 4, (len(world), 2)), noise.uniform(0, 360, len(world)))


def scatter(rng, world, spawn, reach):
    noise = np.random.RandomState(rng.getrandbits(32))
    Batch(list(world)).place(noise.uniform(-reach, reach, (len(world), 2)), enabled=noise.rand(len(world)) < 0.9)


def teleport(rng, world, spawn, reach):
    for member in rng.sample(list(world), rng.choice([1, 30, 300])):
        member.position = point_in(rng, rng.choice([reach, reach, 9e7]))


def churn(rng, world, spawn, reach):
    count = rng.choice([1, 50, len(world) * 9 // 10])
    world.remove(*rng.sample(list(world), count))
    brute.check_queries(rng, world, (0, 0), reach)
    world.add(*(spawn() for _ in range(count)))


def move_and_ask(rng, world, spawn, reach):
    for member in rng.sample(list(world), 400):
        brute.change(rng, member, (0, 0), reach)
        assert all(member.intersects(other) for other in world.colliding(member))
        if member.enabled and member.layer:
            inside = member.to_world((0, 0))
            assert (member in world.at_point(inside)) is member.contains(inside)


@pytest.mark.parametrize("static_share", [0, 0.5, 0.98])
def test_thousands_of_colliders(rng, static_share):
    shapes, reach, known = [random_shape(rng) for _ in range(40)], 600, {}

    def spawn():
        return Collider(rng.choice(shapes), point_in(rng, reach), static=rng.random() < static_share)

    world = World([box(-1e6, 0, 2e6, 1), box(9e7, 9e7, 1, 1), *(spawn() for _ in range(2500))])
    for _ in rounds(1):
        for upheaval in rng.sample([drift, scatter, teleport, churn, move_and_ask], 5):
            upheaval(rng, world, spawn, reach)
            for _ in range(3):
                brute.check_queries(rng, world, (0, 0), reach)
            known = brute.check_events(world, known)
        brute.check_pairs(world)


def test_a_pile_on_one_spot():
    world = World(box(0, 0, 1, 1) for _ in range(300))
    assert np.array_equal(world.pairs().ids, np.transpose(np.triu_indices(300, 1)))

"""A world works on its bodies several at a time, and must give what the calls on one pair give."""

import itertools

import numpy as np
import pytest

from abut import TOLERANCE, Batch, Box, Circle, Collider, CollisionKind, World
from support import brute
from support.effort import rounds
from support.scenes import FAR, SHAPES, any_angle, random_collider, twin

# In tolerances: each side of the two changes of kind, and of the limits on what is sure from the frames alone.
GAPS = [sign * gap for sign in (1, -1) for gap in (0, 0.39, 0.41, 0.7, 0.99, 1 - 1e-9, 1, 1 + 1e-9, 1.01, 1.24, 1.26)]


def assert_kinds_agree(pairs):
    """Each pair has a layer of its own, so that all can stand in one place."""
    for number, (a, b) in enumerate(pairs):
        a.layer = a.collides_with = b.layer = b.collides_with = 1 << number
    world = World(itertools.chain(*pairs))
    kinds = [a.collision_kind(b) for a, b in pairs]
    expected = [(a, b, kind) for (a, b), kind in zip(pairs, kinds, strict=True) if kind is not CollisionKind.SEPARATED]
    assert [tuple(pair) for pair in world.pairs()] == expected
    for a, b in pairs:
        assert world.colliding(a) == [b] * a.intersects(b)
        assert world.overlapping(b) == [a] * b.overlaps(a)
    return set(kinds)


@pytest.mark.parametrize("anchor", [(0, 0), FAR], ids=["near", "far"])
@pytest.mark.parametrize("names", list(itertools.product(["box", "circle"], SHAPES)), ids="-".join)
def test_kinds_at_the_edges_of_touching(rng, names, anchor):
    seen = set()
    for _ in rounds(12):
        a, b = (random_collider(rng, name, anchor, 2, thin=False) for name in names)
        if rng.random() < 0.5:
            a.angle = b.angle
        if (contact := a.contact(b)) is not None:
            places = [np.add(a.position, np.multiply(contact.normal, contact.depth + gap * TOLERANCE)) for gap in GAPS]
            seen |= assert_kinds_agree([(twin(a, position=place), twin(b)) for place in places])
    assert not seen or seen == set(CollisionKind)


@pytest.mark.parametrize("size", [1, 1e3, 1.9e6, 1e8])
@pytest.mark.parametrize("direction", [(1, 0), (0.6, 0.8), (0.5**0.5, 0.5**0.5)])
def test_kinds_across_a_corner_at_any_size(rng, size, direction):
    for _ in rounds(6):
        origin = rng.choice([0, size, 1e7]) * rng.random(), 0
        b = Collider(Box(size, size), origin=origin, angle=any_angle(rng))
        pairs = []
        for gap in GAPS:
            x, y = np.add(size, np.multiply(direction, gap * TOLERANCE))
            corner = Collider(Box(size, size), b.to_world((x, y)), angle=b.angle)
            disc = Collider(Circle(size), b.to_world(np.add((x, y), np.multiply(direction, size))))
            pairs += [(corner, twin(b)), (disc, twin(b))]
        assert_kinds_agree(pairs)


@pytest.mark.parametrize("count", [1, 8, 9, 64, 65, 203, 513])
def test_a_batch_of_every_shape_in_trees_of_every_height(rng, count):
    members = [random_collider(rng, reach=3 * count**0.5, **brute.random_flags(rng)) for _ in range(count)]
    world, batch, noise = World(members), Batch(members), np.random.RandomState(rng.getrandbits(32))
    for frame in range(3):
        angles = noise.uniform(-720, 720, count)
        batch.place(batch.positions() + noise.uniform(-2, 2, (count, 2)), angles)
        for member in members[::2] * frame:
            member.x += 1
        found = world.pairs()
        world._validate()
        assert [member.to_world((1, 2)) for member in members] == [twin(member).to_world((1, 2)) for member in members]
    assert [tuple(pair) for pair in found] == [(a, b, kind) for (a, b), kind in brute.pairs(world).items()]

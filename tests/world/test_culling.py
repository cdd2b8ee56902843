"""Searches skip what a shape or its layers cannot meet, and that never shows in an answer."""

import numpy as np
import pytest

from abut import Batch, Box, Capsule, Circle, Collider, Mask, Polygon, World
from support import brute
from support.effort import rounds
from support.scenes import any_anchor, any_angle, point_in, random_collider
from support.vectors import add, heading, mul, near, sub

RADII = np.hypot(*np.mgrid[-100:100, -100:100])
SPARSE = {
    "capsule": Capsule((-90, -70), (90, 70), 1),
    "sliver": Polygon([(-90, -90), (90, 90), (10, 11), (-90, -88)]),
    "ell": Polygon([(-90, -90), (-88, -90), (-88, 88), (90, 88), (90, 90), (-90, 90)]),
    "star": Polygon([mul(heading(step * 4), 95 if step % 3 == 0 else 4) for step in range(90)]),
    "line": Mask(np.eye(200, dtype=bool)),
    "ring": Mask(abs(RADII - 90) < 1),
    "specks": Mask(np.indices((200, 200)).prod(axis=0) % 397 == 1),
    "nothing": Mask.blank(200, 200),
}


@pytest.mark.parametrize("name", SPARSE)
@pytest.mark.parametrize("static", [True, False])
def test_a_sparse_shape_among_tiles(rng, name, static):
    anchor, tile = any_anchor(rng), Box(5, 5)
    cells = (np.indices((40, 40)).reshape(2, -1).T * 5 - 100).tolist()
    others = [Collider(tile, add(anchor, cell), static=static, collides_with=2) for cell in cells]
    others += [random_collider(rng, None, anchor, 100, static=static, collides_with=2) for _ in range(40)]
    asker = Collider(SPARSE[name], anchor, origin="center", layer=2)
    world = World([*others, asker])
    for _ in rounds(6):
        expected = list(filter(asker.intersects, others))
        assert list(world.colliding(asker)) == expected
        assert list(world.overlapping(asker)) == list(filter(asker.overlaps, others))
        assert [pair.a for pair in world.pairs()] == expected
        size = rng.choice([1, -1, rng.uniform(0.3, 2)])
        asker.scale = (size, size if name == "capsule" else rng.choice([size, 1]))
        asker.angle, asker.position = any_angle(rng), rng.choice([anchor, point_in(rng, 40, anchor)])


@pytest.mark.parametrize("together", [False, True])
def test_bunched_bullets_of_several_teams(rng, together):
    """Some ships are in the batch, and some bullets are not."""
    teams = [(1, 8), (2, 4), (16, 8 | 2)]  # the last would hit the second's bullets, which do not collide with it
    bullets = [
        Collider(Circle(1), point_in(rng, 3), layer=layer, collides_with=hits)
        for layer, hits in rng.choices(teams, k=300)
    ]
    ships = [Collider(Circle(4), mul(heading(72 * index), 14), layer=4 << index % 2) for index in range(5)]
    world, members = World(bullets + ships), rng.sample(bullets, 200) + ships[:3]
    deltas = {member: point_in(rng, 25) for member in members}
    found = world.sweep_many(Batch(members), list(deltas.values()), together=together)
    assert 20 < np.count_nonzero(found.ids >= 0) < 200
    for member, fraction in zip(members, found.fractions, strict=True):
        met = brute.selected(world, None, member)
        ways = [sub(deltas[member], deltas.get(other, (0, 0)) if together else (0, 0)) for other in met]
        hits = filter(None, map(member.sweep, ways, met))
        assert fraction == near(min((hit.fraction for hit in hits), default=1), 1e-9)
    world._validate()

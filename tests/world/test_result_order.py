"""Results come in order of id, on both sides of each count at which the way of sorting them changes."""

import pytest

from abut import Circle, Collider, World


@pytest.mark.parametrize("count", [24, 25, 200, 512, 513])
def test_many_colliders_come_in_order_of_id(rng, count):
    colliders = [Collider(Circle(1), (rng.uniform(1000, 1100), rng.uniform(0, 100))) for _ in range(1500)]
    chosen = [colliders[index] for index in sorted(rng.sample(range(len(colliders)), count))]
    for collider in chosen:
        collider.position = (rng.uniform(-50, 50), rng.uniform(-50, 50))
    world, probe = World(colliders), Collider(Circle(100))
    assert world.colliding(probe) == chosen
    assert world.colliding(probe, ignore=rng.sample(chosen[1:], count - 1)) == chosen[:1]

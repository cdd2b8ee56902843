"""Long play leaves memory where it began."""

import contextlib
import pickle

import numpy as np
import pytest

from abut import Box, Collider, Mask, World
from support.calls.table import SCENES, labels_of
from support.effort import scaled
from support.leaks import growth, steady_growth
from support.pickles import specimens
from support.scenes import box, point_in


def test_ten_thousand_moves_and_turns_leave_memory_where_it_began(rng):
    sprite = Collider(Mask(np.tri(40, dtype=bool)))
    world = World([sprite, *(box(*point_in(rng, 200), 9, 9) for _ in range(100))])

    def step(index):
        sprite.position, sprite.angle = point_in(rng, 200), rng.uniform(0, 360)
        world.colliding(sprite)

    assert growth(step, 10_000) < 4096


def test_a_world_with_endless_turnover_does_not_grow(rng):
    shape = Box(9, 9)
    world = World(Collider(shape, point_in(rng, 60)) for _ in range(100))

    def step(index):
        world.remove(next(iter(world)))
        world.add(Collider(shape, point_in(rng, 60), static=index % 2 == 0))
        if index % 10 == 0:
            world.events()

    assert growth(step, scaled(4000)) < 16_384


def test_the_least_leak_in_each_step_would_show():
    kept = []
    for measure in growth, steady_growth:
        assert measure(lambda index: kept.append(Box(1, 1)), 10) >= 320


@pytest.mark.parametrize("kind", SCENES, ids=lambda kind: kind.__name__)
def test_no_call_or_cycle_leaks(kind):
    """Each call has a scene of its own, since after another it might only be refused."""

    def step(index):
        for label in labels_of(kind):
            scene, call, arguments = kind.set_up(label)
            for name in arguments:
                with contextlib.suppress(*scene.refusals(name)):
                    call(**arguments | {name: "bad"})
            scene.ship.data = [scene, call(**arguments), scene.world.pairs(), scene.world.raycast((0, 0), (0, 20))]
            scene.floor.data = [scene, scene.world.events()]

    assert steady_growth(step, 10) < 320


def test_no_pickle_leaks():
    assert steady_growth(lambda index: pickle.loads(pickle.dumps(specimens())), 25) < 1000

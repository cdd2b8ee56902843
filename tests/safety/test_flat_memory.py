"""Long play leaves memory where it began. The core allocates through Python, so tracemalloc sees all of it."""

import contextlib
import gc
import pickle
import sys
import tracemalloc

import numpy as np

from abut import Box, Collider, Mask, World
from support.calls import Scene
from support.effort import scaled
from support.pickles import specimens
from support.scenes import box, point_in


def growth(step, count):
    """The bytes that `count` more steps leave allocated, after as many to warm up."""
    tracemalloc.start()
    try:
        held = []
        for _ in range(2):
            for index in range(count):
                step(index)
            gc.collect()
            (getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache)()  # They hold stray names.
            held.append(tracemalloc.get_traced_memory()[0])
        return held[1] - held[0]
    finally:
        tracemalloc.stop()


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


def test_no_call_or_cycle_leaks():
    def step(index):
        scene = Scene()
        for collider in scene.colliders:
            collider.data = [scene, scene.world.pairs(), scene.world.raycast((0, 0), (0, 20)), scene.world.events()]
        for call, arguments in scene.calls().values():
            for spoiled in [{}, *({name: "bad"} for name in arguments)]:
                with contextlib.suppress(TypeError, ValueError, LookupError):
                    scene.spare.data = [scene.spare.data, call(**arguments | spoiled)]
        pickle.loads(pickle.dumps(specimens()))

    assert growth(step, scaled(25)) < 1000

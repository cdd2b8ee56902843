"""Rays with senders, one-way sides and a radius, and sight."""

import pickle
from functools import partial

import numpy as np

from abut import Box, Capsule, Circle, Collider
from support.calls.large import Large, rows
from support.calls.scene import Scene, reading
from support.scenes import box


class Lookout(Scene):
    """The hero's body sends the rays. A ledge lies between it and the floor, and pillars stand round it."""

    def __init__(self):
        super().__init__()
        self.world.add(
            box(-20, 9, 8, 0.5, blocks=True, one_way=(0, -1)), Collider(Capsule((0, 0), (3, 1), 1), (-9, -3))
        )
        self.world.add(Collider(Circle(0.3), (x, -8)) for x in (-12, -6))

    def calls(self):
        world, body = self.world, self.body
        ray = {"start": (-9, 8), "end": (-29, 12), "sender": body, "one_way": True}
        sweep = {"collider": body, "delta": (-9, 1), "one_way": True}
        rays = {"starts": np.full((2, 2), (-9.0, 8)), "ends": np.array([(-29.0, 12), (9, 0)]), "one_way": True}
        found = world.raycast_many(**rays)
        stored = pickle.dumps(found)
        looking = {"point": (-9, 8), "angle": -60, "spread": 200, "sender": body}
        curves = {"radius": 30, "tolerance": 0.01}
        return {
            "World.raycast from a sender": (world.raycast, ray),
            "World.raycast_all from a sender": (world.raycast_all, ray),
            "World.raycast_many from senders": (world.raycast_many, rays | {"senders": [body.id, -1], "radius": 0.5}),
            "World.raycast_many from one sender": (
                lambda senders: world.raycast_many(**rays, senders=senders),
                {"senders": body},
            ),
            "World.sweep one way": (world.sweep, sweep),
            "World.sweep_all one way": (world.sweep_all, sweep),
            "World.sweep_many one way": (
                lambda one_way: world.sweep_many(self.batch, [(-19, 9), (-19, 9)], one_way=one_way),
                {"one_way": True},
            ),
            "World.visible": (partial(world.visible, **curves), looking | {"layers": 1, "ignore": [self.rock]}),
            # A view of a million corners is too slow to put to every use, so this row gives only its bounds.
            "World.visible with curves": (
                lambda **given: (view := world.visible(**looking | given)) and view.bounds,
                curves,
            ),
            "Rays attributes": reading(found),
            "Rays as a stored result": (lambda: pickle.loads(stored), {}),
        }


class Forest(Large):
    """So many trees that a view outgrows its first spans and guides."""

    def __init__(self):
        super().__init__()
        tree, places = Box(0.2, 0.2), np.random.default_rng(1).uniform(250, 350, (160, 2))
        self.world.add(Collider(tree, place, static=True) for place in places.tolist())

    def calls(self):
        return rows({"World.visible": partial(self.world.visible, (300, 300), 80, tolerance=9)})


SCENES = [Lookout, Forest]

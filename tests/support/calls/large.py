"""Jobs that outgrow the kernel's buffers on the stack, so that it must allocate, and that release the GIL.

The rows take no arguments, since the other tables try those.
"""

from functools import partial
from typing import ClassVar

import numpy as np

from abut import Batch, Box, Character, Circle, Collider, Mask, Polygon
from support.calls.scene import Scene, meddling
from support.scenes import box

COUNT = 110  # A buffer holds 96 pointers before it allocates.
BALLS, CRATES = 2, 4
ZIGZAG = [(x, x % 2) for x in range(200)] + [(199, 9), (0, 9)]


def rows(table):
    return {f"{label}, large": (call, {}) for label, call in table.items()}


class Large(Scene):
    MEDDLING: ClassVar = meddling("empties the world")

    def state(self):
        return self.world_state()

    def check_sound(self):
        self.world._validate()


class Throng(Large):
    """A row of balls that overlap, over a row of crates on narrow tiles."""

    def __init__(self):
        super().__init__()
        ball, crate, tile = Circle(0.6), Box(1, 2), Box(1, 1)
        self.world.add(balls := [Collider(ball, (100 + x, -5), layer=BALLS) for x in range(COUNT)])
        self.world.add(Collider(tile, (90 + x, 0), blocks=True, static=True) for x in range(COUNT))
        self.world.add(Collider(crate, (100 + x, -2), layer=CRATES, blocks=True) for x in range(30))
        self.balls, self.first_ball = Batch(balls), balls[0]

    def calls(self):
        world, balls, plough, net = self.world, self.balls, box(95, -6, 2, 5.5), box(90, -9, 200, 20)
        deltas, places = np.tile((0.5, 9.0), (COUNT, 1)), balls.positions()
        ignored, newcomers = list(world)[4 : 4 + COUNT], [box(3 * x, 40, 4, 4) for x in range(70)]
        slab = box(95, -1, 100, 1)
        giant = Character(world, slab)
        return rows(
            {
                "World.add": partial(world.add, *newcomers),
                "World.remove": partial(world.remove, ignored),
                "World.overlapping": partial(world.overlapping, net, ignore=ignored),
                "World.move": partial(world.move, plough, (40, 0), slip=1, push=CRATES),
                "World.test_move": partial(world.test_move, plough, (120, 0), sense=BALLS),
                "World.rotate": partial(world.rotate, box(90, -3.5, 120, 1), 20, slip=2),
                "World.sweep_all": partial(world.sweep_all, plough, (30, 0), turn=90),
                "World.pairs": partial(world.pairs, between=(BALLS, BALLS), contacts=True),
                "World.sweep_many": partial(world.sweep_many, balls, deltas, ignore=ignored),
                "World.sweep_many together": partial(world.sweep_many, balls, deltas, together=True),
                "World.move_many": partial(world.move_many, balls, deltas, slip=1),
                "World.separate": partial(world.separate, balls),
                "World.blocked_many": partial(world.blocked_many, self.isles, places + 4),
                "World.raycast_many": partial(world.raycast_many, (150, -50), places + 9, ignore=ignored),
                "Batch.place": partial(balls.place, places + 1),
                "Character.move": partial(giant.move, (1, 1), ignore=list(world)[-30:]),
            }
        )


class Rubble(Large):
    """A mask of many islands, and a long concave polygon across it."""

    def __init__(self):
        super().__init__()
        self.rubble = Collider(Mask(np.indices((2, 36)).sum(axis=0) % 2), (100, 0), angle=1)
        self.world.add(self.rubble)

    def calls(self):
        rubble, saw = self.rubble, Collider(Polygon(ZIGZAG), (90, 1))
        return rows(
            {
                "Polygon": partial(Polygon, ZIGZAG),
                "Mask.islands": Mask.from_text("#." * 140).islands,
                "Collider.break_off": partial(rubble.break_off, (0, 0, 9, 2)),
                "Collider.outline": rubble.outline,
                "Collider.overlap_area": partial(rubble.overlap_area, saw),
                "Collider.erase": partial(rubble.erase, saw),
                "Collider.sweep": partial(rubble.sweep, (0, 30), Collider(saw.shape, (90, 20)), turn=20),
            }
        )


SCENES = [Throng, Rubble]

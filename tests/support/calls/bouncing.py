"""The calls that bounce a ball, walk on painted ground, or break it off its anchors."""

import numpy as np

from abut import Batch, Character, Circle, Collider, Mask
from support.calls.scene import Scene
from support.scenes import box


class Hillside(Scene):
    """A painted slope under a roof, with a loose clod in its mask. Only the world holds the roof."""

    def __init__(self):
        super().__init__()
        y, x = np.indices((40, 60))
        self.hill = Collider(Mask((y >= 36 - x // 3) | (x + y < 3)), (200, 0), blocks=True, smooth=True)
        self.balls = [Collider(Circle(2), (210 + 6 * index, 20)) for index in range(3)]
        walker, self.post = box(230, 8, 4, 10), box(199, 30, 1, 20)
        self.colliders += [self.hill, *self.balls, walker, self.post]
        self.world.add(self.hill, *self.balls, walker, box(225, 0, 30, 2, blocks=True))
        self.walker, self.volley = Character(self.world, walker), Batch(self.balls)
        self.characters += [self.walker]

    def calls(self):
        world, ball = self.world, self.balls[0]
        return {
            "World.move with a bounce": (lambda bounce: world.move(ball, (3, 20), bounce=bounce), {"bounce": 0.5}),
            "World.test_move with a bounce": (
                lambda bounce: world.test_move(ball, (3, 20), bounce=bounce),
                {"bounce": 0.5},
            ),
            "World.move_many with a bounce": (
                lambda bounce: world.move_many(self.volley, [(3, 20)] * 3, bounce=bounce),
                {"bounce": 0.5},
            ),
            "Character.move on a painted slope": (self.walker.move, {"delta": (9, 9)}),
            "Character.move into a ceiling": (self.walker.move, {"delta": (0, -9)}),
            "Collider.break_off with anchors": (self.hill.break_off, {"anchors": [self.post]}),
        }


SCENES = [Hillside]

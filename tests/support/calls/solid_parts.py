"""The calls that a body of several shapes makes."""

import numpy as np

from abut import Batch, Box, Character, Circle, Collider, Mask
from support.calls.scene import Scene
from support.scenes import box


class Convoy(Scene):
    """Two trucks that overlap, beside a wall. One has a part in no world, which only its parent holds."""

    def __init__(self):
        super().__init__()
        self.truck, self.other, self.cab = box(100, -4, 4, 4), box(105, -5, 4, 4), Collider(Mask([[1, 1], [0, 1]]))
        self.cab.attach(self.truck, (4, 0), solid=True)
        Collider(Circle(1)).attach(self.cab, (2, 0), solid=True)
        trailer = box(0, 0, 3, 2)
        trailer.attach(self.other, (4, 0), solid=True)
        self.colliders += [self.truck, self.other, self.cab]
        self.world.add(self.truck, self.other, self.cab, trailer)
        self.world.add(box(90, 0, 60, 4, blocks=True), box(120, -20, 2, 20, blocks=True))
        self.driver = Character(self.world, self.truck)
        self.characters.append(self.driver)
        self.trucks, self.cab_and_other = Batch([self.truck, self.other]), Batch([self.cab, self.other])

    def calls(self):
        world, truck, deltas = self.world, self.truck, {"deltas": np.array([(30.0, 1), (-3, 0)])}
        ahead = {"delta": (30, 1)}
        table = {
            "World.move": (lambda delta: world.move(truck, delta, slip=1, push=1, sense=1), ahead),
            "World.rotate": (lambda degrees: world.rotate(truck, degrees, slip=1), {"degrees": 170}),
            "World.colliding": (lambda layers: world.colliding(truck, layers=layers), {"layers": 1}),
            "World.sweep_all": (lambda delta: world.sweep_all(truck, delta, turn=40), ahead),
            "World.sweep_many": (lambda deltas: world.sweep_many(self.trucks, deltas, together=True), deltas),
            "World.move_many": (lambda deltas: world.move_many(self.trucks, deltas), deltas),
            "World.separate": (lambda: world.separate(self.cab_and_other), {}),
            "Character.move": (lambda delta: self.driver.move(delta), ahead),
            "Character.resize": (lambda shape: self.driver.resize(shape), {"shape": Box(2, 3)}),
        }
        return {f"{name} with parts": row for name, row in table.items()}


SCENES = [Convoy]

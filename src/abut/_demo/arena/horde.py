"""Thousands of enemies, each an exact sprite, moved and kept apart by two calls a frame."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from abut import Batch, Circle, Collider, Mask, World
from abut._demo.arena.flow import CELL, Floats, FlowField
from abut._demo.arena.level import BOTTOM, BULLET, ENEMY, PLAYER, SWORD, TOP, WALL
from abut._demo.paint import Point
from abut._demo.scene import WIDTH

SLOWEST, FASTEST = 22, 44  # pixels a second
_MEETS = WALL | PLAYER | ENEMY | BULLET | SWORD


class Horde:
    def __init__(self, world: World, masks: list[Mask], count: int) -> None:
        self.world = world
        self.random = np.random.default_rng(count)
        self.species = self.random.integers(len(masks), size=count)
        self.speeds = self.random.uniform(SLOWEST, FASTEST, (count, 1))
        self.colliders = [
            Collider(masks[index], origin="center", layer=ENEMY, collides_with=_MEETS, data="enemy")
            for index in self.species
        ]
        world.add(self.colliders)
        self.batch = Batch(self.colliders)
        self.batch.place(self._entrances(count, depth=36))
        self.flow = FlowField(world, Collider(Circle(CELL * 0.6), layer=ENEMY, collides_with=WALL, data="walker"))

    def steps_toward(self, goal: Point, dt: float) -> Floats:
        return self.flow.directions(self.batch.positions(), goal) * self.speeds * dt

    def advance(self, steps: Floats) -> None:
        self.world.move_many(self.batch, steps)
        self.world.separate(self.batch, iterations=1)

    def slay(self, ids: NDArray[np.int64]) -> Floats:
        """Sends the enemies among these ids back to the edge, and gives where they fell."""
        rows = self.batch.rows(ids)
        is_hit = np.zeros(len(self.batch), bool)
        is_hit[rows[rows >= 0]] = True
        positions = self.batch.positions()
        fallen = positions[is_hit]
        if len(fallen):
            positions[is_hit] = self._entrances(len(fallen), depth=0)
            self.batch.place(positions)
        return fallen

    def _entrances(self, count: int, depth: float) -> Floats:
        """Places on the arena's edge, or up to `depth` inside it."""
        low, high = np.array([0, TOP]), np.array([WIDTH, BOTTOM])
        places = self.random.uniform(low, high, (count, 2))
        axes, inset = self.random.integers(2, size=count), self.random.uniform(0, depth, count)
        places[np.arange(count), axes] = np.where(
            self.random.random(count) < 0.5, low[axes] + inset, high[axes] - inset
        )
        return places

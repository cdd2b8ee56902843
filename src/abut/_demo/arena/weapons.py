"""A pool of bullets that one call sweeps, and a sword that is swept as it swings."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from abut import Batch, Circle, Collider, Mask, World
from abut._demo.arena.flow import Floats
from abut._demo.arena.level import BULLET, ENEMY, SWORD, WALL
from abut._demo.paint import Point

# Pixels, degrees and seconds.
BULLETS = 256
BULLET_SPEED, BULLET_LIFE = 900, 1.0
FIRE_RATE, SPREAD = 150, 9
SWING_ARC, SWING_SPEED = 160, 1100


class Gun:
    def __init__(self, world: World) -> None:
        self.world = world
        shape = Circle(1.5)
        pool = [Collider(shape, layer=BULLET, collides_with=WALL | ENEMY, data="bullet") for _ in range(BULLETS)]
        world.add(pool)
        self.batch = Batch(pool)
        self.positions, self.velocities = np.zeros((BULLETS, 2)), np.zeros((BULLETS, 2))
        self.lives = np.zeros(BULLETS)  # seconds left; a bullet with none is back in the pool
        self.random = np.random.default_rng(0)
        self._rounds_due = 0.0

    def fire(self, muzzle: Point, degrees: float, dt: float) -> None:
        count, self._rounds_due = divmod(self._rounds_due + FIRE_RATE * dt, 1)
        rows = np.flatnonzero(self.lives <= 0)[: int(count)]
        headings = np.radians(self.random.normal(degrees, SPREAD, len(rows)))
        self.positions[rows], self.lives[rows] = muzzle, BULLET_LIFE
        self.velocities[rows] = BULLET_SPEED * np.stack([np.cos(headings), np.sin(headings)], axis=1)

    def fly(self, dt: float) -> NDArray[np.int64]:
        """Moves each bullet up to the first thing in its way, and gives the ids of what was hit."""
        steps: Floats = self.velocities * dt
        self.batch.place(self.positions, enabled=self.lives > 0)
        hits = self.world.sweep_many(self.batch, steps)
        self.positions += steps * hits.fractions[:, None] * (self.lives > 0)[:, None]
        self.lives = np.where(hits.ids >= 0, 0, self.lives - dt)
        return hits.ids


class Sword:
    def __init__(self, world: World, owner: Collider, mask: Mask) -> None:
        self.world = world
        self.collider = Collider(mask, origin=(-6, mask.height / 2), layer=SWORD, collides_with=ENEMY, data="sword")
        world.add(self.collider)
        self.collider.attach(owner, owner.origin, angle=-SWING_ARC / 2)
        self.degrees_left = 0.0  # of the present swing, with its sign
        self._direction = -1

    def start_swing(self) -> None:
        """Forehand and backhand by turns."""
        if self.degrees_left == 0:
            self._direction = -self._direction
            self.degrees_left = self._direction * SWING_ARC

    def swing(self, dt: float) -> NDArray[np.int64]:
        """Swings further, and gives the ids of all that the blade passed through, however far it went in one frame."""
        turn = min(max(self.degrees_left, -SWING_SPEED * dt), SWING_SPEED * dt)
        hits = self.world.sweep_all(self.collider, (0, 0), turn=turn) if turn else []
        self.collider.angle += turn
        self.degrees_left -= turn
        return np.array([hit.collider.id for hit in hits], np.int64)

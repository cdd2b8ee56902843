"""A grenade: it bounces off the slope of the ground, then blows a hole in it."""

from __future__ import annotations

import pygame

from abut import Circle, Collider, World
from abut._demo.platformer.level import SCENERY

# Pixels and seconds.
THROW_SPEED = 380
GRAVITY = 1000
FUSE = 1.4
BLAST_RADIUS = 32
BOUNCE = 0.5  # the share of its speed into the ground that comes back
DRAG = 3  # the share of its speed that it loses in a second on the ground


class Grenade:
    def __init__(self, world: World, position: pygame.Vector2, direction: pygame.Vector2) -> None:
        self.world = world
        self.collider = Collider(Circle(4), position, collides_with=SCENERY, data="grenade")
        world.add(self.collider)
        self.velocity = direction.normalize() * THROW_SPEED
        self.fuse = FUSE

    def update(self, dt: float) -> None:
        self.fuse -= dt
        self.velocity.y += GRAVITY * dt
        move = self.world.move(self.collider, self.velocity * dt, bounce=BOUNCE)
        self.velocity = pygame.Vector2(move.velocity) / dt
        if move.hits:
            self.velocity *= 1 - DRAG * dt

    def explode(self) -> Collider:
        """Leaves the world, and gives the shape of its blast."""
        self.world.remove(self.collider)
        return Collider(Circle(BLAST_RADIUS), self.collider.position)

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
DRAG = 0.4  # the speed lost along the ground, for each unit of speed into it
SLOPE_RADIUS = 8  # several pixels of terrain, so that a staircase reads as a slope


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
        hits = self.world.move(self.collider, self.velocity * dt).hits
        if hits:
            hit = hits[0]
            self._bounce(pygame.Vector2(hit.collider.surface_normal(hit.point, SLOPE_RADIUS) or hit.normal))

    def _bounce(self, normal: pygame.Vector2) -> None:
        impact = -self.velocity.dot(normal)
        if impact > 0:
            along = self.velocity + normal * impact
            self.velocity = along.move_towards((0, 0), DRAG * impact) + normal * impact * BOUNCE

    def explode(self) -> Collider:
        """Leaves the world, and gives the shape of its blast."""
        self.world.remove(self.collider)
        return Collider(Circle(BLAST_RADIUS), self.collider.position)

"""Steering a collider with the arrow keys."""

from __future__ import annotations

import pygame

from abut import Collider, World
from abut._demo.scene import HEIGHT, WIDTH, Controls

SPEED = 220  # pixels a second
TURN = 20  # degrees a second


class Player:
    """Keeps turning, and goes where the keys say. The world stops both at whatever blocks."""

    def __init__(self, world: World, collider: Collider) -> None:
        self.world = world
        self.collider = collider

    def update(self, controls: Controls, dt: float) -> None:
        step = pygame.Vector2(controls.axis(pygame.K_LEFT, pygame.K_RIGHT), controls.axis(pygame.K_UP, pygame.K_DOWN))
        if step:
            step.scale_to_length(SPEED)
        x, y = self.collider.position
        on_screen = pygame.math.clamp(step.x * dt, -x, WIDTH - x), pygame.math.clamp(step.y * dt, -y, HEIGHT - y)
        self.world.rotate(self.collider, TURN * dt)
        self.world.move(self.collider, on_screen)

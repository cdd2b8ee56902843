"""Steering a collider with the arrow keys."""

from __future__ import annotations

import pygame

from abut import Collider
from abut._demo.paint import Point
from abut._demo.scene import BAR_HEIGHT, HEIGHT, WIDTH, Controls

SPEED = 220  # pixels a second


def step_from(controls: Controls, collider: Collider, dt: float) -> Point:
    """Where the keys say to go, cut short so that the collider stays on the screen and between the bars of text."""
    step = pygame.Vector2(controls.axis(pygame.K_LEFT, pygame.K_RIGHT), controls.axis(pygame.K_UP, pygame.K_DOWN))
    if step:
        step.scale_to_length(SPEED * dt)
    left, top, right, bottom = collider.bounds
    clamp = pygame.math.clamp
    return clamp(step.x, -left, WIDTH - right), clamp(step.y, BAR_HEIGHT - top, HEIGHT - BAR_HEIGHT - bottom)

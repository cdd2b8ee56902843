"""Guards, who walk their rounds and turn to whoever they see."""

from __future__ import annotations

from collections.abc import Sequence

import pygame

from abut import Circle, Collider, World
from abut._demo.paint import Point
from abut._demo.stealth.level import GUARD, PLAYER, SOLID

_SPEED, _TURN_RATE = 42, 150  # pixels and degrees a second
_REACH, _SPREAD = 150, 64  # of the cone of sight


class Guard:
    def __init__(self, world: World, patrol: Sequence[Point]) -> None:
        self.world, self.patrol, self._next = world, patrol, 1
        self.collider = Collider(Circle(9), patrol[0], layer=GUARD, collides_with=PLAYER, data="guard")
        self.collider.angle = self._bearing_of(patrol[1])
        world.add(self.collider)
        self.view: Collider | None = None
        self.is_alert = False

    def walk(self, player: Collider, dt: float) -> None:
        """It stands still until it faces the way that it is going."""
        goal = player.position if self.is_alert else self.patrol[self._next]
        turn = (self._bearing_of(goal) - self.collider.angle + 180) % 360 - 180
        self.collider.angle += pygame.math.clamp(turn, -_TURN_RATE * dt, _TURN_RATE * dt)
        if not self.is_alert and abs(turn) < 20:
            self.collider.position = pygame.Vector2(self.collider.position).move_towards(goal, _SPEED * dt)
            if self.collider.position == goal:
                self._next = (self._next + 1) % len(self.patrol)

    def look_for(self, player: Collider) -> None:
        """The player's layer is left out, so that the view covers the player rather than stopping there."""
        body = self.collider
        self.view = self.world.visible(
            body.position, _REACH, angle=body.angle, spread=_SPREAD, layers=SOLID | GUARD, sender=body
        )
        self.is_alert = self.view is not None and self.view.overlaps(player)

    def _bearing_of(self, point: Point) -> float:
        return (pygame.Vector2(point) - self.collider.position).as_polar()[1]

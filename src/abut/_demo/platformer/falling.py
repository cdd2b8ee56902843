"""Things that only fall: crates and loose earth."""

from __future__ import annotations

from abut import Character, Collider, World

GRAVITY, TOP_SPEED = 1400, 500  # pixels and seconds


class Falling:
    """As a `Character` it rests on slopes, rides platforms, and carries whatever stands on it."""

    def __init__(self, world: World, collider: Collider) -> None:
        world.add(collider)
        self.collider = collider
        self.character = Character(world, collider, max_slope=70)
        self.speed = 0.0

    def update(self, dt: float) -> None:
        self.speed = min(self.speed + GRAVITY * dt, TOP_SPEED)
        self.character.move((0, self.speed * dt))
        if self.character.on_floor:
            self.speed = 0

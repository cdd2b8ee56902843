"""What the scenes share: the screen's size, the player's input and the colours of the kinds."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field

import pygame

from abut import Collider, CollisionKind, Event, World
from abut._demo.paint import Color, Point

WIDTH, HEIGHT = SIZE = 800, 480
BAR_HEIGHT = 28  # of the text along the top and the bottom
KIND_COLORS: dict[CollisionKind, Color] = {
    CollisionKind.TOUCHING: (255, 218, 51),
    CollisionKind.OVERLAPPING: (255, 66, 66),
}


@dataclass
class Controls:
    """One frame's input, from a player or from a script."""

    held: set[int] = field(default_factory=set)  # keys, and mouse buttons as `pygame.BUTTON_LEFT` and so on
    pressed: set[int] = field(default_factory=set)  # those that went down in this frame
    mouse: Point = (WIDTH * 0.8, HEIGHT * 0.4)
    wheel: float = 0

    def axis(self, negative: int, positive: int) -> int:
        return (positive in self.held) - (negative in self.held)


class Scene(ABC):
    """A world and its picture. A collider's `data` is the name that a recording prints for it."""

    instructions: str
    script_seconds: float
    world: World

    @abstractmethod
    def update(self, controls: Controls, dt: float) -> None: ...

    @abstractmethod
    def draw(self, screen: pygame.Surface) -> None: ...

    @abstractmethod
    def status(self) -> str:
        """A few words for the corner of the screen."""

    @abstractmethod
    def script(self, time: float) -> Controls:
        """What is held at this time in the scripted run."""

    def changes(self) -> Sequence[Event]:
        """The changes of kind in the last update."""
        return self.world.events()


def deepest_kind(world: World, collider: Collider) -> CollisionKind:
    kinds = (collider.collision_kind(other) for other in world.colliding(collider))
    return max(kinds, default=CollisionKind.SEPARATED)


def held_at(time: float, presses: Sequence[tuple[float, float, int]]) -> set[int]:
    """The keys that are down, from a script of (from, until, key)."""
    return {key for start, end, key in presses if start <= time < end}

"""Running time backward. The world saves its colliders, pixels and characters; the game saves its own few numbers."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from typing import Any

import pygame

from abut import World

FRAMES = 1200


class Timeline:
    def __init__(self, world: World) -> None:
        self.world = world
        self.moments: deque[Any] = deque(maxlen=FRAMES)

    def record(self, actors: Iterable[object]) -> None:
        self.moments.append((self.world.save(), [(actor, _attributes_of(actor)) for actor in actors]))

    def step_back(self) -> None:
        if self.moments:
            state, actors = self.moments.pop()
            self.world.restore(state)
            for actor, attributes in actors:
                vars(actor).update(attributes)


def _attributes_of(actor: object) -> dict[str, Any]:
    """Lists and vectors change in place, so they are copied."""
    return {
        name: item.copy() if isinstance(item, list | pygame.Vector2) else item for name, item in vars(actor).items()
    }

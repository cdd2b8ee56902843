"""Drawing the arena. Nothing here changes the game."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Sequence

import numpy as np
import pygame

from abut import Collider
from abut._demo.arena import art
from abut._demo.arena.flow import Floats
from abut._demo.arena.horde import Horde
from abut._demo.arena.weapons import SWING_ARC, Gun, Sword
from abut._demo.paint import polar
from abut.adapters.pygame import blit

_TRACER, _TRACER_SECONDS = (255, 226, 130), 0.012
_TRAIL, _TRAIL_DEGREES, _TRAIL_WIDTH, _REACH = (170, 214, 255), 90, 22, 78
_SPLATTER_FRAMES = 8


class Picture:
    def __init__(self, walls: Sequence[Collider]) -> None:
        self.backdrop = art.ground(walls)
        self.enemies, self.knight, self.sword = art.enemies(), art.knight(), art.sword()
        self.splatters: deque[Floats] = deque(maxlen=_SPLATTER_FRAMES)

    def splatter(self, places: Floats) -> None:
        self.splatters.appendleft(places)

    def draw(self, screen: pygame.Surface, player: Collider, horde: Horde, gun: Gun, sword: Sword) -> None:
        screen.blit(self.backdrop, (0, 0))
        corners = np.rint(horde.batch.positions() - np.divide(self.enemies[0].get_size(), 2))
        for species, image in enumerate(self.enemies):
            xs, ys = corners[horde.species == species].T.tolist()
            screen.fblits((image, corner) for corner in zip(xs, ys, strict=True))
        for age, places in enumerate(self.splatters):
            color = pygame.Color("white").lerp((150, 40, 60), age / _SPLATTER_FRAMES)
            for place in places.tolist():
                pygame.draw.circle(screen, color, place, 3 + age // 2, 1 if age > 1 else 0)
        flying = gun.lives > 0
        tails = gun.positions[flying] - gun.velocities[flying] * _TRACER_SECONDS
        for head, tail in zip(gun.positions[flying].tolist(), tails.tolist(), strict=True):
            pygame.draw.line(screen, _TRACER, tail, head, 2)
        if sword.degrees_left:
            _draw_trail(screen, sword)
        blit(screen, self.sword, sword.collider)
        blit(screen, self.knight, player)


def _draw_trail(screen: pygame.Surface, sword: Sword) -> None:
    """A crescent that thins out behind the blade's tip."""
    blade, hand = sword.collider, pygame.Vector2(sword.collider.position)
    behind = math.copysign(min(SWING_ARC - abs(sword.degrees_left), _TRAIL_DEGREES), -sword.degrees_left)
    shares = np.linspace(0, 1, 10).tolist()
    outer = [hand + polar(_REACH, blade.angle + behind * share) for share in shares]
    inner = [hand + polar(_REACH - _TRAIL_WIDTH * (1 - share), blade.angle + behind * share) for share in shares]
    pygame.draw.polygon(screen, _TRAIL, outer + inner[::-1])

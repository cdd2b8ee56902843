"""Drawing the vault. Nothing here changes the game."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pygame

from abut import Collider
from abut._demo.scene import HEIGHT, SIZE, WIDTH
from abut._demo.stealth import art
from abut._demo.stealth.guards import Guard
from abut._demo.stealth.level import Lamp
from abut.adapters.pygame import blit

FOG_SCALE = 2  # screen pixels along each side of one of the fog's
_AMBIENT, _THROUGH_FOG = (26, 28, 48), 96  # the second is the share of the light that shows, out of 255
_CALM, _ALERT, _GEM = (74, 70, 16), (150, 20, 20), (120, 255, 240)


class Light(NamedTuple):
    lamp: Lamp
    view: Collider | None  # None while something covers the lamp


class Picture:
    def __init__(self, walls: Collider, furniture: Sequence[Collider]) -> None:
        self.floor, self.masonry, self.fan = art.floor(), art.masonry(), art.fan()
        furnishings = art.furniture(furniture)
        self.masonry.blit(furnishings, (0, 0))
        self.furniture = pygame.surfarray.array_alpha(furnishings)
        self.guard, self.thief = (
            art.figure((214, 72, 72), (250, 214, 120), 9),
            art.figure((60, 210, 190), (236, 240, 250), 7),
        )
        self.fog, self._stencil = pygame.Surface(SIZE, depth=32), pygame.Surface(SIZE, depth=32)
        self.repaint_walls(walls)

    def repaint_walls(self, walls: Collider) -> None:
        pygame.surfarray.pixels_alpha(self.masonry)[:] = np.asarray(walls.shape).T * np.uint8(255) | self.furniture

    def repaint_fog(self, fog: Collider) -> None:
        shades = np.where(np.asarray(fog.shape).T, np.uint32(_THROUGH_FOG * 0x010101), np.uint32(0xFFFFFF))
        small = pygame.Surface(shades.shape, depth=32)
        pygame.surfarray.blit_array(small, shades)
        pygame.transform.scale(small, SIZE, self.fog)

    def draw_lit_floor(self, screen: pygame.Surface, lights: Sequence[Light], guards: Sequence[Guard]) -> None:
        """The lights are added up, and the floor and the fog then darken the sum."""
        screen.fill(_AMBIENT)
        for lamp, view in lights:
            if view is not None:
                glow = art.glow(lamp.color, math.ceil(lamp.reach))
                self._cut_stencil(view, (255, 255, 255))
                area = self._stencil.blit(glow, glow.get_rect(center=view.position), None, pygame.BLEND_RGB_MULT)
                screen.blit(self._stencil, area, area, pygame.BLEND_RGB_ADD)
        screen.blit(self.floor, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
        for guard in guards:
            if guard.view is not None:
                area = self._cut_stencil(guard.view, _ALERT if guard.is_alert else _CALM)
                screen.blit(self._stencil, area, area, pygame.BLEND_RGB_ADD)
        for lamp, view in lights:
            pygame.draw.aacircle(screen, (255, 252, 236), lamp.place if view is None else view.position, 2.5)

    def _cut_stencil(self, view: Collider, color: tuple[int, int, int]) -> pygame.Rect:
        """Draws a view on black, and gives the area that it takes up."""
        left, top, right, bottom = view.bounds
        area = pygame.Rect(left, top, right - left + 2, bottom - top + 2).clip(0, 0, WIDTH, HEIGHT)
        self._stencil.set_clip(area)
        self._stencil.fill(0)
        pygame.draw.polygon(self._stencil, color, view.outline()[0])
        return area

    def draw_things(
        self,
        screen: pygame.Surface,
        fans: Sequence[Collider],
        gems: Sequence[Collider],
        guards: Sequence[Guard],
        player: Collider,
        alarm: float,
    ) -> None:
        for gem in gems:
            pygame.draw.polygon(screen, _GEM, gem.outline()[0])
        for guard in guards:
            _draw_figure(screen, self.guard, guard.collider)
        screen.blit(self.fog, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
        screen.blit(self.masonry, (0, 0))
        for fan in fans:
            blit(screen, self.fan, fan)
        _draw_figure(screen, self.thief, player)
        if alarm > 0:
            ring = pygame.FRect(0, 0, 30, 30).move_to(center=player.position)
            pygame.draw.arc(screen, (255, 240, 240), ring, math.pi / 2, math.pi / 2 + math.tau * alarm, 3)


def _draw_figure(screen: pygame.Surface, image: pygame.Surface, body: Collider) -> None:
    turned = pygame.transform.rotozoom(image, -body.angle, 1)
    screen.blit(turned, turned.get_rect(center=body.position))

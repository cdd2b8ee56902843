"""Boxes and circles, coloured by how they meet. Only the square blocks."""

from __future__ import annotations

import math

import pygame

from abut import Box, Circle, Collider, World
from abut._demo.paint import Color, Painting, Point, blend
from abut._demo.scene import KIND_COLORS, SIZE, Controls, Scene, deepest_kind, held_at
from abut._demo.steering import step_from

_TURN_SPEED = 20  # degrees a second
_PRESSES = [
    (0.1, 1.5, pygame.K_RIGHT),
    (1.1, 2.1, pygame.K_UP),
    (1.5, 2.9, pygame.K_RIGHT),
    (2.9, 3.9, pygame.K_DOWN),
    (3.5, 4.6, pygame.K_RIGHT),
]


class Shapes(Scene):
    instructions = "Arrow keys: move.   Only the square blocks.   Yellow: Touching.   Red: Overlapping."
    script_seconds = 5

    def __init__(self) -> None:
        self.player = Collider(Box(50, 80), (90, 250), origin="center", data="player")
        self.bar = Collider(Box(40, 200), (500, 250), origin="center", data="bar")
        self.box = Collider(Box(100, 100), (220, 190), blocks=True, data="box")
        self.still_circle = Collider(Circle(44), (150, 386), data="still circle")
        self.moving_circle = Collider(Circle(36), (700, 240), data="moving circle")
        self.colors = {
            self.box: (132, 146, 178),
            self.bar: (162, 122, 255),
            self.still_circle: (70, 160, 255),
            self.moving_circle: (70, 214, 240),
            self.player: (76, 224, 150),
        }
        self.world = World(self.colors)
        self.time = 0.0
        self.backdrop = _graph_paper()

    def update(self, controls: Controls, dt: float) -> None:
        self.time += dt
        self.bar.angle = -35 * self.time
        self.moving_circle.y = 240 - 150 * math.sin(1.2 * self.time)
        self.world.rotate(self.player, _TURN_SPEED * dt)
        self.world.move(self.player, step_from(controls, self.player, dt))

    def draw(self, screen: pygame.Surface) -> None:
        screen.blit(self.backdrop, (0, 0))
        for collider, own_color in self.colors.items():
            (corners,) = collider.outline()
            _draw_solid(screen, corners, KIND_COLORS.get(deepest_kind(self.world, collider), own_color))
        for other in self.world.colliding(self.player):
            if contact := self.player.contact(other):
                tip = pygame.Vector2(contact.point) + pygame.Vector2(contact.normal) * 24
                pygame.draw.aaline(screen, "white", contact.point, tip)
                pygame.draw.circle(screen, "white", contact.point, 4)

    def status(self) -> str:
        return f"player: {deepest_kind(self.world, self.player).name.title()}"

    def script(self, time: float) -> Controls:
        return Controls(held_at(time, _PRESSES))


def _draw_solid(screen: pygame.Surface, corners: list[Point], color: Color) -> None:
    pygame.draw.polygon(screen, (11, 13, 27), [(x + 5, y + 7) for x, y in corners])
    pygame.draw.polygon(screen, color, corners)
    pygame.draw.aalines(screen, pygame.Color(color).lerp("white", 0.5), True, corners)


def _graph_paper() -> pygame.Surface:
    paper = Painting(*SIZE, origin=(400, 240))
    glow = blend((34, 41, 74), (16, 19, 38), (paper.x**2 + 2 * paper.y**2) / 270_000)
    fine = (paper.x % 20 < 1) | (paper.y % 20 < 1)
    bold = (paper.x % 100 < 1) | (paper.y % 100 < 1)
    paper.add(paper.disc((0, 0), 500), glow + (5 * fine + 7 * bold)[..., None])
    return paper.backdrop()

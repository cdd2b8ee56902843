"""Two sprites that turn and scale, colliding by their pixels."""

from __future__ import annotations

import math

import pygame

from abut import Collider, Mask, World
from abut._demo import armoury
from abut._demo.paint import tinted
from abut._demo.scene import KIND_COLORS, Controls, Scene
from abut.adapters.pygame import blit

_PEG = (400, 62)
_SWING_DEGREES, _SWING_SECONDS = 32, 5


class Pixels(Scene):
    instructions = "Mouse: move the ball.   Wheel: scale it.   Hold the left button: push it out until Touching."
    script_seconds = _SWING_SECONDS

    def __init__(self) -> None:
        axe, ball = armoury.axe(), armoury.spiked_ball()
        self.axe = Collider(Mask.from_image(axe), _PEG, origin=armoury.AXE_PIVOT, scale=0.5, data="axe")
        self.ball = Collider(Mask.from_image(ball), Controls().mouse, origin="center", scale=0.5, data="ball")
        self.world = World([self.axe, self.ball])
        self.images = {self.axe: axe, self.ball: ball}
        self.tints = {
            (collider, kind): tinted(image, color)
            for collider, image in self.images.items()
            for kind, color in KIND_COLORS.items()
        }
        self.time = 0.0
        self.backdrop = armoury.dungeon_wall(_PEG)

    def update(self, controls: Controls, dt: float) -> None:
        self.time += dt
        self.axe.angle = _SWING_DEGREES * math.sin(self.time * math.tau / _SWING_SECONDS)
        self.ball.angle += 90 * dt
        self.ball.position = controls.mouse
        self.ball.scale = pygame.math.clamp(self.ball.scale[0] * 1.12**controls.wheel, 0.1, 3)
        if pygame.BUTTON_LEFT in controls.held and (contact := self.ball.contact(self.axe)):
            self.ball.x += contact.normal[0] * contact.depth
            self.ball.y += contact.normal[1] * contact.depth

    def draw(self, screen: pygame.Surface) -> None:
        screen.blit(self.backdrop, (0, 0))
        kind = self.ball.collision_kind(self.axe)
        for collider, image in self.images.items():
            blit(screen, self.tints.get((collider, kind), image), collider)

    def status(self) -> str:
        contact = self.ball.contact(self.axe)
        if contact is None:
            return f"Separated by {self.ball.distance(self.axe):.1f} px"
        return f"Overlapping by {contact.depth:.1f} px" if contact.depth else "Touching"

    def script(self, time: float) -> Controls:
        """Ride in the hollow, grow too big for it, shrink again, then leave and lean on the blade's edge."""
        if time < 3:
            wheel = 0.15 * ((1.6 <= time < 2.1) - (2.3 <= time < 2.8))
            return Controls(mouse=self.axe.to_world(armoury.AXE_HOLLOW), wheel=wheel)
        x, y = armoury.AXE_HOLLOW
        leaving = min((time - 3) / 0.7, 1)
        mouse = self.axe.to_world((x + 200 * leaving, y + 120 * leaving**2))
        return Controls({pygame.BUTTON_LEFT} if time > 4 else set(), mouse=mouse)

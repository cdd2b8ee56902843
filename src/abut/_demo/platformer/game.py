"""The platformer's rules."""

from __future__ import annotations

from collections.abc import Sequence

import pygame

from abut import Event
from abut._demo.platformer.grenade import Grenade
from abut._demo.platformer.hero import Hero
from abut._demo.platformer.level import COIN, Level
from abut._demo.platformer.picture import Picture
from abut._demo.scene import Controls, Scene, held_at

_PRESSES = [
    (0.0, 0.15, pygame.K_RIGHT),
    (0.05, 0.4, pygame.K_SPACE),
    (0.8, 0.9, pygame.K_DOWN),
    (1.2, 2.3, pygame.K_RIGHT),
    (3.8, 4.1, pygame.K_RIGHT),
    (5.0, 5.4, pygame.K_SPACE),
    (5.0, 5.7, pygame.K_RIGHT),
    (5.25, 5.3, pygame.K_x),
    (5.9, 6.0, pygame.K_x),
    (7.0, 8.0, pygame.K_RIGHT),
    (7.7, 7.85, pygame.K_SPACE),
]


class Platformer(Scene):
    instructions = "Arrows: run.   Space: jump.   Down: drop through a plank.   Click or X: throw a grenade."
    script_seconds = 8.5

    def __init__(self) -> None:
        self.level = Level()
        self.world = self.level.world
        self.hero = Hero(self.world)
        self.grenades: list[Grenade] = []
        self.events: Sequence[Event] = []
        self.score = 0
        self.picture = Picture(self.level)

    def update(self, controls: Controls, dt: float) -> None:
        self.level.update(dt)
        self.hero.update(controls, dt)
        self._throw(controls)
        self._burn_fuses(dt)
        self._collect_coins()

    def _throw(self, controls: Controls) -> None:
        hand = pygame.Vector2(self.hero.collider.position) - (0, 16)
        if pygame.BUTTON_LEFT in controls.pressed and (aim := controls.mouse - hand):
            self.grenades.append(Grenade(self.world, hand, aim))
        elif pygame.K_x in controls.pressed:
            self.grenades.append(Grenade(self.world, hand, pygame.Vector2(self.hero.facing, -1)))

    def _burn_fuses(self, dt: float) -> None:
        for grenade in self.grenades:
            grenade.update(dt)
            if grenade.fuse <= 0:
                self.picture.explosion(grenade.collider.position, grenade.explode(self.level.hills))
        self.grenades = [grenade for grenade in self.grenades if grenade.fuse > 0]

    def _collect_coins(self) -> None:
        self.events = self.world.events()
        for event in self.events:
            for collider in (event.a, event.b):
                if event.began and collider.layer == COIN:  # its layers let only the hero meet a coin
                    self.world.remove(collider)
                    self.score += 1
                    self.picture.sparkle(collider.position)

    def draw(self, screen: pygame.Surface) -> None:
        self.picture.draw(screen, self.hero, self.grenades)

    def status(self) -> str:
        total = len(self.level.coins)
        return f"All {total} coins! Press 4 to play again." if self.score == total else f"{self.score} of {total} coins"

    def script(self, time: float) -> Controls:
        return Controls(held_at(time, _PRESSES))

    def changes(self) -> Sequence[Event]:
        return self.events

"""The platformer's rules."""

from __future__ import annotations

from collections.abc import Sequence

import pygame

from abut import Collider, Event
from abut._demo.platformer import tour
from abut._demo.platformer.grenade import Grenade
from abut._demo.platformer.hero import Hero
from abut._demo.platformer.level import COIN, Level
from abut._demo.platformer.picture import Picture
from abut._demo.platformer.rewind import Timeline
from abut._demo.scene import Controls, Scene, held_at


class Platformer(Scene):
    instructions = "Arrows: run.   Space: jump.   Down: crouch or drop.   Click or X: grenade.   Hold R: rewind."
    script_seconds = tour.SECONDS

    def __init__(self) -> None:
        self.level = Level()
        self.world = self.level.world
        self.hero = Hero(self.world)
        self.grenades: list[Grenade] = []
        self.events: Sequence[Event] = []
        self.score = 0
        self.rewinding = False
        self.picture = Picture(self.level)
        self.timeline = Timeline(self.world)

    def update(self, controls: Controls, dt: float) -> None:
        rewinding = pygame.K_r in controls.held
        if rewinding:
            self.timeline.step_back()
            self.events = []
        else:
            self._step(controls, dt)
        self.rewinding = rewinding  # last, since stepping back restores this attribute too

    def _step(self, controls: Controls, dt: float) -> None:
        self.timeline.record([self, self.level, self.hero, *self.grenades, *self.level.falling])
        self.level.update(dt)
        self.hero.update(controls, dt)
        self._throw(controls)
        self._burn_fuses(dt)
        self._collect_coins()

    def _throw(self, controls: Controls) -> None:
        hand = pygame.Vector2(self.hero.collider.x, self.hero.collider.bounds[1] + 10)
        if pygame.BUTTON_LEFT in controls.pressed and (aim := controls.mouse - hand):
            self.grenades.append(Grenade(self.world, hand, aim))
        elif pygame.K_x in controls.pressed:
            self.grenades.append(Grenade(self.world, hand, pygame.Vector2(self.hero.facing, -1)))

    def _burn_fuses(self, dt: float) -> None:
        for grenade in self.grenades:
            grenade.update(dt)
            if grenade.fuse <= 0:
                self._blast(grenade.explode())
        self.grenades = [grenade for grenade in self.grenades if grenade.fuse > 0]

    def _blast(self, brush: Collider) -> None:
        self.picture.explosion(brush.position)
        for ground in self.world.overlapping(brush):
            if ground in self.level.earth:
                for piece in self.level.dig(ground, brush):
                    self.picture.earth.adopt(piece, ground)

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
        if self.rewinding:
            self.picture.draw_rewinding(screen)

    def status(self) -> str:
        total = len(self.level.coins)
        return f"All {total} coins! Press 4 to play again." if self.score == total else f"{self.score} of {total} coins"

    def script(self, time: float) -> Controls:
        return Controls(held_at(time, tour.PRESSES), mouse=tour.MOUSE)

    def changes(self) -> Sequence[Event]:
        return self.events

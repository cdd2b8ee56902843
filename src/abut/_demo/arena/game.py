"""The arena's rules."""

from __future__ import annotations

import math
from collections.abc import Sequence
from time import perf_counter

import numpy as np
import pygame

from abut import Collider, Event, Mask, World
from abut._demo.arena import art, level
from abut._demo.arena.horde import Horde
from abut._demo.arena.picture import Picture
from abut._demo.arena.weapons import Gun, Sword
from abut._demo.scene import HEIGHT, WIDTH, Controls, Scene, held_at
from abut._demo.steering import step_from

_COUNTS = (500, 1000, 2000, 3000, 4000)
_SWING_KEYS = {pygame.K_SPACE, pygame.BUTTON_LEFT}
_PRESSES = [(0.5, 1.1, pygame.K_RIGHT), (1.1, 1.6, pygame.K_UP), (1.6, 2.0, pygame.K_RIGHT), (2.0, 6, pygame.K_SPACE)]


class Arena(Scene):
    instructions = "Arrows: run.   Mouse: aim.   Space or click: swing the sword.   Wheel: more and fewer enemies."
    script_seconds = 6

    def __init__(self) -> None:
        self.player = Collider(Mask.from_image(art.knight()), (WIDTH / 2, HEIGHT / 2), origin="center", data="player")
        self.player.layer, self.player.collides_with = level.PLAYER, level.WALL
        self.walls = level.walls()
        self.world = World([self.player, *self.walls])
        self.gun = Gun(self.world)
        self.sword = Sword(self.world, self.player, Mask.from_image(art.sword()))
        self._masks = [Mask.from_image(image) for image in art.enemies()]
        self.horde = Horde(self.world, self._masks, 2000)
        self.slain, self.collision_seconds = 0, 0.0
        self._scrolled = 0.0
        self.picture = Picture(self.walls)

    def update(self, controls: Controls, dt: float) -> None:
        self._change_count(controls.wheel)
        aim = math.degrees(math.atan2(controls.mouse[1] - self.player.y, controls.mouse[0] - self.player.x))
        self.gun.fire(self.player.position, aim, dt)
        if _SWING_KEYS & (controls.held | controls.pressed):
            self.sword.start_swing()
        steps = self.horde.steps_toward(self.player.position, dt)

        start = perf_counter()
        self.world.rotate(self.player, (aim - self.player.angle + 180) % 360 - 180, slip=4)
        self.world.move(self.player, step_from(controls, self.player, dt), slip=3)
        self.horde.advance(steps)
        trampled = np.array([enemy.id for enemy in self.world.overlapping(self.player, layers=level.ENEMY)], np.int64)
        fallen = self.horde.slay(np.concatenate([self.gun.fly(dt), self.sword.swing(dt), trampled]))
        spent = perf_counter() - start

        self.collision_seconds = 0.9 * (self.collision_seconds or spent) + 0.1 * spent
        self.slain += len(fallen)
        self.picture.splatter(fallen)

    def _change_count(self, wheel: float) -> None:
        """A touchpad scrolls by fractions of a notch, so they are added up."""
        self._scrolled, notches = math.modf(self._scrolled + wheel)
        present = _COUNTS.index(len(self.horde.batch))
        place = min(max(present + int(notches), 0), len(_COUNTS) - 1)
        if place != present:
            self.world.remove(self.horde.colliders)
            self.horde = Horde(self.world, self._masks, _COUNTS[place])

    def draw(self, screen: pygame.Surface) -> None:
        self.picture.draw(screen, self.player, self.horde, self.gun, self.sword)

    def status(self) -> str:
        milliseconds = self.collision_seconds * 1000
        return f"{len(self.horde.batch):,} enemies   {self.slain:,} slain   collision {milliseconds:.1f} ms"

    def script(self, time: float) -> Controls:
        return Controls(held_at(time, _PRESSES), mouse=(400 + 380 * math.cos(time), 240 - 200 * math.sin(time)))

    def changes(self) -> Sequence[Event]:
        """A crowd's contacts change by the thousand, which is nothing to read."""
        return ()

"""The burglary's rules."""

from __future__ import annotations

from time import perf_counter

import pygame

from abut import Box, Circle, Collider, Mask, World
from abut._demo.paint import polar
from abut._demo.scene import HEIGHT, WIDTH, Controls, Scene, held_at
from abut._demo.stealth import art, level
from abut._demo.stealth.guards import Guard
from abut._demo.stealth.level import GEM, GUARD, PLAYER, SOLID, Lamp
from abut._demo.stealth.picture import FOG_SCALE, Light, Picture
from abut._demo.steering import step_from

_PACE = 0.6  # of the speed in the other scenes
_SIGHT = 320  # how far the fog lifts
_LANTERN = Lamp(level.START, (190, 190, 170), 120)
_SPADE_RADIUS, _SPADE_REACH, _SECONDS_A_STROKE = 13, 5, 0.09
_SECONDS_TO_CATCH = 0.7
_DIG_KEYS = {pygame.K_SPACE, pygame.BUTTON_LEFT}
_PRESSES = [
    (0.3, 0.5, pygame.K_UP),
    (0.5, 2.9, pygame.K_RIGHT),
    (1.4, 2.4, pygame.K_SPACE),
    (2.9, 4.6, pygame.K_UP),
    (3.0, 4.0, pygame.K_SPACE),
    (4.6, 5.6, pygame.K_RIGHT),
]


class Stealth(Scene):
    instructions = "Arrows: sneak.   Space or click: dig ahead.   Take the gems, and keep out of the guards' sight."
    script_seconds = 7

    def __init__(self) -> None:
        self.walls, self.gems, furniture = level.walls(), level.gems(), level.furniture()
        blades = Mask.from_image(art.fan())
        self.fans = [Collider(blades, place, origin="center", blocks=True, data="fan") for place, _ in level.FANS]
        self.player = Collider(Circle(7), level.START, layer=PLAYER, data="player")
        self.world = World([self.walls, *furniture, *self.fans, *self.gems, self.player])
        self.guards = [Guard(self.world, patrol) for patrol in level.PATROLS]
        self.fog = Collider(Mask.blank(WIDTH // FOG_SCALE, HEIGHT // FOG_SCALE), scale=FOG_SCALE)
        self.fog.fill(Collider(Box(WIDTH, HEIGHT)))
        self.picture = Picture(self.walls, furniture)
        self.lights: list[Light] = []
        self.time = self.alarm = self.sight_seconds = self._next_stroke = 0.0
        self.taken = self.caught = 0
        self._look()

    def update(self, controls: Controls, dt: float) -> None:
        self.time += dt
        for fan, (_, rate) in zip(self.fans, level.FANS, strict=True):
            fan.angle += rate * dt
        for guard in self.guards:
            guard.walk(self.player, dt)
        step = pygame.Vector2(step_from(controls, self.player, dt)) * _PACE
        if step:
            self.player.angle = step.as_polar()[1]
        if _DIG_KEYS & (controls.held | controls.pressed) and self.time >= self._next_stroke:
            self._dig()
        self.world.move(self.player, step, slip=3)
        for gem in self.world.overlapping(self.player, layers=GEM):
            self.gems.remove(gem)
            self.world.remove(gem)
            self.taken += 1
        self._look()
        self._raise_alarm(dt)

    def _dig(self) -> None:
        self._next_stroke = self.time + _SECONDS_A_STROKE
        spade = Collider(
            Circle(_SPADE_RADIUS), pygame.Vector2(self.player.position) + polar(_SPADE_REACH, self.player.angle)
        )
        if self.walls.erase(spade):
            self.walls.fill(level.SURROUND)
            self.picture.repaint_walls(self.walls)

    def _look(self) -> None:
        """Every shadow is found anew, so nothing needs to know what has moved or been dug."""
        start = perf_counter()
        places = [
            pygame.Vector2(lamp.place) + polar(lamp.sway, 110 * self.time + lamp.place[0]) for lamp in level.LAMPS
        ]
        self.lights = [
            Light(lamp, self.world.visible(place, lamp.reach, layers=SOLID | GUARD | PLAYER, tolerance=0.4))
            for lamp, place in zip(level.LAMPS, places, strict=True)
        ]
        eye = self.player.position
        self.lights.append(Light(_LANTERN, self.world.visible(eye, _LANTERN.reach, layers=SOLID | GUARD)))
        for guard in self.guards:
            guard.look_for(self.player)
        view = self.world.visible(eye, _SIGHT, layers=SOLID)
        lifted = view is not None and self.fog.erase(view)
        spent = perf_counter() - start
        self.sight_seconds = 0.9 * (self.sight_seconds or spent) + 0.1 * spent
        if lifted:
            self.picture.repaint_fog(self.fog)

    def _raise_alarm(self, dt: float) -> None:
        is_seen = any(guard.is_alert for guard in self.guards)
        self.alarm = max(self.alarm + (dt if is_seen else -dt) / _SECONDS_TO_CATCH, 0)
        if self.alarm >= 1:
            self.player.position, self.alarm = level.START, 0
            self.caught += 1

    def draw(self, screen: pygame.Surface) -> None:
        self.picture.draw_lit_floor(screen, self.lights, self.guards)
        self.picture.draw_things(screen, self.fans, self.gems, self.guards, self.player, self.alarm)

    def status(self) -> str:
        loot = f"{self.taken} of {self.taken + len(self.gems)} gems" if self.gems else "All the gems!"
        return f"{loot}   {len(self.lights)} lights   sight {self.sight_seconds * 1000:.1f} ms"

    def script(self, time: float) -> Controls:
        return Controls(held_at(time, _PRESSES))

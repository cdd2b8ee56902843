"""Drawing the platformer. Nothing here changes the game."""

from __future__ import annotations

import math
import random
from dataclasses import dataclass

import pygame

from abut import Box, Collider, Mask
from abut._demo.paint import Color, Point, polar
from abut._demo.platformer import art
from abut._demo.platformer.earth import EarthPicture
from abut._demo.platformer.grenade import BLAST_RADIUS, Grenade
from abut._demo.platformer.hero import Hero
from abut._demo.platformer.level import PIXEL, WATER_LINE, Level
from abut._demo.scene import HEIGHT, WIDTH
from abut.adapters.pygame import blit

_WOOD, _METAL = (200, 138, 84), (84, 190, 204)
_FIRE = [(255, 250, 220), (255, 208, 60), (255, 128, 48), (120, 84, 84)]
_SPARK_SECONDS, _FLASH_SECONDS = 0.6, 0.2


@dataclass
class _Spark:
    born: float
    start: Point
    velocity: Point
    color: Color


class Picture:
    def __init__(self, level: Level) -> None:
        self.level = level
        self.backdrop = art.sky()
        for stone in _silhouette(level.tower), _silhouette(level.ledge), _silhouette(level.tiles, level.ramp):
            self.backdrop.blit(pygame.transform.scale_by(art.masonry(stone), PIXEL), (0, 0))
        self.hero, self.coin, self.grenade = art.hero(), art.coin(), art.grenade()
        self.earth = EarthPicture(level.earth)
        self.slabs = {plank: art.slab(*_size_of(plank), _WOOD) for plank in level.planks}
        self.slabs |= {mover: art.slab(*_size_of(mover), _METAL) for mover in (level.ferry, level.lift, level.seesaw)}
        self.slabs |= dict.fromkeys(level.crates, art.crate()) | {level.crusher: art.crusher(*_size_of(level.crusher))}
        self.chill = art.chill()
        self.sparks: list[_Spark] = []
        self.flashes: list[tuple[float, Point]] = []
        self.random = random.Random(0)

    def explosion(self, center: Point) -> None:
        self.flashes.append((self.level.time, center))
        self._scatter(center, 50, 260, _FIRE)

    def sparkle(self, center: Point) -> None:
        self._scatter(center, 10, 110, _FIRE[:2])

    def _scatter(self, center: Point, count: int, speed: float, colors: list[Color]) -> None:
        for _ in range(count):
            velocity = polar(self.random.uniform(0.3, 1) * speed, self.random.uniform(150, 390))
            self.sparks.append(_Spark(self.level.time, center, velocity, self.random.choice(colors)))

    def draw(self, screen: pygame.Surface, hero: Hero, grenades: list[Grenade]) -> None:
        time = self.level.time
        screen.blit(self.backdrop, (0, 0))
        self._draw_water(screen, time)
        self.earth.draw(screen, self.level.earth)
        for collider, slab in self.slabs.items():
            blit(screen, slab, collider)
        for coin in self.level.coins:
            if coin.world is not None:
                blit(screen, self.coin[int(time * 8 + coin.x) % len(self.coin)], coin)
        blit(screen, self.hero[hero.pose], hero.collider)
        for grenade in grenades:
            blit(screen, self.grenade[grenade.fuse < 0.6 and int(grenade.fuse * 14) % 2], grenade.collider)
        self._draw_effects(screen, time)

    def draw_rewinding(self, screen: pygame.Surface) -> None:
        screen.blit(self.chill, (0, 0))
        for tip in (WIDTH / 2 - 24, WIDTH / 2):
            pygame.draw.polygon(screen, "white", [(tip, 64), (tip + 24, 48), (tip + 24, 80)])

    def _draw_water(self, screen: pygame.Surface, time: float) -> None:
        for x in range(int(self.level.tiles.bounds[2]), WIDTH, 2 * PIXEL):
            top = WATER_LINE + PIXEL * round(math.sin(x / 14 + 3 * time))
            screen.fill((190, 226, 250), (x, top, 2 * PIXEL, PIXEL))
            screen.fill((56, 108, 190), (x, top + PIXEL, 2 * PIXEL, HEIGHT))

    def _draw_effects(self, screen: pygame.Surface, time: float) -> None:
        self.flashes = [(born, center) for born, center in self.flashes if 0 <= time - born < _FLASH_SECONDS]
        for born, center in self.flashes:
            left = 1 - (time - born) / _FLASH_SECONDS
            pygame.draw.circle(screen, _FIRE[2], center, BLAST_RADIUS * (1.3 - 0.3 * left), 1 + int(24 * left))
            pygame.draw.circle(screen, _FIRE[0], center, BLAST_RADIUS * left)
        self.sparks = [spark for spark in self.sparks if 0 <= time - spark.born < _SPARK_SECONDS]
        for spark in self.sparks:
            age = time - spark.born
            x, y = spark.start[0] + spark.velocity[0] * age, spark.start[1] + (spark.velocity[1] + 300 * age) * age
            size = PIXEL * (2 if age < _SPARK_SECONDS / 2 else 1)
            pygame.draw.rect(screen, spark.color, (x, y, size, size))


def _silhouette(*colliders: Collider) -> Mask:
    """The art pixels of the screen that the colliders cover."""
    mask = Mask.blank(WIDTH // PIXEL, HEIGHT // PIXEL)
    for collider in colliders:
        Collider(mask, scale=PIXEL).fill(collider)
    return mask


def _size_of(collider: Collider) -> tuple[float, float]:
    assert isinstance(collider.shape, Box)
    return collider.shape.width, collider.shape.height

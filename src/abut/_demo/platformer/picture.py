"""Drawing the platformer. Nothing here changes the game."""

from __future__ import annotations

import math
import random
from dataclasses import dataclass

import numpy as np
import pygame

from abut import Box, Collider, Mask
from abut._demo.paint import Color, Point, polar
from abut._demo.platformer import art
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
        self.backdrop.blit(pygame.transform.scale_by(art.masonry(_silhouette(level.tiles, level.ramp)), PIXEL), (0, 0))
        self.hero, self.coin, self.grenade = art.hero(), art.coin(), art.grenade()
        self.hills = art.earth(_mask_of(level.hills))
        self.slabs = {plank: _slab(plank, _WOOD) for plank in level.planks}
        self.slabs |= {mover: _slab(mover, _METAL) for mover in (level.ferry, level.lift, level.seesaw)}
        self.sparks: list[_Spark] = []
        self.flashes: list[tuple[float, Point]] = []
        self.random = random.Random(0)

    def explosion(self, center: Point, changed: tuple[int, int, int, int] | None) -> None:
        self.flashes.append((self.level.time, center))
        self._scatter(center, 50, 260, _FIRE)
        if changed:
            x, y, width, height = changed
            solid = _mask_of(self.level.hills).to_array(changed)
            pygame.surfarray.pixels_alpha(self.hills)[x : x + width, y : y + height] = 255 * solid.T
            soot = pygame.Surface(self.hills.get_size())
            soot.fill("white")
            pygame.draw.circle(soot, (150, 140, 150), self.level.hills.to_local(center), BLAST_RADIUS / PIXEL + 2.5)
            self.hills.blit(soot, (0, 0), special_flags=pygame.BLEND_RGB_MULT)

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
        blit(screen, self.hills, self.level.hills)
        for collider, slab in self.slabs.items():
            blit(screen, slab, collider)
        for coin in self.level.coins:
            if coin.world is not None:
                blit(screen, self.coin[int(time * 8 + coin.x) % len(self.coin)], coin)
        self._draw_hero(screen, hero, time)
        for grenade in grenades:
            blit(screen, self.grenade[grenade.fuse < 0.6 and int(grenade.fuse * 14) % 2], grenade.collider)
        self._draw_effects(screen, time)

    def _draw_hero(self, screen: pygame.Surface, hero: Hero, time: float) -> None:
        if not hero.body.on_floor:
            pose = "jump"
        elif hero.velocity.x:
            pose = "stride" if int(time * 10) % 2 else "pass"
        else:
            pose = "stand"
        image = pygame.transform.flip(self.hero[pose], hero.facing < 0, False)
        screen.blit(image, image.get_rect(midbottom=(round(hero.collider.x), round(hero.collider.y))))

    def _draw_water(self, screen: pygame.Surface, time: float) -> None:
        for x in range(int(self.level.tiles.bounds[2]), WIDTH, 2 * PIXEL):
            top = WATER_LINE + PIXEL * round(math.sin(x / 14 + 3 * time))
            screen.fill((190, 226, 250), (x, top, 2 * PIXEL, PIXEL))
            screen.fill((56, 108, 190), (x, top + PIXEL, 2 * PIXEL, HEIGHT))

    def _draw_effects(self, screen: pygame.Surface, time: float) -> None:
        self.flashes = [(born, center) for born, center in self.flashes if time - born < _FLASH_SECONDS]
        for born, center in self.flashes:
            left = 1 - (time - born) / _FLASH_SECONDS
            pygame.draw.circle(screen, _FIRE[2], center, BLAST_RADIUS * (1.3 - 0.3 * left), 1 + int(24 * left))
            pygame.draw.circle(screen, _FIRE[0], center, BLAST_RADIUS * left)
        self.sparks = [spark for spark in self.sparks if time - spark.born < _SPARK_SECONDS]
        for spark in self.sparks:
            age = time - spark.born
            x, y = spark.start[0] + spark.velocity[0] * age, spark.start[1] + (spark.velocity[1] + 300 * age) * age
            size = PIXEL * (2 if age < _SPARK_SECONDS / 2 else 1)
            pygame.draw.rect(screen, spark.color, (x, y, size, size))


def _silhouette(*colliders: Collider) -> Mask:
    """The art pixels of the screen that the colliders cover."""
    mask = Mask(np.zeros((HEIGHT // PIXEL, WIDTH // PIXEL), bool))
    for collider in colliders:
        Collider(mask, scale=PIXEL).fill(collider)
    return mask


def _mask_of(collider: Collider) -> Mask:
    assert isinstance(collider.shape, Mask)
    return collider.shape


def _slab(collider: Collider, color: Color) -> pygame.Surface:
    assert isinstance(collider.shape, Box)
    return art.slab(collider.shape.width, collider.shape.height, color)

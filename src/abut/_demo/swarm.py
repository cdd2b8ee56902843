"""Thousands of turning sprites, placed from arrays and tested by their pixels in every frame."""

from __future__ import annotations

import math
from time import perf_counter

import numpy as np
import pygame

from abut import Batch, Collider, CollisionKind, Mask, World
from abut._demo.paint import Painting, star, tinted
from abut._demo.scene import HEIGHT, KIND_COLORS, SIZE, WIDTH, Controls, Scene

_COUNTS = (500, 1000, 2000, 4000, 8000, 16000)
_CROWDING = 12  # scale times the square root of the count: the sprites cover the same area at any count
_POSES = 36  # pictures of each sprite; its collider takes any angle
_SCARE_RADIUS = 110


class Swarm(Scene):
    instructions = "Mouse: scatter them.   Up and Down: more and fewer.   Red: Overlapping, pixel for pixel."
    script_seconds = 1

    def __init__(self) -> None:
        self.images = _sprites()
        self.masks = [Mask.from_image(image) for image in self.images]
        self.time = 0.0
        self.populate(2000)

    def populate(self, count: int) -> None:
        random = np.random.default_rng(count)
        scale = _CROWDING / math.sqrt(count)
        self.species = random.integers(len(self.masks), size=count)
        self.positions = random.uniform((0, 0), SIZE, (count, 2))
        self.drift = random.normal(0, 14, (count, 2))
        self.angles = random.uniform(0, 360, count)
        self.spin = random.normal(0, 120, count)
        self.kinds = np.zeros(count, int)
        self.pair_count, self.collision_seconds = 0, 0.0

        colliders = [Collider(self.masks[i], origin="center", scale=scale, data="sprite") for i in self.species]
        self.world = World(colliders)  # ids count up from 0, so an id is a row of the arrays
        self.batch = Batch(colliders)
        self.pictures = [
            pygame.transform.rotozoom(tinted(image, KIND_COLORS[kind]) if kind else image, -360 * pose / _POSES, scale)
            for image in self.images
            for kind in CollisionKind
            for pose in range(_POSES)
        ]
        self.half_sizes = np.array([picture.get_size() for picture in self.pictures]) / 2

    def update(self, controls: Controls, dt: float) -> None:
        count = len(self.world) * 2 ** ((pygame.K_UP in controls.pressed) - (pygame.K_DOWN in controls.pressed))
        if count != len(self.world) and int(count) in _COUNTS:
            self.populate(int(count))
        self._swim(controls, dt)

        start = perf_counter()
        self.batch.place(self.positions, self.angles)
        pairs = self.world.pairs()
        ids, kinds = pairs.ids, pairs.kinds
        spent = perf_counter() - start

        self.collision_seconds = 0.9 * (self.collision_seconds or spent) + 0.1 * spent
        self.pair_count = len(ids)
        self.kinds[:] = CollisionKind.SEPARATED
        for kind in (CollisionKind.TOUCHING, CollisionKind.OVERLAPPING):
            self.kinds[ids[kinds == kind]] = kind

    def _swim(self, controls: Controls, dt: float) -> None:
        """Each speed depends only on the other coordinate, so the current swirls without bunching them up."""
        self.time += dt
        current = 34 * np.sin(self.positions[:, ::-1] * (math.tau / HEIGHT, 2 * math.tau / WIDTH) + self.time / 3)
        away = self.positions - controls.mouse
        distance = np.hypot(*away.T)[:, None] + 1
        fright = away / distance * 6 * np.maximum(_SCARE_RADIUS - distance, 0) ** 2 / _SCARE_RADIUS
        self.positions = (self.positions + (current + self.drift + fright) * dt) % SIZE
        self.angles = (self.angles + self.spin * dt) % 360

    def draw(self, screen: pygame.Surface) -> None:
        screen.fill((12, 16, 36))
        poses = np.rint(self.angles * _POSES / 360).astype(int) % _POSES
        choices = (self.species * len(CollisionKind) + self.kinds) * _POSES + poses
        corners = np.rint(self.positions - self.half_sizes[choices]).tolist()
        screen.blits(list(zip([self.pictures[choice] for choice in choices.tolist()], corners, strict=True)), False)

    def status(self) -> str:
        milliseconds = self.collision_seconds * 1000
        return f"{len(self.world):,} sprites   {self.pair_count:,} pairs   collision {milliseconds:.2f} ms"

    def script(self, time: float) -> Controls:
        return Controls(mouse=(330 + 140 * time, 240))


def _sprites() -> list[pygame.Surface]:
    dart, spark, moon, bone = (Painting(32, 32, origin=(16, 16)) for _ in range(4))
    dart.add(dart.polygon([(16, 0), (-14, -11), (-7, 0), (-14, 11)]), (76, 224, 190), 1)
    spark.add(spark.polygon(star(4, 16, 5)), (120, 200, 255), 1)
    moon.add(moon.disc((0, 0), 14) * (1 - moon.disc((6, 0), 11)), (150, 130, 255), 1)
    bone.add(np.maximum(bone.bar((0, 0), 30, 5, 2), bone.disc((9, 0), 7)), (70, 140, 255), 1)
    return [painting.surface() for painting in (dart, spark, moon, bone)]

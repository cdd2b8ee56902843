"""Running, jumping, crouching and pushing. `Character` does the geometry; what is left here is the feel.

The hero collides by the pixels of whichever frame is shown.
"""

from __future__ import annotations

import pygame

from abut import Character, Collider, World
from abut._demo.platformer import art
from abut._demo.platformer.level import CRATE, HERO, PIXEL, START, WATER_LINE
from abut._demo.scene import Controls

# Pixels and seconds.
RUN_SPEED, SLOW_SPEED = 190, 80  # the second is for crawling and pushing
GROUND_GRIP, AIR_GRIP = 2000, 1300
JUMP_SPEED = 480
RISING_GRAVITY, FALLING_GRAVITY = 1450, 2300  # the first holds only while jump is held, so a tap is a hop
TOP_FALL_SPEED, WALL_SLIDE_SPEED = 620, 70
GRACE = 0.1  # a jump still counts this long after leaving a ledge, or this long before landing

JUMP_KEYS = {pygame.K_SPACE, pygame.K_UP}
FRAMES = art.hero_masks()
STRIDES_A_SECOND = 5


class Hero:
    def __init__(self, world: World) -> None:
        self.collider = Collider(
            FRAMES["stand"], START, origin="midbottom", scale=PIXEL, layer=HERO, blocks=True, data="hero"
        )
        world.add(self.collider)
        self.character = Character(world, self.collider, max_slope=50, snap=10, slip=4)
        self.velocity = pygame.Vector2()
        self.facing = 1
        self.pose = "stand"
        self._time = 0.0
        self._pushing = False
        self._since_floor = self._since_jump_key = GRACE

    @property
    def crouched(self) -> bool:
        return self.pose == "crouch"

    def update(self, controls: Controls, dt: float) -> None:
        direction, ducking = controls.axis(pygame.K_LEFT, pygame.K_RIGHT), pygame.K_DOWN in controls.held
        self._run(direction, dt)
        self._animate(ducking, dt)
        self._jump(bool(JUMP_KEYS & controls.pressed), dt)
        self._slide_on_wall(direction)

        # Half of gravity before the move and half after makes a jump the same height at any frame rate.
        floating = self.velocity.y < 0 and JUMP_KEYS & controls.held
        pull = (RISING_GRAVITY if floating else FALLING_GRAVITY) * dt / 2
        self.velocity.y += pull
        move = self.character.move(self.velocity * dt, drop_through=pygame.K_DOWN in controls.pressed, push=CRATE)
        self.velocity.y = min(self.velocity.y + pull, TOP_FALL_SPEED)

        if self.character.on_floor:
            self.velocity.y = min(self.velocity.y, 0)
        if self.character.on_ceiling:
            self.velocity.y = max(self.velocity.y, 0)
        self._pushing = bool(move.pushed)
        if move.stuck or self.collider.y > WATER_LINE + 50:  # crushed or drowned
            self.pose, self.collider.shape, self.collider.position = "stand", FRAMES["stand"], START
            self.velocity.update(0, 0)

    def _animate(self, ducking: bool, dt: float) -> None:
        """A frame that reaches into a wall or a slope is pushed back by the next move."""
        self._time += dt
        if ducking or (self.crouched and not self.character.resize(FRAMES["stand"])):  # a low roof keeps it crouched
            self.pose = "crouch"
        elif not self.character.on_floor:
            self.pose = "jump"
        elif self.velocity.x:
            self.pose = "stride" if self._time * STRIDES_A_SECOND % 1 < 0.5 else "pass"
        else:
            self.pose = "stand"
        self.collider.shape, self.collider.scale = FRAMES[self.pose], (self.facing * PIXEL, PIXEL)

    def _run(self, direction: int, dt: float) -> None:
        self.facing = direction or self.facing
        grip = (GROUND_GRIP if self.character.on_floor else AIR_GRIP) * dt
        speed = SLOW_SPEED if self.crouched or self._pushing else RUN_SPEED
        self.velocity.x += pygame.math.clamp(direction * speed - self.velocity.x, -grip, grip)

    def _slide_on_wall(self, direction: int) -> None:
        """Leaning on a wall slows a fall."""
        normal = self.character.wall_normal
        if normal is not None and normal[0] * direction < 0:
            self.velocity.y = min(self.velocity.y, WALL_SLIDE_SPEED)

    def _jump(self, pressed: bool, dt: float) -> None:
        self._since_floor = 0 if self.character.on_floor and self.velocity.y >= 0 else self._since_floor + dt
        self._since_jump_key = 0 if pressed else self._since_jump_key + dt
        if self._since_floor < GRACE and self._since_jump_key < GRACE:
            self.velocity.y = -JUMP_SPEED
            self._since_floor = self._since_jump_key = GRACE

"""In a game.

`groupcollide` gets two groups of upright 32-pixel sprites, one for each 1,600 square units, with masks made
beforehand for pygame and colliders for abut. Every sprite moves before each pass, off the clock, so nothing can be kept
from the last call; the results must be equal. An import is timed inside a new interpreter.
"""

import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from itertools import count

import pygame

from abut import Collider, Mask
from abut.adapters import pygame as adapter

from .. import art, oracle
from ..peers import pygame_side
from ..report import Cases, Result, speedup, within
from ..scene import crowd
from ..timing import Timed, race

HEAVY = {"numpy", "PIL", "shapely", "pygame", "pyglet", "arcade"}
TIME_IMPORT = """
import sys, time
start = time.perf_counter()
import {module}
took = time.perf_counter() - start
import json
print(json.dumps([took, list(sys.modules)]))
"""


def groups() -> Iterator[Result]:
    scene, frames = crowd(2000), count()
    looks = [(Mask.from_image(picture), pygame_side.mask(picture)) for picture in art.sprites(32)]
    sprites = [pygame.sprite.Sprite() for _ in range(len(scene))]
    for index, sprite in enumerate(sprites):
        shape, sprite.mask = looks[index % len(looks)]
        sprite.rect, sprite.collider = pygame.Rect(0, 0, 32, 32), Collider(shape)
    first, second = pygame.sprite.Group(sprites[:1000]), pygame.sprite.Group(sprites[1000:])

    def move() -> None:
        for sprite, corner in zip(sprites, scene.poses(next(frames))[0].astype(int).tolist(), strict=True):
            sprite.rect.topleft = sprite.collider.position = corner

    def side(groupcollide: Callable[..., dict], collide_mask: Callable[..., object]) -> Timed:
        return Timed(lambda: groupcollide(first, second, False, False, collide_mask), prepare=move)

    mine = side(adapter.groupcollide, adapter.collide_mask)
    theirs = side(pygame.sprite.groupcollide, pygame.sprite.collide_mask)
    our_time, their_time = race(mine, theirs, rounds=5)
    oracle.require(theirs.answer and mine.work() == theirs.answer, "pygame's result differs")
    note = f"{sum(map(len, theirs.answer.values()))} hits"
    yield speedup(our_time, "pygame-ce groupcollide with collide_mask", their_time, 20, note=note)


class Import:
    def __init__(self, module: str) -> None:
        self.command = [sys.executable, "-c", TIME_IMPORT.format(module=module)]

    def run(self) -> float:
        took, self.answer = json.loads(subprocess.check_output(self.command).splitlines()[-1])
        return took


def importing() -> Iterator[Result]:
    mine = Import("abut")
    our_time, their_time = race(mine, Import("pygame"), rounds=5)
    loaded = HEAVY.intersection(mine.answer)
    oracle.require(not loaded, f"import abut loaded {sorted(loaded)}")
    yield within(our_time, 0.03, peer=("import pygame", their_time), note="loads no array, image or game library")


def cases() -> Cases:
    yield "`groupcollide`, 1,000 sprites against 1,000", groups
    yield "`import abut`", importing

"""In a game.

The groups hold upright 32-pixel sprites, one for each 1,600 square units, with masks made beforehand for pygame and
colliders for abut. Every sprite moves before each pass, off the clock, so nothing can be kept from the last call, and
abut's time includes bringing its index up to date. pygame's fastest way lists the rects once, asks
`Rect.collidelistall` for each sprite, and then compares masks. The results must be equal, in order.

An import is timed inside a new interpreter, with its bytecode cached, as it is in an installed package.
"""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, pairwise
from tempfile import TemporaryDirectory

import pygame

from abut import Collider, Mask, World
from abut.adapters import pygame as adapter

from .. import art, oracle
from ..peers import pygame_side
from ..report import Cases, Result, speedup, within
from ..scene import crowd
from ..timing import Timed, race

FASTEST = "pygame-ce collidelistall, then masks"
HEAVY = {"numpy", "PIL", "shapely", "pygame", "pyglet", "arcade"}
TIME_IMPORT = """
import sys, time
start = time.perf_counter()
import {module}
took = time.perf_counter() - start
import json
print(json.dumps([took, list(sys.modules)]))
"""


def moving_sprites(number: int) -> tuple[list[pygame.sprite.Sprite], Callable[[], None]]:
    """The sprites, and the function that moves them on by a frame."""
    scene, frames = crowd(number), count()
    looks = [(Mask.from_image(picture), pygame_side.mask(picture)) for picture in art.sprites(32)]
    sprites = [pygame.sprite.Sprite() for _ in range(number)]
    for index, sprite in enumerate(sprites):
        shape, sprite.mask = looks[index % len(looks)]
        sprite.rect, sprite.collider = pygame.Rect(0, 0, 32, 32), Collider(shape)

    def move() -> None:
        for sprite, corner in zip(sprites, scene.poses(next(frames))[0].astype(int).tolist(), strict=True):
            sprite.rect.topleft = sprite.collider.position = corner

    return sprites, move


def fastest_groupcollide(first: pygame.sprite.Group, second: pygame.sprite.Group) -> dict:
    others = second.sprites()
    rects, found = [other.rect for other in others], {}
    for sprite in first:
        rect = sprite.rect
        if near := rect.collidelistall(rects):
            overlap, x, y = sprite.mask.overlap, rect.x, rect.y
            hits = [others[i] for i in near if overlap(others[i].mask, (rects[i].x - x, rects[i].y - y))]
            if hits:
                found[sprite] = hits
    return found


def groups(size: int, keep_a_world: bool, at_least: float | None) -> Iterator[Result]:
    sprites, move = moving_sprites(2 * size)
    make = partial(adapter.Group, world=World()) if keep_a_world else pygame.sprite.Group
    first, second = make(sprites[:size]), make(sprites[size:])
    mine = Timed(lambda: adapter.groupcollide(first, second, False, False), prepare=move)
    theirs = Timed(lambda: fastest_groupcollide(first, second), prepare=move)
    our_time, their_time = race(mine, theirs, rounds=7)
    oracle.require(theirs.answer and [*mine.work().items()] == [*theirs.answer.items()], "pygame's result differs")
    yield speedup(our_time, FASTEST, their_time, at_least, note=f"{sum(map(len, theirs.answer.values()))} hits")


def shared_pixels() -> Iterator[Result]:
    sprites, _ = moving_sprites(400)
    for index, sprite in enumerate(sprites):
        sprite.rect.topleft = sprite.collider.position = index % 11, index % 7
    pairs = [pair for pair in pairwise(sprites) if pygame.sprite.collide_mask(*pair)]
    mine, theirs = (
        Timed(lambda test=test: [test(*pair) for pair in pairs], len(pairs))
        for test in (adapter.collide_mask, pygame.sprite.collide_mask)
    )
    our_time, their_time = race(mine, theirs)
    are_solid = all(left.mask.get_at(pixel) for (left, _), pixel in zip(pairs, mine.answer, strict=True))
    oracle.require(are_solid, "a pixel is not solid")
    yield speedup(our_time, "pygame-ce collide_mask", their_time)


def blits() -> Iterator[Result]:
    picture = art.sprites(64)[0]
    image, screens = pygame_side.surface(picture), [pygame.Surface((200, 200)) for _ in range(2)]
    for pose, angle in ("upright", 0), ("turned", 30):
        collider = Collider(Mask.from_image(picture), (100, 100), angle=angle, origin="center")

        def plain_blit(angle: float = angle) -> None:
            turned = pygame.transform.rotate(image, -angle) if angle else image
            screens[1].blit(turned, turned.get_rect(center=(100, 100)))

        mine = Timed(lambda collider=collider: [adapter.blit(screens[0], image, collider) for _ in range(100)], 100)
        our_time, their_time = race(mine, Timed(lambda blit=plain_blit: [blit() for _ in range(100)], 100))
        drawn, wanted = (pygame.surfarray.array2d(screen) != 0 for screen in screens)
        oracle.require((drawn != wanted).sum() < 0.2 * wanted.sum(), "pygame draws other pixels")
        yield speedup(our_time, "pygame-ce rotate and blit" if angle else "pygame-ce blit", their_time, part=pose)


class Import:
    def __init__(self, module: str, cache: str) -> None:
        self.command = [sys.executable, "-c", TIME_IMPORT.format(module=module)]
        self.environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}

    def run(self) -> float:
        took, self.answer = json.loads(subprocess.check_output(self.command, env=self.environment).splitlines()[-1])
        return took


def importing() -> Iterator[Result]:
    with TemporaryDirectory() as cache:
        mine = Import("abut", cache)
        our_time, their_time = race(mine, Import("pygame", cache), rounds=6)
    loaded = HEAVY.intersection(mine.answer)
    oracle.require(not loaded, f"import abut loaded {sorted(loaded)}")
    yield within(our_time, 0.03, peer=("import pygame", their_time), note="loads no array, image or game library")


def cases() -> Cases:
    yield "`groupcollide`, 1,000 sprites against 1,000, in `Group`s", partial(groups, 1000, True, 8)
    yield "`groupcollide`, 1,000 sprites against 1,000, in plain groups", partial(groups, 1000, False, None)
    yield "`collide_mask` of 32-px sprites that hit", shared_pixels
    yield "`blit` of a 64-px sprite", blits
    yield "`import abut`", importing

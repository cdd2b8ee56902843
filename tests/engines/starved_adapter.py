"""Fails each allocation of the adapter's calls in turn, in a process of its own. Prints how many calls failed."""

import _testcapi
import itertools
import sys

import pygame

from abut import Box, Collider, Mask, World
from abut.adapters.pygame import Group, blit, draw, groupcollide, rect_of, spritecollide
from support.strain import _keep_nested_code


class Game:
    def __init__(self):
        self.world, self.screen, self.image = World(), pygame.Surface((20, 20)), pygame.Surface((4, 4), 0, 24)
        self.sprites = [pygame.sprite.Sprite() for _ in range(12)]
        self.colliders = [Collider(Box(3, 3), (index, 0), angle=10) for index in range(13)]
        for sprite, collider in zip(self.sprites, self.colliders, strict=False):
            sprite.collider = collider
        self.rocks, self.solids = (Group(self.sprites[:5], world=self.world) for _ in range(2))

    def state(self):
        places = [(sprite in self.rocks, sprite in self.solids, len(sprite.groups())) for sprite in self.sprites]
        return places, [collider in self.world for collider in self.colliders]

    def check_sound(self):
        """The index finds just the members, and the last of them to go leaves the world empty."""
        net = pygame.sprite.Sprite()
        net.collider = Collider(Box(99, 99), (-9, -9))
        for group in (self.rocks, self.solids):
            group.update()
            assert spritecollide(net, group, False) == group.sprites()
        for sprite in self.sprites:
            sprite.kill()
        assert not (self.rocks or self.solids or len(self.world) or self.screen.get_locked() or self.image.get_locked())


def replace_collider(game):
    game.sprites[0].collider = game.colliders[-1]
    game.rocks.update()
    game.solids.update()


ALL_OR_NOTHING = {
    "add": lambda game: game.rocks.add(game.sprites),
    "spritecollide": lambda game: spritecollide(game.sprites[0], game.rocks, False),
    "groupcollide": lambda game: groupcollide(game.rocks, game.solids, False, False),
    "groupcollide with a list": lambda game: groupcollide(game.rocks, game.sprites, False, False),
    "draw": lambda game: draw(game.screen, game.world),
    "blit": lambda game: blit(game.screen, game.image, game.colliders[0]),
    "rect_of": lambda game: rect_of(game.colliders[0]),
    "from_image": lambda game: Mask.from_image(game.image),
}
# These go through sprites or groups one at a time. A second call finishes the job.
REPEATABLE = {
    "kill": lambda game: game.sprites[0].kill(),
    "empty": lambda game: game.rocks.empty(),
    "replace a collider": replace_collider,
}


def starve(label, call):
    clean, failures, survived = Game(), 0, 0
    call(clean)
    _keep_nested_code()
    for nth in itertools.count():
        game = Game()
        before = game.state()
        print(label, nth, file=sys.stderr)
        try:
            _testcapi.set_nomemory(nth, nth + 1)
            try:
                call(game)
            finally:
                _testcapi.remove_mem_hooks()
        except (MemoryError, BufferError):  # the second is pygame's, when it cannot lock a Surface
            failures, survived = failures + 1, 0
            assert label in REPEATABLE or game.state() == before
            call(game)
        else:
            survived += 1
        assert game.state() == clean.state()
        game.check_sound()
        if survived > 5:
            break
    return failures


if __name__ == "__main__":
    print(sum(itertools.starmap(starve, (ALL_OR_NOTHING | REPEATABLE).items())))

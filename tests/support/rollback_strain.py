"""Trials of attachments and rollback that could end the interpreter, and so run in a process of their own."""

import copy
import gc
import itertools
import sys

from abut import Box, Collider, Mask, World
from support.game import Game

LENGTH = 60_000  # several times what the C stack could free by recursion


class Enemy(Collider):
    pass


class Slotted(Collider):
    __slots__ = ("last",)


class Level(World):
    pass


class Crate(Box):
    pass


def holding(holder, last):
    holder.last = last
    return holder


def chains():
    shape = Box(1, 1)

    def attached(last):
        child = Collider(shape, data=last)
        child.attach(Collider(shape))
        return child.parent

    def saved(last):
        world = World([Collider(shape, data=last)])
        state = world.save()
        world.clear()
        return state

    def paired(last):
        world = World([Collider(shape, data=last), Collider(shape)])
        pairs = world.pairs()
        world.clear()
        return pairs

    links = [
        (300_000, lambda last: Collider(shape, data=last)),
        (LENGTH, lambda last: Enemy(shape, data=last)),
        (LENGTH, lambda last: holding(Slotted(shape), last)),
        (LENGTH, lambda last: holding(Level(), last)),
        (LENGTH, lambda last: Collider(holding(Crate(1, 1), last))),
        (LENGTH, attached),
        (LENGTH // 3, saved),
        (LENGTH // 3, paired),
    ]
    gc.disable()  # it would only slow the building of the chains
    for length, link in links:
        last = None
        for _ in range(length):
            last = link(last)
        del last
        gc.collect()
    print("freed")


def eventful_game():
    """A game, and a state that differs from it in every way."""
    game = Game()
    for seed in range(4):
        game.add(seed, shares_terrain=seed == 0)
    game.attach(1, 3, 0)
    game.walk(0, (0, 9), drop=False)
    game.read_events()
    state = game.world.save()
    game.remove(1)
    game.churn(30)
    game.add(9, shares_terrain=False)
    game.attach(0, 1, 0)
    game.assign_data(0, "new")
    game.prop(1).shape = Mask([[1, 0, 1]])
    game.paint(3, 7, 4, solid=False, from_annex=False)
    game.move_lift((3, 3), 3)
    game.walk(0, (2, -3), drop=False)
    game.read_events()
    return game, state


CALLS = {
    "save": lambda game, state: game.world.save(),
    "first save": lambda game, state: game.annex.save(),
    "checksum": lambda game, state: game.world.checksum(),
    "restore": lambda game, state: game.world.restore(state),
    "copy": lambda game, state: game.world.copy(),
    "clear": lambda game, state: game.world.clear(),
    "attach": lambda game, state: game.terrain.attach(game.bodies[1]),
}


def failed_allocations():
    """Fails each allocation of a call in turn. The game must be unchanged, and must still go back and forth."""
    from support.starving import settle, starved

    game, state = eventful_game()
    game.world.restore(state)
    saved, failures = game.description(), 0
    for call in CALLS.values():
        call(*eventful_game())  # it imports what it needs
        settle()
        survived = 0
        for nth in itertools.count():
            game, state = eventful_game()
            before = game.description()
            try:
                starved(nth, call, {"game": game, "state": state})
            except MemoryError:
                failures, survived = failures + 1, 0
                assert game.description() == before
            else:
                survived += 1
            assert gc.isenabled()
            for world in game.world, game.annex:
                assert world.checksum() == copy.copy(world).checksum()
            game.world.restore(state)
            game.world._validate()
            assert game.description() == saved
            if survived > 5:
                break
    print(failures)


if __name__ == "__main__":
    {trial.__name__: trial for trial in (chains, failed_allocations)}[sys.argv[1]]()

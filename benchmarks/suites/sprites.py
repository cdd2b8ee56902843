"""Sprites, beside the last release.

The same calls on the same poses, whose answers must agree. A row of pairs shows the worst of three sets of sprites.
Covers are built before the best pass, as they are in a game after its first frames. Two crowds or heaps go different
ways from the first push that differs, so each is checked alone. The chasing sprites are those of the `chase` suite.
"""

from collections.abc import Callable, Iterator
from functools import partial

from abut import Mask

from .. import art, duels, misses, oracle, sprite_work
from ..chase import Settled, chase
from ..release import NAME, released, versus
from ..report import Cases, Result, speedup
from ..sets import on_each_set, worst_of
from ..timing import race
from .chase import Chasers

CHASER_SIDE = 24


def contacts(setting: Callable[[str], misses.Setting], target: float, name: str) -> Result:
    return versus(sprite_work.asking, "contact", *setting(name), at_least=target)


def deep_in_noise() -> Iterator[Result]:
    mine, theirs = sprite_work.deep_in_noise(), released("sprite_work:deep_in_noise")
    our_time, their_time = race(mine, theirs, rounds=3)
    longer = [other - own for own, other in zip(mine.answer, theirs.answer, strict=True)]
    oracle.require(min(longer) > -1e-6, "the release found a shorter push")
    yield speedup(our_time, NAME, their_time, note=f"the release guesses, and is up to {max(longer):.1f} px longer")


def turning(name: str) -> Result:
    pictures = art.sprites(128, name)
    return versus(sprite_work.turning, pictures, duels.turning(len(pictures), 128), at_least=1.3)


def heaps() -> Iterator[Result]:
    def check(mine: list, _: list) -> bool:
        return all(stuck == blocked for stuck, blocked in mine) and not all(stuck for stuck, _ in mine)

    mixed = [picture for row in zip(*(art.sprites(32, name) for name in art.SETS), strict=False) for picture in row]
    heap = partial(versus, sprite_work.heaped, mixed, 40, at_least=2, check=check, rounds=3)
    yield worst_of({"masks": heap(False), "masks and plain shapes": heap(True)})


class ChasingSprites(Settled):
    def __init__(self) -> None:
        masks = [Mask(art.solid(picture)) for picture in art.sprites(CHASER_SIDE)]
        self.chasers = Chasers(chase(2000, CHASER_SIDE / 2.4), masks)
        super().__init__(self.chasers, 300)

    def overlap_left(self) -> float:
        """The sum of the depths of all pairs, as the mean of twenty frames."""
        total = 0.0
        for _ in range(20):
            self.chasers.frame()
            total += self.chasers.world.pairs(contacts=True).depths.sum()
        self.chasers.check()
        return total / 20


def chasing() -> Iterator[Result]:
    mine, theirs = ChasingSprites(), released("suites.sprites:ChasingSprites")
    left, they_left = mine.overlap_left(), theirs.overlap_left
    oracle.require(left <= 1.02 * they_left, f"it leaves {left:,.0f} px of overlap, and the release {they_left:,.0f}")
    our_time, their_time = race(mine, theirs, rounds=4)
    yield speedup(our_time, NAME, their_time, 2, note=f"{left:,.0f} px of overlap is left, against {they_left:,.0f}")


def cases() -> Cases:
    for depth, setting, target in (
        ("at any depth", partial(sprite_work.posed, overlapping=True), 2),
        ("0.1 to 3 px deep", sprite_work.shallow, 1.3),
    ):
        yield f"`contact` of turned 128-px sprites, {depth}", partial(on_each_set, partial(contacts, setting, target))
    yield "`contact` of a plain shape 500 px deep in noise", deep_in_noise
    yield "turning two sprites by attribute, and then `overlaps`", partial(on_each_set, turning)
    yield f"a frame of `move` for {sprite_work.HEAP} blocking 32-px sprites of mixed kinds, in a heap", heaps
    yield "`move_many` and `separate` of 2,000 chasing sprites", chasing

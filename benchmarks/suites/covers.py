"""Masks, against the last release.

The same calls on the same poses, in abut 0.1.0 and in the present code. Their answers must agree, except that a push
may now be shorter. A row of sprites shows the worst of three sets. Covers are built before the best pass, as they are
in a game after its first frames.
"""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from abut import Collider, Mask

from .. import art, duels, misses, oracle, ours, release, sprite_work
from ..queries import towards
from ..report import Cases, Result, seconds, speedup
from ..sets import on_each_set
from ..timing import Timed, race

Check = Callable[[list, list], object]


def versus(work: str, arguments: tuple, target: float, check: Check, rounds: int = 5) -> Result:
    mine, theirs = getattr(sprite_work, work)(*arguments), release.released(f"sprite_work:{work}", *arguments)
    our_time, their_time = race(mine, theirs, rounds=rounds)
    oracle.require(check(mine.answer, theirs.answer), "the release's answers differ")
    return speedup(our_time, release.NAME, their_time, target)


def the_same(mine: list, theirs: list) -> bool:
    return np.allclose(np.array(mine, float), np.array(theirs, float), rtol=0, atol=1e-6, equal_nan=True)


def no_longer(mine: list, theirs: list) -> bool:
    return all(0 < depth <= other + 1e-6 for depth, other in zip(mine, theirs, strict=True))


def posed(overlapping: bool, name: str, side: int = 128, count: int = 400) -> misses.Setting:
    pictures = art.sprites(side, name)[:: 1 if side == 128 else 4]
    tests = duels.posed(len(pictures), side * duels.REACH, count)
    pairs = ours.duellists(pictures, tests)
    return pictures, [test for test, (a, b) in zip(tests, pairs, strict=True) if a.overlaps(b) == overlapping]


def shallow(name: str) -> misses.Setting:
    """Pairs that are swept together, and then pressed from 0.1 to 3 pixels into each other."""
    pictures, tests = posed(False, name)
    depths, pressed = np.random.default_rng(5).uniform(0.1, 3, len(tests)), []
    for test, (a, b), depth in zip(tests, ours.duellists(pictures, tests), depths, strict=True):
        if hit := a.sweep(towards((a, b)), b):
            a.position = np.multiply(test.offset, hit.fraction) - np.multiply(hit.normal, depth)
            pressed += [test._replace(offset=towards((a, b)))] * a.overlaps(b)
    return pictures, pressed


def asked(query: str, setting: Callable[[str], misses.Setting], target: float, name: str) -> Result:
    return versus("asking", (query, *setting(name)), target, no_longer if query == "contact" else the_same)


def large(query: str) -> Iterator[Result]:
    yield asked(query, partial(posed, query == "contact", side=1280, count=100), 0.9, "creatures")


def pattern(setting: Callable[[bool], misses.Setting], target: float) -> Iterator[Result]:
    yield versus("asking", ("overlaps", *setting(True)), target, the_same)


def sliding_sprites(name: str) -> Result:
    return versus("sliding", (art.sprites(64, name)[::6],), 3, the_same, rounds=3)


def sliding_circle() -> Iterator[Result]:
    yield versus("sliding", (None,), 3, the_same)


def digging() -> Iterator[Result]:
    yield versus("digging", (), 0.9, the_same)


def heap(name: str) -> Result:
    """A different push sends the two heaps different ways, so each move is checked alone: stuck, or else free."""

    def check(mine: list, _: list) -> bool:
        return all(stuck == blocked for stuck, blocked in mine) and not all(stuck for stuck, _ in mine)

    return versus("heaped", (art.sprites(32, name), 40), 20, check, rounds=2)


def building() -> Iterator[Result]:
    for label, pixels in ("a 128-px sprite", art.solid(art.sprites()[0])), ("4096-px hills", art.hills(4096, 2048)):
        untouched, probe = Mask(pixels), Collider(Mask.from_text("#"), (-5, -5))
        holder = Collider(untouched)
        renew = partial(lambda mask, into: setattr(into, "shape", mask.copy()), untouched, holder)
        (time,) = race(Timed(partial(probe.distance, holder), prepare=renew), rounds=3)
        before, after = (8 * mask.nbytes / pixels.size for mask in (untouched, holder.shape))
        yield Result(seconds(time), note=f"{before:.2f} bits a pixel before, and {after:.2f} after", part=label)


def cases() -> Cases:
    for label, query, setting, target in (
        ("`contact` of turned 128-px sprites, 0.1 to 3 px deep", "contact", shallow, 10),
        ("`contact` of turned 128-px sprites, at any depth", "contact", partial(posed, True), 6),
        ("`distance` of turned 128-px sprites", "distance", partial(posed, False), 5),
        ("`sweep` of turned 128-px sprites", "sweep", partial(posed, False), 4),
        ("`overlaps` of a sprite inside a ring", "overlaps", misses.in_a_ring, 3),
        ("`overlaps` of sprites that miss by under a pixel", "overlaps", misses.near_misses, 1.5),
    ):
        yield label, partial(on_each_set, partial(asked, query, setting, target))
    yield "`overlaps` of turned combs", partial(pattern, misses.combs, 15)
    yield "`overlaps` of turned noise", partial(pattern, misses.noise, 8)
    for query in ("contact", "distance", "sweep"):
        yield f"`{query}` of turned 1280-px sprites", partial(large, query)
    yield "a 64-px sprite sliding on pixel terrain", partial(on_each_set, sliding_sprites)
    yield "a circle sliding on pixel terrain", sliding_circle
    yield "a `sweep` onto pixel terrain, and an `erase` where it lands", digging
    yield f"a frame of `move` for {sprite_work.HEAP} blocking 32-px sprites in a heap", partial(on_each_set, heap)
    yield "the first `distance` of a mask, which builds its cover", building

"""Hard cases.

`overlaps` on masks that come close in many places and never meet, so that no early answer is possible. The peer is
pygame's `overlap` on masks turned beforehand, whose resampling can make false hits; shapely checks that none meet.
A row of sprites shows the worst of three sets.
"""

from collections.abc import Callable, Iterator
from functools import partial

from .. import misses, oracle, ours
from ..peers import pygame_side
from ..report import Cases, Result, speedup
from ..sets import on_each_set
from ..timing import race


def measure(setting: misses.Setting, sample: int) -> Result:
    pictures, tests = setting
    mine = ours.overlaps(ours.duellists(pictures, tests))
    oracle.Outlines(pictures).check_overlaps(tests, mine.work(), sample)
    theirs = pygame_side.overlap(pictures, tests)
    our_time, their_time = race(mine, theirs, rounds=7)
    oracle.require(not any(mine.answer), "masks that are apart were said to overlap")
    note = f"the peer is right on {oracle.agreement(mine.answer, theirs.answer):.0%}"
    return speedup(our_time, "pygame-ce overlap, turned beforehand", their_time, note=note)


def sprites(setting: Callable[[str], misses.Setting]) -> Iterator[Result]:
    return on_each_set(lambda name: measure(setting(name), 20))


def pattern(setting: Callable[[bool], misses.Setting], turned: bool) -> Iterator[Result]:
    yield measure(setting(turned), 3 if turned else 1)


def cases() -> Cases:
    yield "turned sprites that miss by under a pixel", partial(sprites, misses.near_misses)
    yield "a turned sprite inside a turned ring", partial(sprites, misses.in_a_ring)
    for name, setting in (("interlocked combs", misses.combs), ("interleaved noise", misses.noise)):
        yield f"{name}, 128 px, upright", partial(pattern, setting, False)
        yield f"{name}, 128 px, turned", partial(pattern, setting, True)

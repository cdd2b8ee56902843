"""Timing that resists bursts of noise: the sides take turns, and each keeps its best pass."""

import gc
import math
from collections.abc import Callable
from time import perf_counter
from typing import Any, Protocol

TURN = 0.01  # seconds: a quick side repeats for this long, to warm the caches that the side before it emptied


class Side(Protocol):
    answer: Any  # what the latest pass worked out, so that the answers checked are the ones that were timed

    def run(self) -> float:
        """Make one pass, and return the seconds that an operation took."""


class Timed:
    """A side whose pass is one call of `work`, which does `count` operations. `prepare` runs first, off the clock."""

    def __init__(self, work: Callable[[], Any], count: int = 1, prepare: Callable[[], Any] = lambda: None) -> None:
        self.work, self.count, self.prepare = work, count, prepare
        self.answer: Any = None

    def run(self) -> float:
        self.answer = None
        self.prepare()
        start = perf_counter()
        self.answer = self.work()
        return (perf_counter() - start) / self.count


def race(*sides: Side, rounds: int = 7) -> list[float]:
    """Each side's best time for one operation."""
    best = [math.inf] * len(sides)
    gc.collect()
    gc.freeze()  # the collector stays on, as in a game, but no side pays for walking the other's objects
    try:
        for _ in range(rounds):
            for index, side in enumerate(sides):
                turn_ends = perf_counter() + TURN
                best[index] = min(best[index], side.run())
                while perf_counter() < turn_ends:
                    best[index] = min(best[index], side.run())
    finally:
        gc.unfreeze()
    return best


def race_fastest(ours: Side, rivals: dict[str, Side], rounds: int = 7) -> tuple[float, str, float]:
    """Our time, then the name and time of the fastest rival."""
    our_time, *times = race(ours, *rivals.values(), rounds=rounds)
    their_time, name = min(zip(times, rivals, strict=True))
    return our_time, name, their_time

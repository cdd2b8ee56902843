"""Trials that need a process of their own: `python -m support.strain NAME`."""

import contextlib
import gc
import itertools
import sys

import numpy as np

from abut import Batch, Box, Character, Collider, Mask, World


def chains():
    shape = Box(1, 1)
    links = [
        lambda last: Collider(shape, data=last),
        lambda last: World([Collider(shape, data=last)]),
        lambda last: Batch([Collider(shape, data=last)]),
        lambda last: Character(World(), Collider(shape, data=last)),
        lambda last: Collider(shape, data=last).raycast((0, 0), (1, 1)),
    ]
    gc.disable()  # it would only slow the building of the chains
    for link in links:
        last = None
        for _ in range(60_000):
            last = link(last)
        del last
        gc.collect()
    print("freed")


@contextlib.contextmanager
def _address_space(spare_bytes):
    import resource

    with open("/proc/self/statm") as file:
        used = int(file.read().split()[0]) * resource.getpagesize()
    limits = resource.getrlimit(resource.RLIMIT_AS)
    resource.setrlimit(resource.RLIMIT_AS, (used + spare_bytes, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_AS, limits)


def _outcome(call):
    try:
        with _address_space(48 << 20):
            call()
    except (MemoryError, TypeError, ValueError) as error:
        return "memory" if isinstance(error, MemoryError) else "refused"
    return "done"


def capped():
    largest, shape = Mask.blank(40_000, 16_000), Box(1, 1)
    piles = [World((Collider(shape) for _ in range(9000)), threads=threads) for threads in (1, 4)]
    assert _outcome(lambda: Mask(np.broadcast_to(True, (40_000, 40_000)))) == "refused"
    assert _outcome(lambda: Mask(np.broadcast_to(1.0, (70_000, 7000)))) == "refused"
    assert _outcome(lambda: Collider(shape, itertools.count())) == "refused"
    assert _outcome(lambda: World(range(10**12))) == _outcome(lambda: Batch(range(10**12))) == "refused"
    assert _outcome(lambda: Batch([]).place(np.broadcast_to(1, (10**9, 2)))) == "refused"
    assert _outcome(lambda: Mask(np.broadcast_to(True, (32_768, 32_768)))) == "memory"
    assert _outcome(largest.copy) == _outcome(largest.to_array) == "memory"
    for pile in piles:
        assert _outcome(pile.pairs) == _outcome(pile.events) == "memory"
        pile.remove(*list(pile)[3:])
        assert len(pile.pairs()) == len(pile.events()) == 3
    print("survived")


if __name__ == "__main__":
    {trial.__name__: trial for trial in (chains, capped)}[sys.argv[1]]()

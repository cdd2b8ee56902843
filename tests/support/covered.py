"""Masks that span several tiles of a cover, and a record of every answer that a cover gives.

Run as a module, it prints a digest of those answers, or checks them while allocations fail.
"""

import hashlib
import itertools
import random
import sys
from functools import partial

import numpy as np

from abut import Box, Capsule, Circle, Collider, Mask, Polygon

STAR = [(0, -40), (9, -9), (40, 0), (9, 9), (0, 40), (-9, 9), (-40, 0), (-9, -9)]


def islands(rng, width, height, count=7):
    """Ellipses, bars and holes, with a few specks; never empty."""
    y, x = np.ogrid[:height, :width]
    solid = np.zeros((height, width), bool)
    for _ in range(count):
        across = (x - rng.uniform(0, width)) / rng.uniform(2, 2 + width / 3)
        down = (y - rng.uniform(0, height)) / rng.uniform(2, 2 + height / 3)
        inside = across**2 + down**2 < 1 if rng.random() < 0.6 else (abs(across) < 1) & (abs(down) < 1)
        solid[inside] = rng.random() < 0.75
    for _ in range(count):
        solid[rng.randrange(height), rng.randrange(width)] = True
    return solid


def probes(rng):
    sprite = Mask(islands(rng, 40, 30, 4))
    return [sprite, Box(30, 9), Circle(11), Circle(0), Capsule((0, 0), (30, 20), 3), Polygon(STAR), Polygon(STAR[::2])]


def posed_probes(rng, width, height, count):
    """Colliders of every type, in and around a frame, each with a move."""
    return [
        (
            Collider(shape, (rng.uniform(-40, width + 40), rng.uniform(-40, height + 40)), angle=rng.uniform(0, 360)),
            (rng.uniform(-150, 150), rng.uniform(-150, 150)),
        )
        for shape in itertools.islice(itertools.cycle(probes(rng)), count)
    ]


def plain(result, *names):
    return result and tuple(getattr(result, name) for name in names)


QUERIES = [
    lambda probe, _, ground: probe.collision_kind(ground),
    lambda probe, _, ground: probe.distance(ground),
    lambda probe, _, ground: plain(probe.contact(ground), "kind", "point", "normal", "depth"),
    lambda probe, delta, ground: plain(probe.sweep(delta, ground), "fraction", "point", "normal"),
]


def answers(mask, posed):
    ground = Collider(mask)
    return [query(probe, delta, ground) for probe, delta in posed for query in QUERIES]


def digest():
    rng = random.Random(1)
    found = [answers(Mask(islands(rng, side, side)), posed_probes(rng, side, side, 140)) for side in (60, 128, 700)]
    print(hashlib.sha256(repr(found).encode()).hexdigest())


def failed_allocations():
    """Fails each allocation of a query on a new mask in turn. Prints how many times the cover went unstored."""
    from support.starving import settle, starved

    rng, unstored = random.Random(2), 0
    settle()
    for width, height in (100, 90), (250, 130), (620, 400):
        solid = islands(rng, width, height)
        solid[:120:3, 130:250:3] = solid[100:200:4, 20:100:4] = True  # too ragged for any cover, and for a small one
        untouched = Mask(solid)
        for (probe, delta), query in itertools.product(posed_probes(rng, width, height, 14), QUERIES[1:]):
            expected = query(probe, delta, Collider(untouched.copy()))
            for nth in (0, 1, 2, 5, 11):
                ground = Collider(untouched.copy())
                try:
                    found = starved(nth, partial(query, probe, delta, ground), {})
                except MemoryError:  # it was the allocation of the result
                    continue
                assert found == expected, (width, probe, nth)
                unstored += found is not None and ground.shape.nbytes == untouched.nbytes
                assert query(probe, delta, ground) == expected
    print(unstored)


if __name__ == "__main__":
    globals()[sys.argv[1]]()

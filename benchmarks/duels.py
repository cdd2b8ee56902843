"""Seeded poses for tests of one pair at a time."""

from typing import NamedTuple

import numpy as np

COUNT = 2000  # tests in a pass: too many for the processor to learn every branch
REACH = 0.75  # of a side, on each axis, between two sprites' centres: their frames overlap, and most meet


class Duel(NamedTuple):
    """Two pictures, by index, each turned about its centre. The first is at (0, 0) and the second at `offset`."""

    a: int
    b: int
    angle_a: float
    angle_b: float
    offset: tuple[float, float]


def posed(pictures: int, reach: float, count: int = COUNT) -> list[Duel]:
    """Four random angles a picture, so that a peer's turned copies stay in the cache, and any offset within reach."""
    random = np.random.default_rng(1)
    angles = random.uniform(0, 360, (pictures, 4)).tolist()
    choices = random.integers(0, (pictures, pictures, 4, 4), (count, 4)).tolist()
    offsets = random.uniform(-reach, reach, (count, 2)).tolist()
    return [
        Duel(a, b, angles[a][i], angles[b][j], tuple(at)) for (a, b, i, j), at in zip(choices, offsets, strict=True)
    ]


def unturned(pictures: int, reach: float, count: int = COUNT) -> list[Duel]:
    return [Duel(a, b, 0, 0, (round(x), round(y))) for a, b, _, _, (x, y) in posed(pictures, reach, count)]


def turning(pictures: int, reach: float) -> list[Duel]:
    """A hundred pairs, which come up in turn with new angles each time."""
    pairs = posed(pictures, reach, 100)
    angles = np.random.default_rng(2).uniform(0, 360, (COUNT, 2)).tolist()
    return [pairs[index % 100]._replace(angle_a=a, angle_b=b) for index, (a, b) in enumerate(angles)]


def plain_shapes() -> list[list[list[float]]]:
    """Pairs of (x, y, width, height, degrees), about half of which meet. As a circle, the width is the diameter."""
    return np.random.default_rng(3).uniform((0, 0, 8, 8, 0), (36, 36, 24, 24, 360), (COUNT, 2, 5)).tolist()

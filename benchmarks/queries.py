"""`overlaps`, `contact`, `distance` and `sweep` over many pairs, timed and then checked against shapely."""

import math
from collections.abc import Callable

from shapely import Geometry

from abut import Collider

from . import oracle
from .timing import Timed

Pair = tuple[Collider, Collider]


def towards(pair: Pair) -> tuple[float, float]:
    """The move that takes the first collider to the second's position."""
    return pair[1].x - pair[0].x, pair[1].y - pair[0].y


class Queries:
    """`contact` is asked of the pairs that overlap; `distance` and `sweep`, of those that are apart.

    `geometry` gives a pair's shapes for the oracle, from its index.
    """

    def __init__(self, pairs: list[Pair], geometry: Callable[[int], tuple[Geometry, Geometry]]) -> None:
        self.pairs, self.geometry = pairs, geometry
        overlapping = [index for index, (a, b) in enumerate(pairs) if a.overlaps(b)]
        apart = [index for index, (a, b) in enumerate(pairs) if not a.intersects(b)]
        self.indices = {"overlaps": range(len(pairs)), "contact": overlapping, "distance": apart, "sweep": apart}

    def side(self, query: str) -> Timed:
        pairs = [self.pairs[index] for index in self.indices[query]]
        moves = [(*pair, towards(pair)) for pair in pairs]
        work = {
            "overlaps": lambda: [a.overlaps(b) for a, b in pairs],
            "contact": lambda: [a.contact(b) for a, b in pairs],
            "distance": lambda: [a.distance(b) for a, b in pairs],
            "sweep": lambda: [a.sweep(delta, b) for a, b, delta in moves],
        }
        return Timed(work[query], len(pairs))

    def check(self, query: str, answers: list, sample: int) -> None:
        for index, answer in zip(self.indices[query][:sample], answers, strict=False):
            a, b = self.geometry(index)
            if query == "overlaps":
                oracle.require(answer == (a.intersects(b) and not a.touches(b)), f"overlaps is wrong for pair {index}")
            elif query == "contact":
                oracle.check_contact(a, b, answer.point, [answer.depth * part for part in answer.normal])
            elif query == "distance":
                oracle.require(math.isclose(answer, a.distance(b), abs_tol=1e-6), f"distance is wrong for pair {index}")
            else:
                oracle.check_sweep(a, b, towards(self.pairs[index]), answer and answer.fraction)

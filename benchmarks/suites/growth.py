"""Ten times the shape.

Each shape is made and queried at its usual size and at ten times that, in the same 100 poses relative to its size,
and shapely checks some of the answers at the larger. A polygon may cost 15 times as much for ten times the vertices.
Ten times a mask's side is a hundred times its pixels, which making and holding it must pay for, while a query must
cost far less than ten times as much: at most five. Memory is the growth of a fresh process over many copies.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np
import shapely

from abut import Collider, Mask, Polygon

from .. import art, duels, memory, oracle, ours
from ..process import Remote
from ..queries import Queries
from ..report import IN_STEP, Cases, Result, growth, size
from ..timing import Timed, race

FAR_LESS = 5
POSES = 100
QUERIES = ("overlaps", "contact", "distance", "sweep")


def outline(vertices: int, concave: bool) -> list[list[float]]:
    """An ellipse, or a cog of the same build with a tooth for every four vertices. Edges are about 5 units long."""
    turns = np.arange(vertices) * 2 * np.pi / vertices
    radii = vertices - 5.0 * concave * (np.arange(vertices) % 4 < 2)
    return np.column_stack([radii * np.cos(turns), 0.6 * radii * np.sin(turns)]).tolist()


def ready(source: list | np.ndarray) -> Polygon | Mask:
    """A shape that has told a distance, and so has put off no work: a mask has built its cover."""
    shape = Polygon(source) if isinstance(source, list) else Mask.from_image(source)
    Collider(shape, angle=10).distance(Collider(shape, (5.5, 0)))
    return shape


def held(source: list | np.ndarray, copies: int) -> float:
    return memory.held_by(partial(ready, source), copies)


def _making(large: list | np.ndarray, usual: list | np.ndarray, base: str, limit: float) -> Iterator[Result]:
    large_time, usual_time = race(Timed(partial(ready, large)), Timed(partial(ready, usual)), rounds=3)
    yield growth(large_time, base, usual_time, limit, part="making")
    large_bytes = Remote("suites.growth:held", large, 10).fetch()
    yield growth(large_bytes, base, Remote("suites.growth:held", usual, 100).fetch(), limit, size, part="memory")


def _querying(large: Queries, usual: Queries, base: str, limit: float) -> Iterator[Result]:
    for query in QUERIES:
        mine = large.side(query)
        large_time, usual_time = race(mine, usual.side(query), rounds=3)
        large.check(query, mine.answer, 5)
        yield growth(large_time, base, usual_time, limit, part=f"`{query}`")


def polygons(concave: bool) -> Iterator[Result]:
    def posed(vertices: int) -> Queries:
        points, tests = outline(vertices, concave), duels.posed(1, 2 * vertices, POSES)
        shape, exact = Polygon(points), shapely.Polygon(points)
        pairs = [
            (Collider(shape, angle=test.angle_a), Collider(shape, test.offset, angle=test.angle_b)) for test in tests
        ]
        return Queries(
            pairs, lambda index: tuple(oracle.placed(exact, one.position, one.angle) for one in pairs[index])
        )

    yield from _making(outline(1000, concave), outline(100, concave), "100 vertices", IN_STEP)
    yield from _querying(posed(1000), posed(100), "100 vertices", IN_STEP)


def masks() -> Iterator[Result]:
    def posed(side: int) -> Queries:
        pictures = art.sprites(side)[::4]
        tests, outlines = duels.posed(len(pictures), side * duels.REACH, POSES), oracle.Outlines(pictures)
        return Queries(ours.duellists(pictures, tests), lambda index: outlines.of(tests[index]))

    yield from _making(art.sprites(1280)[0], art.sprites(128)[0], "128 px", 10 * IN_STEP)
    yield from _querying(posed(1280), posed(128), "128 px", FAR_LESS)


def upright_masks() -> Iterator[Result]:
    pictures, small = art.sprites(1280), art.sprites(128)
    tests = duels.unturned(len(pictures), 1280 * duels.REACH)
    mine = ours.overlaps(ours.duellists(pictures, tests))
    usual = ours.overlaps(ours.duellists(small, duels.unturned(len(small), 128 * duels.REACH)))
    large_time, usual_time = race(mine, usual)
    oracle.Outlines(pictures).check_overlaps(tests, mine.answer, 20)
    yield growth(large_time, "128 px", usual_time, FAR_LESS, part="`overlaps`")


def cases() -> Cases:
    yield "convex polygons of 1,000 vertices", partial(polygons, concave=False)
    yield "concave polygons of 1,000 vertices", partial(polygons, concave=True)
    yield "turned 1280-px sprites", masks
    yield "1280-px sprites at whole-pixel offsets", upright_masks

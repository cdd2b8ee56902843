"""Contacts, distances and sweeps between turned sprites.

500 seeded pairs of 128-pixel sprites, posed as for the pair tests. A sweep takes the first sprite to the second's
centre. shapely checks 40 answers a row. No peer has these queries for sprites, so each is the nearest thing that one
offers, and the notes say what it lacks. The target stands for "microseconds".
"""

from collections.abc import Iterator
from functools import partial

import shapely

from .. import art, duels, oracle, ours
from ..peers import pygame_side
from ..queries import Queries, towards
from ..report import Cases, Result, within
from ..timing import Timed, race

LIMIT = 100e-6


def measure(query: str) -> Iterator[Result]:
    pictures = art.sprites()
    tests, outlines = duels.posed(len(pictures), 128 * duels.REACH, 500), oracle.Outlines(pictures)
    queries = Queries(ours.duellists(pictures, tests), lambda index: outlines.of(tests[index]))
    asked = [tests[index] for index in queries.indices[query]]
    if query == "contact":
        name, note = "pygame-ce overlap and four overlap_area", "the peer gives a rough normal and no depth"
        theirs = pygame_side.normals(pictures, asked)
    elif query == "distance":
        name, note = "shapely distance", "the peer's outlines are traced and posed beforehand"
        shapes = [outlines.of(test) for test in asked]
        theirs = Timed(lambda: [shapely.distance(a, b) for a, b in shapes], len(shapes))
    else:
        name, note = "pygame-ce overlap at each pixel of the way", "the peer gives a whole-pixel place and no normal"
        theirs = pygame_side.stepping(pictures, asked, [towards(queries.pairs[i]) for i in queries.indices[query]])
    mine = queries.side(query)
    our_time, their_time = race(mine, theirs, rounds=15)
    queries.check(query, mine.answer, 40)
    yield within(our_time, LIMIT, peer=(name, their_time), note=note)


def cases() -> Cases:
    for query in ("contact", "distance", "sweep"):
        yield f"`{query}` between two 128-px sprites", partial(measure, query)

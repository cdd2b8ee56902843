"""Contacts, distances and sweeps between turned sprites.

500 seeded pairs of 128-pixel sprites, posed as for the pair tests. A sweep takes the first sprite to the second's
centre. shapely checks 15 answers a set. No peer has these queries for sprites, so each is the nearest thing that one
offers, and the notes say what it lacks. The target stands for "microseconds". A row shows the worst of three
sets of sprites.
"""

from dataclasses import replace
from functools import partial

import numpy as np
import shapely

from .. import art, duels, oracle, ours
from ..peers import pygame_side
from ..queries import Queries, towards
from ..report import Cases, Result, within
from ..sets import on_each_set
from ..timing import Timed, race

LIMIT = 100e-6


def measure(query: str, sprites: str) -> Result:
    pictures = art.sprites(128, sprites)
    tests, outlines = duels.posed(len(pictures), 128 * duels.REACH, 500), oracle.Outlines(pictures)
    queries = Queries(ours.duellists(pictures, tests), lambda index: outlines.of(tests[index]))
    asked = [tests[index] for index in queries.indices[query]]
    if query == "contact":
        name, note = (
            "pygame-ce overlap and four overlap_area",
            "the peer's masks are turned beforehand, and it gives a rough normal and no depth",
        )
        theirs = pygame_side.normals(pictures, asked)
    elif query == "distance":
        name, note = "shapely distance, all pairs in one call", "the peer's outlines are traced and posed beforehand"
        shapes = [outlines.of(test) for test in asked]
        firsts, seconds = np.array(shapes, object).T
        theirs = Timed(lambda: shapely.distance(firsts, seconds), len(shapes))
    else:
        name, note = "pygame-ce overlap at each pixel of the way", "the peer gives a whole-pixel place and no normal"
        theirs = pygame_side.stepping(pictures, asked, [towards(queries.pairs[i]) for i in queries.indices[query]])
    mine = queries.side(query)
    our_time, their_time = race(mine, theirs, rounds=5)
    queries.check(query, mine.answer, 15)
    return replace(within(our_time, LIMIT, peer=(name, their_time), note=note), figure=their_time / our_time)


def cases() -> Cases:
    for query in ("contact", "distance", "sweep"):
        yield f"`{query}` between two 128-px sprites", partial(on_each_set, partial(measure, query))

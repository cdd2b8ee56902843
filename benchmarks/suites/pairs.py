"""One pair at a time.

One Python call a pair, over seeded pairs. Hits, misses whose bounds overlap and far misses cost very different amounts
on both sides, so each has a row. A row of sprites shows the worst of three sets of them at 32, 64 and 128 pixels, or at
the size that it names, and its note has the others. shapely checks some of abut's answers for sprites, and all of them
for boxes. pygame resamples a turned sprite, so it may differ; at whole-pixel offsets it must agree on all.

No peer has a contact, a distance or a sweep for sprites, so each of those rows has the nearest thing that one offers.
"""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import product

import numpy as np
import shapely

from abut import Box, Circle, Collider

from .. import art, duels, misses, oracle, ours, sprite_work
from ..peers import pygame_side, pymunk_side
from ..process import peer
from ..queries import Queries, towards
from ..report import Cases, Result, speedup
from ..sets import on_each_set, worst_of
from ..timing import Timed, race, race_fastest

SIDES = (32, 64, 128)
OUTCOMES = ("hits", "misses whose bounds overlap", "far misses")
TURNED_BEFOREHAND = "pygame-ce overlap, turned beforehand"
CHECKED = 20


@cache
def outlines_of(side: int, name: str) -> oracle.Outlines:
    return oracle.Outlines(art.sprites(side, name))


def on_each_size(measure: Callable[[int, str], Result]) -> Iterator[Result]:
    yield worst_of({f"{name} {side}": measure(side, name) for side, name in product(SIDES, art.SETS)})


def turning(side: int, name: str) -> Result:
    pictures = art.sprites(side, name)
    tests = duels.turning(len(pictures), side)
    mine = sprite_work.turning(pictures, tests)
    our_time, their_time = race(mine, pygame_side.turning(pictures, tests[:200]), rounds=3)
    outlines_of(side, name).check_overlaps(tests, mine.answer, CHECKED)
    return speedup(our_time, "pygame-ce rotate, from_surface, overlap", their_time)


@cache
def by_outcome(side: int, name: str, turned: bool) -> dict[str, list[duels.Duel]]:
    pictures, found = art.sprites(side, name), {outcome: [] for outcome in OUTCOMES}
    tests = (duels.posed if turned else duels.unturned)(len(pictures), 1.25 * side, 3 * duels.COUNT)
    for test, (a, b) in zip(tests, ours.duellists(pictures, tests), strict=True):
        own, others = a.bounds, b.bounds
        is_near = own[0] < others[2] and others[0] < own[2] and own[1] < others[3] and others[1] < own[3]
        found[OUTCOMES[0 if a.overlaps(b) else 1 if is_near else 2]].append(test)
    return found


def posed(outcome: str, turned: bool, side: int, name: str) -> Result:
    pictures, tests = art.sprites(side, name), by_outcome(side, name, turned)[outcome]
    mine, theirs = ours.overlaps(ours.duellists(pictures, tests)), pygame_side.overlap(pictures, tests)
    our_time, their_time = race(mine, theirs, rounds=5)
    if turned:
        outlines_of(side, name).check_overlaps(tests, mine.answer, CHECKED)
        return speedup(our_time, TURNED_BEFOREHAND, their_time, 2)
    oracle.require(oracle.agreement(mine.answer, theirs.answer) == 1, "pygame's answers differ")
    return speedup(our_time, "pygame-ce overlap", their_time, 1)


def close_calls(setting: misses.Setting, target: float | None = 1) -> Result:
    """Masks that come close in many places and never meet, so that no early answer is possible."""
    pictures, tests = setting
    mine, theirs = ours.overlaps(ours.duellists(pictures, tests)), pygame_side.overlap(pictures, tests)
    our_time, their_time = race(mine, theirs, rounds=5)
    oracle.require(not any(mine.answer), "masks that are apart were said to overlap")
    note = f"the peer is right on {oracle.agreement(mine.answer, theirs.answer):.0%}"
    return speedup(our_time, TURNED_BEFOREHAND, their_time, target, note=note)


def query(asked: str, name: str) -> Result:
    pictures, outlines = art.sprites(128, name), outlines_of(128, name)
    tests = duels.posed(len(pictures), 128 * duels.REACH, 500)
    queries = Queries(ours.duellists(pictures, tests), lambda index: outlines.of(tests[index]))
    chosen = [tests[index] for index in queries.indices[asked]]
    if asked == "contact":
        way, note = "pygame-ce overlap and four overlap_area", "the peer gives a rough normal and no depth"
        theirs = pygame_side.normals(pictures, chosen)
    elif asked == "distance":
        way, note = "shapely distance, all pairs in one call", "the peer's outlines are traced and posed beforehand"
        firsts, seconds = np.array([outlines.of(test) for test in chosen], object).T
        theirs = Timed(lambda: shapely.distance(firsts, seconds), len(chosen))
    else:
        way, note = "pygame-ce overlap at each pixel of the way", "the peer gives a whole-pixel place and no normal"
        theirs = pygame_side.stepping(pictures, chosen, [towards(queries.pairs[i]) for i in queries.indices[asked]])
    mine = queries.side(asked)
    our_time, their_time = race(mine, theirs, rounds=3)
    queries.check(asked, mine.answer, 5)
    return speedup(our_time, way, their_time, note=note)


def boxes() -> Iterator[Result]:
    pairs = duels.plain_shapes()

    def shapely_side(prepared: bool) -> Timed:
        shapes = [
            [oracle.placed(shapely.box(-w / 2, -h / 2, w / 2, h / 2), (x, y), angle) for x, y, w, h, angle in pair]
            for pair in pairs
        ]
        if prepared:
            shapely.prepare(shapes)
        intersects = shapely.intersects
        return Timed(lambda: [intersects(a, b) for a, b in shapes], len(shapes))

    colliders = [
        [Collider(Box(w, h), (x, y), origin="center", angle=angle) for x, y, w, h, angle in pair] for pair in pairs
    ]
    mine = ours.intersects(colliders)
    rivals = {"shapely intersects": shapely_side(False), "shapely intersects, prepared": shapely_side(True)}
    our_time, name, their_time = race_fastest(mine, rivals)
    oracle.require(oracle.agreement(mine.answer, rivals[name].answer) == 1, "shapely's answers differ")
    yield speedup(our_time, name, their_time, 8)
    box2d = {"Box2D 2.3 b2TestOverlap": peer("peers.box2d_side:boxes", pairs)}
    pymunk = {
        "pymunk 6 shapes_collide": pymunk_side.boxes(pairs),
        "pymunk 7 shapes_collide": peer("peers.pymunk_side:boxes", pairs),
    }
    # pymunk builds a manifold for each pair that meets, so against it abut finds the contact too.
    contacts = Timed(lambda: [a.contact(b) for a, b in colliders], len(colliders))
    for side, rivals, part in ((mine, box2d, ""), (contacts, pymunk, "`contact`")):
        our_time, name, their_time = race_fastest(side, rivals)
        note = f"the peer agrees on {oracle.agreement(side.answer, rivals[name].answer):.1%}"
        yield speedup(our_time, name, their_time, note=note, part=part)


def circles() -> Iterator[Result]:
    pairs = duels.plain_shapes()
    mine = ours.intersects([[Collider(Circle(width / 2), (x, y)) for x, y, width, _, _ in pair] for pair in pairs])
    theirs = pygame_side.circles(pairs)
    our_time, their_time = race(mine, theirs)
    oracle.require(oracle.agreement(mine.answer, theirs.answer) == 1, "pygame's answers differ")
    yield speedup(our_time, "pygame-ce Circle.collidecircle", their_time, 0.6)


def cases() -> Cases:
    yield "two sprites, both turned before each test", partial(on_each_size, turning)
    for outcome in OUTCOMES:
        yield f"two sprites at fixed angles: {outcome}", partial(on_each_size, partial(posed, outcome, True))
    for outcome in OUTCOMES:
        yield f"two unturned sprites at whole pixels: {outcome}", partial(on_each_size, partial(posed, outcome, False))
    for work, setting in ("that miss by under a pixel", misses.near_misses), ("inside a ring", misses.in_a_ring):
        yield f"turned 128-px sprites {work}", partial(on_each_set, lambda name, of=setting: close_calls(of(name)))
    yield "interlocked combs, 128 px, turned", lambda: iter([close_calls(misses.combs())])
    yield "interleaved noise, 128 px, turned", lambda: iter([close_calls(misses.noise(), None)])
    for asked in ("contact", "distance", "sweep"):
        yield f"`{asked}` of turned 128-px sprites", partial(on_each_set, partial(query, asked))
    yield "two turned boxes", boxes
    yield "two circles", circles

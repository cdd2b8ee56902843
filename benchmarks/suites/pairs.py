"""One pair at a time.

One Python call a pair, over 2,000 seeded pairs of which about half meet. The sprites' centres are within three
quarters of a side of each other on each axis. shapely checks 200 of abut's answers for sprites, and all of them for
boxes. pygame resamples a turned sprite, so its agreement is reported; at whole-pixel offsets it must agree on all.
A row of sprites is measured on three sets of them, and shows the set on which abut does worst.
"""

from collections.abc import Iterator
from functools import partial

import shapely

from abut import Box, Circle, Collider

from .. import art, duels, oracle, ours
from ..peers import pygame_side, pymunk_side
from ..process import peer
from ..report import Cases, Result, speedup
from ..sets import on_each_set
from ..timing import Side, Timed, race, race_fastest


def _sprite_note(mine: Side, theirs: Side) -> str:
    meet = sum(mine.answer) / len(mine.answer)
    return f"{meet:.0%} meet; the peer agrees on {oracle.agreement(mine.answer, theirs.answer):.1%}"


def turning(name: str) -> Result:
    pictures = art.sprites(128, name)
    tests = duels.turning(len(pictures), 128 * duels.REACH)
    pairs = dict(zip((test.offset for test in tests), ours.duellists(pictures, tests), strict=True))
    turns = [(*pairs[test.offset], test.angle_a, test.angle_b) for test in tests]

    def test_all() -> list[bool]:
        answers = []
        for a, b, angle_a, angle_b in turns:
            a.angle = angle_a
            b.angle = angle_b
            answers.append(a.overlaps(b))
        return answers

    mine, theirs = Timed(test_all, len(tests)), pygame_side.turning(pictures, tests)
    our_time, their_time = race(mine, theirs, rounds=3)
    oracle.Outlines(pictures).check_overlaps(tests, mine.answer)
    return speedup(
        our_time, "pygame-ce rotate, from_surface, overlap", their_time, 300, note=_sprite_note(mine, theirs)
    )


def fixed_angles(name: str) -> Result:
    pictures = art.sprites(128, name)
    tests = duels.posed(len(pictures), 128 * duels.REACH)
    mine, theirs = ours.overlaps(ours.duellists(pictures, tests)), pygame_side.overlap(pictures, tests)
    our_time, their_time = race(mine, theirs)
    oracle.Outlines(pictures).check_overlaps(tests, mine.answer)
    return speedup(our_time, "pygame-ce overlap, turned beforehand", their_time, 1.5, note=_sprite_note(mine, theirs))


def whole_pixels(side: int, name: str) -> Result:
    pictures = art.sprites(side, name)
    tests = duels.unturned(len(pictures), side * duels.REACH)
    mine, theirs = ours.overlaps(ours.duellists(pictures, tests)), pygame_side.overlap(pictures, tests)
    our_time, their_time = race(mine, theirs)
    oracle.require(oracle.agreement(mine.answer, theirs.answer) == 1, "pygame's answers differ")
    return speedup(our_time, "pygame-ce overlap", their_time, 2, note=_sprite_note(mine, theirs))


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
    yield "two 128-px sprites, both turned before each test", partial(on_each_set, turning)
    yield "two 128-px sprites at fixed angles, against masks turned beforehand", partial(on_each_set, fixed_angles)
    for side in (32, 128, 512):
        yield (
            f"two unturned {side}-px sprites at whole-pixel offsets",
            partial(on_each_set, partial(whole_pixels, side)),
        )
    yield "two turned boxes", boxes
    yield "two circles", circles

"""Pairs of sprite-sized masks under any pose, before and after edits, against the oracle."""

import pickle

import numpy as np
import pytest

from abut import Circle, Collider, Mask, World
from support import oracle
from support.checks import check_kind, solids
from support.effort import rounds
from support.oracle import OVERLAPPING, SEPARATED, TOUCHING
from support.report import case
from support.scenes import any_anchor, any_angle, point_in, twin
from support.vectors import add, dot, mul, turn


def sprite(rng):
    """A few discs, some cut out again, and stray pixels."""
    width, height = rng.choice([8, 17, 32, 70, 130]), rng.choice([8, 24, 33, 64])
    y, x = np.mgrid[:height, :width]
    solid = np.zeros((height, width), bool)
    for index in range(rng.randint(1, 5)):
        disc = np.hypot(x - rng.uniform(0, width), y - rng.uniform(0, height)) < rng.uniform(1, min(width, height) / 2)
        solid[disc] = index == 0 or rng.random() < 0.7
    for _ in range(rng.randint(1, 3)):
        solid[rng.randrange(height), rng.randrange(width)] = True
    return Mask(solid) if rng.random() < 0.5 else Mask.from_image(np.dstack([solid * np.uint8(255)] * 4))


def posed(rng, mask, anchor):
    size = rng.choice([1, 1, rng.uniform(0.1, 3)])
    scale = (size * rng.choice([1, -1]), rng.choice([size, size, -size, rng.uniform(0.1, 3)]))
    origin = rng.choice(["center", "center", (0, 0)])
    return Collider(mask, point_in(rng, 25, anchor), angle=any_angle(rng), scale=scale, origin=origin)


def edited(rng, mask):
    canvas, spot = Collider(mask), (rng.randrange(mask.width), rng.randrange(mask.height))
    way = rng.choice(["pixel", "erase", "fill"])
    if way == "pixel":
        mask[spot] = not mask[spot]
    else:
        getattr(canvas, way)(Collider(Circle(rng.uniform(1, 20)), spot))
    return rng.choice([mask, mask, mask.copy(), pickle.loads(pickle.dumps(mask))])


def ask_often(*masks):
    """Until each has its inner discs."""
    for mask in masks:
        collider = Collider(mask, angle=10)
        for _ in range(300):
            collider.overlaps(collider)


@pytest.mark.parametrize("often", [False, True], ids=["seldom asked", "often asked"])
@pytest.mark.parametrize("edits", [False, True], ids=["fresh", "edited"])
def test_random_poses_and_near_misses(rng, edits, often):
    seen = set()
    for _ in rounds(10):
        masks, anchor = [sprite(rng), sprite(rng)], any_anchor(rng)
        for _ in range(8):
            ask_often(*masks * often)
            a, b = (posed(rng, mask, anchor) for mask in masks)
            first, second = solids(a, b)
            allowed, apart = oracle.kinds(first, second), oracle.gap(first, second)
            check_kind(a, b, *allowed)
            seen |= allowed
            if 0.01 < apart < np.inf:
                for push in (-1.3e-6, -0.7e-6, 0.6e-6, 1e-4):
                    shift = mul(oracle.approach(first, second), apart + push)
                    check_kind(twin(a, position=add(a.position, shift)), b, *oracle.kinds(first.shifted(shift), second))
            if edits:
                masks = [edited(rng, masks[1]), masks[0]]
    assert seen >= {SEPARATED, OVERLAPPING}


@pytest.mark.parametrize("side", [1, 2, 7, 32, 33, 65, 128, 255, 256, 257])
def test_flush_squares_only_touch_where_their_inner_discs_do(rng, side):
    block = Mask(np.ones((side, side), bool))
    ask_often(block)
    for _ in rounds(20):
        angle, size, way = rng.uniform(0, 360), rng.choice([1, 0.01, 37.5]), rng.choice([0, 90, 180, 270])
        for gap, kind in (-1e-5, OVERLAPPING), (0, TOUCHING), (1e-5, SEPARATED):
            a, b = (
                Collider(block, place, angle=angle, scale=(size, rng.choice([size, -size])), origin="center")
                for place in ((0, 0), turn((side * size + gap, 0), angle + way))
            )
            check_kind(a, b, kind)


def test_a_sprite_fits_the_hole_that_is_dug_where_its_inner_discs_were():
    rock, pebble = Collider(Mask(np.ones((64, 64), bool)), angle=20), Collider(Mask(np.ones((8, 8), bool)), angle=50)
    pebble.position, world = turn((32, 32), 20), World([rock])
    ask_often(rock.shape, pebble.shape)
    whole = world.save()
    assert pebble.overlaps(rock)
    rock.erase(Collider(Circle(16), pebble.position))
    assert not pebble.overlaps(rock)
    hollow = world.save()
    for state, overlaps in (whole, True), (hollow, False):
        ask_often(rock.shape)
        world.restore(state)
        assert pebble.overlaps(rock) == overlaps


def test_a_sweep_starts_overlapping_just_when_the_pair_is_whichever_way_it_goes(rng):
    seen = set()
    for _ in rounds(25):
        anchor = any_anchor(rng)
        a, b = (posed(rng, sprite(rng), anchor) for _ in range(2))
        if not (contact := a.contact(b)):
            continue
        for depth in (-1e-6, 0, 0.4e-6, 0.6e-6, 0.99e-6, 1e-6, 1.01e-6, 3e-6, 0.01, contact.depth):
            sunk = twin(a, position=add(a.position, contact.normal, contact.depth - depth))
            seen.add(overlaps := sunk.overlaps(b))
            for degrees in (0, 90, 180):
                with case(a=sunk, b=b, delta=(delta := turn(contact.normal, degrees))):
                    hit = sunk.sweep(delta, b)
                    if overlaps:
                        assert (hit.fraction, hit.normal) == (0, sunk.contact(b).normal)
                    else:
                        assert hit is None or dot(hit.normal, delta) < 1e-3
    assert seen == {False, True}

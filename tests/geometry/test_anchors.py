"""`break_off` with anchors, against each island tested by itself."""

import pytest

from abut import Collider, Mask
from support.effort import rounds
from support.report import case
from support.scenes import any_angle, box, lattice_collider, pixels, random_noise, twin


def test_the_islands_that_meet_an_anchor_stay(rng):
    for _ in rounds(200):
        ground = Collider(Mask(random_noise(rng, rng.randint(3, 40), rng.randint(3, 40))), (-9, -9))
        ground.angle = rng.choice([0, 0, any_angle(rng)])
        anchors = [lattice_collider(rng, reach=12) for _ in range(rng.randint(1, 3))]
        region, max_area = rng.choice([None, (2, 3, 9, 6)]), rng.choice([None, None, 4])
        with case(ground=twin(ground), anchors=anchors, region=region, max_area=max_area):
            spare = twin(ground, shape=ground.shape.copy())
            every = spare.break_off(region, max_area=max_area, anchors=box(900, 900, 1, 1))
            loose = [piece for piece in every if not any(piece.contact(anchor) for anchor in anchors)]
            pieces = ground.break_off(region, max_area=max_area, anchors=iter(anchors))
            assert [(p.position, p.shape.count) for p in pieces] == [(p.position, p.shape.count) for p in loose]


def test_the_largest_island_comes_loose_unless_it_is_held_or_passes_max_area():
    for options, counts in ({}, [6]), ({"max_area": 5}, []), ({"anchors": []}, [1]):
        ground = pixels("#.###/..###")
        pieces = ground.break_off(**{"anchors": box(-4, 0, 4, 1)} | options)
        assert [piece.shape.count for piece in pieces] == counts
        assert ground.shape.count == 7 - sum(counts)


def test_a_bad_anchor_changes_nothing():
    ground = pixels("#.###")
    for anchors in 3, [box(0, 0, 1, 1), (0, 0)]:
        with pytest.raises(TypeError, match="anchors"):
            ground.break_off(anchors=anchors)
    assert ground.shape.count == 4

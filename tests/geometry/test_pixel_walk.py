"""Rays across large masks, which skip words and nodes, against the slab test on every solid pixel."""

import numpy as np
import pytest

from abut import Circle, Collider, Mask
from support import oracle
from support.effort import rounds
from support.scenes import any_anchor, any_angle, point_in, random_noise
from support.vectors import add, heading, near, sub


def first_entry(solid, start, end, growth):
    """The fraction at which a ray in the mask's own coordinates meets a pixel that is grown a little, or infinity."""
    corners, delta = np.argwhere(solid)[:, ::-1], np.subtract(end, start)
    delta[delta == 0] = 1e-300
    low, high = (corners - growth - start) / delta, (corners + 1 + growth - start) / delta
    enter, leave = np.minimum(low, high).max(axis=1).clip(0), np.maximum(low, high).min(axis=1).clip(None, 1)
    return enter[enter <= leave].min(initial=np.inf)


def sparse_pixels(rng):
    width, height = rng.choice([(700, 500), (3000, 40), (9, 2500), (65, 129)])
    solid = random_noise(rng, width, height) < rng.choice([0, 1e-4, 2e-3])
    for _ in range(6):
        x, y = rng.randrange(width), rng.randrange(height)
        solid[y : y + rng.choice([1, 3, 40]), x : x + rng.choice([1, 3, 40])] = True
    return solid


def test_rays_in_any_direction_at_a_mask_in_any_pose(rng):
    for _ in rounds(25):
        solid, scale = sparse_pixels(rng), (rng.choice([1, -1, 16, 0.3]), rng.choice([1, -1, 16]))
        target = Collider(Mask(solid), point_in(rng, 50, any_anchor(rng)), angle=any_angle(rng), scale=scale)
        aims = np.argwhere(solid)[:, ::-1].tolist()
        for _ in range(60):
            aim, way = point_in(rng, 2, rng.choice(aims)), heading(any_angle(rng))
            start, end = add(aim, way, -rng.choice([3, 100, 4000]) * rng.random()), add(aim, way, rng.uniform(-2, 900))
            hit = target.raycast(target.to_world(start), target.to_world(end))
            soonest, latest = first_entry(solid, start, end, 5e-6), first_entry(solid, start, end, 0)
            assert soonest - 1e-6 <= (hit.fraction if hit else np.inf) <= latest + 1e-6, (target, start, end)


@pytest.mark.parametrize("way", [(1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (2, -1), (-1, 8)])
@pytest.mark.parametrize("aside", [0, 9e-7, -9e-7, 3e-6, -3e-6])
def test_a_long_ray_grazes_a_lone_corner_just_as_far_as_the_tolerance(way, aside):
    """The corner is also one of words and of nodes. The far pixels keep the mask's content wide."""
    for pixel in (512, 512), (511, 512), (512, 511), (511, 511):
        solid = np.zeros((1024, 1024), bool)
        solid[pixel[::-1]] = solid[0, 700] = solid[1023, 300] = solid[300, 0] = solid[700, 1023] = True
        through = add((512, 512), (-way[1], way[0]), aside / np.hypot(*way))
        start, end = add(through, way, -400 / max(map(abs, way))), add(through, way, 400 / max(map(abs, way)))
        square = oracle.solid(Collider(Mask([[1]]), pixel))
        hit = Collider(Mask(solid)).raycast(start, end)
        assert (hit and hit.pixel) == (pixel if oracle.gap(square, oracle.segment(start, end)) < 1e-6 else None)


def test_the_far_corners_of_the_longest_masks():
    for size in (65_535, 9), (9, 65_535):
        solid = np.zeros(size[::-1], bool)
        solid[0, 0] = solid[-1, -1] = True
        target, near_end, far_end = Collider(Mask(solid)), (0.5, 0.5), sub(size, (0.5, 0.5))
        for start, end in (near_end, far_end), (far_end, near_end):
            hit = target.raycast(add(start, sub(end, start), 0.001), end)
            assert hit.pixel == near(sub(end, (0.5, 0.5)))


def test_an_edit_shows_in_the_next_ray():
    target = Collider(Mask(np.zeros((2000, 2000), bool)))
    assert target.raycast((5, 1000.5), (1995, 1000.5)) is None
    target.fill(Collider(Circle(0.4), (1500.5, 1000.5)))
    assert target.raycast((5, 1000.5), (1995, 1000.5)).point == (1500, 1000.5)

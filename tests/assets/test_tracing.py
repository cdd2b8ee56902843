"""Outlines, hulls and circles against the union of the pixels' squares."""

import itertools
import math

import numpy as np
import pytest
import shapely

from abut import Mask
from support.effort import rounds


def squares(solid):
    y, x = np.nonzero(solid)
    return shapely.union_all(shapely.box(x, y, x + 1, y + 1))


def traced(solid, tolerance):
    return shapely.MultiPolygon([(polygon.points, polygon.holes) for polygon in Mask(solid).polygons(tolerance)])


def random_pixels(seed):
    """Noise for even seeds, and blobs for odd ones."""
    generator = np.random.default_rng(seed)
    levels = generator.random(generator.integers(1, 22, 2))
    for axis in (0, 1) * (seed % 2):
        levels = (levels + np.roll(levels, 1, axis)) / 2
    return levels <= np.quantile(levels, generator.uniform(0.3, 0.8))


def check_outlines(solid, tolerance):
    pixels, polygons = squares(solid), traced(solid, tolerance)
    assert polygons.is_valid, shapely.is_valid_reason(polygons)
    assert len(polygons.geoms) == shapely.get_num_geometries(pixels)
    if tolerance == 0:
        assert polygons.equals(pixels)
        return
    assert shapely.hausdorff_distance(polygons, pixels, densify=0.25) <= tolerance
    assert pixels.buffer(tolerance * 1.01).covers(polygons)
    assert polygons.buffer(tolerance * 1.01).covers(pixels)


@pytest.mark.parametrize("tolerance", [0, 0.6, 1, 1.5, 3, 50])
def test_outlines_are_valid_and_within_tolerance(tolerance, rng):
    for _ in rounds(20):
        check_outlines(random_pixels(rng.getrandbits(32)), tolerance)


@pytest.mark.parametrize("tolerance", [0, 2])
def test_every_3_by_3_mask(tolerance):
    for bits in range(1, 512):
        check_outlines(np.reshape([bits >> place & 1 for place in range(9)], (3, 3)), tolerance)


def test_close_rings_do_not_cross():
    y, x = np.mgrid[-40:40, -40:40]
    check_outlines(np.hypot(x, y) // 1.5 % 2 == 0, 6)


def test_a_long_comb():
    y, x = np.mgrid[:40, :200]
    check_outlines((y == 0) | (x % 2 == 0) & (y < 5 + x / 6), 1)


def test_straight_edges_need_only_their_ends():
    y, x = np.mgrid[:50, :50]
    assert [len(polygon.points) for polygon in Mask(x >= 0).polygons(0)] == [4]
    [staircase] = Mask(x <= y).polygons(1)
    assert len(staircase.points) <= 5


def test_an_island_in_a_hole_is_its_own_polygon():
    ring, island = Mask.from_text("#####/#...#/#.#.#/#...#/#####").polygons(0)
    assert [set(hole) for hole in ring.holes] == [{(1, 1), (4, 1), (4, 4), (1, 4)}]
    assert (set(island.points), len(island.holes)) == ({(2, 2), (3, 2), (3, 3), (2, 3)}, 0)


def smallest_radius(points):
    """The smallest circle has two of the points as a diameter, or passes through three."""
    centers = [(a + b) / 2 for a, b in itertools.combinations(points, 2)]
    for a, b, c in itertools.combinations(points, 3):
        if abs(np.linalg.det([b - a, c - a])) > 0.5:
            centers.append(np.linalg.solve([b - a, c - a], [(b @ b - a @ a) / 2, (c @ c - a @ a) / 2]))
    return min(np.hypot(*(points - center).T).max() for center in centers)


@pytest.mark.parametrize("seed", range(30))
def test_hull_and_circle(seed):
    solid = random_pixels(seed)
    mask = Mask(solid)
    assert shapely.Polygon(mask.hull().points).equals(squares(solid).convex_hull)
    center, radius = mask.bounding_circle()
    assert all(math.dist(center, point) <= radius + 1e-12 for point in mask.hull().points)
    assert radius == pytest.approx(smallest_radius(np.array(mask.hull().points)), abs=1e-8)


@pytest.mark.parametrize("array", [[], [[]], [[0, 0]]])
def test_empty_masks(array):
    mask = Mask(array)
    assert (list(mask.polygons()), mask.hull(), mask.bounding_circle()) == ([], None, None)

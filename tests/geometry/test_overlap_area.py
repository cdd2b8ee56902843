"""The area that two shapes share, against shapely and closed forms."""

import itertools
import math

import numpy as np
import pytest

from abut import Box, Capsule, Circle, Collider, Mask, Polygon
from support import oracle
from support.effort import rounds, scaled
from support.report import case
from support.scenes import SHAPES, any_anchor, any_angle, box, lattice_collider, random_collider, random_pixels, twin

CHORDS = 256  # in a quarter of a circle


def polygons_within_and_round(collider, anchor):
    """Shapely has no arcs, so a round shape is caught between two polygons."""
    solid = oracle.solid(collider, anchor)
    if solid.radius == 0:
        return solid.core, solid.core
    return [solid.core.buffer(solid.radius / shrink, CHORDS) for shrink in (1, math.cos(math.pi / (3 * CHORDS)))]


def check_area(a, b, anchor=(0, 0)):
    pairs = zip(polygons_within_and_round(a, anchor), polygons_within_and_round(b, anchor), strict=True)
    least, most = (first.intersection(second, grid_size=1e-11).area for first, second in pairs)
    with case(a=a, b=b):
        area = a.overlap_area(b)
        if a.overlaps(b):
            assert least - 1e-8 <= area <= most + 1e-8
            assert b.overlap_area(a) == pytest.approx(area, rel=1e-12, abs=1e-12)
        else:
            assert area == b.overlap_area(a) == 0
    return area > 0


@pytest.mark.parametrize(("first", "second"), list(itertools.combinations_with_replacement(SHAPES, 2)))
def test_every_pair_under_any_pose(rng, first, second):
    for _ in rounds(12):
        anchor = any_anchor(rng)
        check_area(random_collider(rng, first, anchor, 6), random_collider(rng, second, anchor, 6), anchor)
        check_area(lattice_collider(rng, first, 3), lattice_collider(rng, second, 3))


@pytest.mark.parametrize("name", SHAPES)
def test_a_shape_on_itself(rng, name):
    for _ in rounds(10):
        collider = random_collider(rng, name)
        solid = oracle.solid(collider)
        whole = solid.core.area + solid.radius * (2 * solid.core.length + math.pi * solid.radius)
        with case(collider=collider):
            assert collider.overlap_area(twin(collider)) == pytest.approx(whole, rel=1e-11, abs=1e-11)


def test_masks_at_whole_pixel_offsets_count_their_shared_pixels(rng):
    for _ in rounds(60):
        a, b = (random_pixels(rng, rng.choice([1, 8, 31, 70]), rng.choice([1, 9, 32, 33, 100])) for _ in range(2))
        x, y = rng.randint(-b.shape[1], a.shape[1]), rng.randint(-b.shape[0], a.shape[0])
        under = np.pad(a, 100)[100 + y : 100 + y + b.shape[0], 100 + x : 100 + x + b.shape[1]]
        first, second = Collider(Mask(a), (5, -3)), Collider(Mask(b), (5 + x, y - 3))
        assert first.overlap_area(second) == second.overlap_area(first) == (under & b).sum()


def test_masks_that_are_turned_and_scaled_alike(rng):
    overlaps = 0
    for _ in rounds(40):
        pose = {"angle": any_angle(rng), "scale": rng.choice([1, 2, (-0.5, 3)]), "origin": "center"}
        places = [(rng.uniform(-3, 3), rng.choice([0, rng.uniform(-3, 3)])) for _ in range(2)]
        overlaps += check_area(*(Collider(Mask(random_pixels(rng, 11, 10)), place, **pose) for place in places))
    assert overlaps > scaled(10)


@pytest.mark.parametrize("apart", [0, 1e-12, 0.5, 2, 2 + 1e-9, 5, 7.9])
def test_the_lens_of_two_circles(apart):
    def segment(radius, other):
        angle = math.acos(max(min((apart**2 + radius**2 - other**2) / (2 * apart * radius), 1), -1))
        return radius**2 * (angle - math.sin(2 * angle) / 2)

    expected = segment(3, 5) + segment(5, 3) if apart > 2.1 else 9 * math.pi
    assert Collider(Circle(3), (apart, 0)).overlap_area(Collider(Circle(5))) == pytest.approx(expected, rel=1e-12)


def test_closed_forms():
    assert box(0, 0, 4, 5).overlap_area(box(1, 1, 9, 9)) == 12
    assert Collider(Circle(2)).overlap_area(Collider(Box(9, 9), angle=33)) == pytest.approx(math.pi, rel=1e-14)
    cross = [Collider(Capsule((-9, 0), (9, 0), 1), angle=angle) for angle in (10, 40)]
    assert cross[0].overlap_area(cross[1]) == pytest.approx(8, rel=1e-14)


def test_a_small_shape_on_a_huge_one_keeps_its_precision():
    planet = Collider(Circle(1e8), (0, 1e8))
    assert box(-1, -1, 2, 2).overlap_area(planet) == pytest.approx(2, abs=1e-6)
    assert Collider(Circle(1)).overlap_area(planet) == pytest.approx(math.pi / 2, abs=1e-6)
    assert Collider(Circle(1e-3)).overlap_area(box(-1e8, -1e8, 2e8, 2e8)) == pytest.approx(math.pi * 1e-6, rel=1e-12)


def test_a_touch_has_no_area():
    for shape in Box(1, 1), Mask([[1]]):
        assert Collider(shape).overlap_area(Collider(shape, (1 - 5e-7, 0))) == 0


def test_two_convex_polygons_of_many_corners():
    ellipse = Polygon.ellipse(200, 100, 1e-5)
    expected = 4 * 200 * 100 * math.atan(0.5)
    assert Collider(ellipse).overlap_area(Collider(ellipse, angle=90)) == pytest.approx(expected, abs=0.01)

"""Which polygons are accepted, against GEOS; and that each is cut up whole, however its rings touch."""

import math
from fractions import Fraction
from itertools import pairwise

import pytest
import shapely

from abut import Box, Circle, Collider, Mask, Polygon
from support.effort import rounds, scaled
from support.report import case
from support.scenes import random_pixels
from support.vectors import add, heading, mul, turn


def exact_area(ring):
    points = [(Fraction(x), Fraction(y)) for x, y in (*ring, ring[0])]
    return abs(sum(x * next_y - y * next_x for (x, y), (next_x, next_y) in pairwise(points))) / 2


def check_cut(points, holes=()):
    """On a lattice, where nothing rounds. Gives whether the polygon is valid."""
    expected = shapely.Polygon(points, holes)
    with case(points=points, holes=holes):
        if not expected.is_valid:
            with pytest.raises(ValueError, match=r"points|holes"):
                Polygon(points, holes)
            return False
        parts = [part.points for part in Polygon(points, holes).convex_parts()]
        assert sum(map(exact_area, parts)) == exact_area(points) - sum(map(exact_area, holes))
        assert shapely.union_all([shapely.Polygon(part) for part in parts]).equals(expected)
    return True


def lattice_ring(rng, count, size, corner=(0, 0)):
    return [add(corner, (rng.randint(0, size), rng.randint(0, size))) for _ in range(count)]


def test_rings_on_a_small_lattice(rng):
    valid = sum(check_cut(lattice_ring(rng, rng.randint(3, 8), rng.randint(2, 5))) for _ in rounds(1500))
    assert valid >= scaled(1500) // 15


def test_holes_are_added_one_by_one_until_they_crowd(rng):
    """Most touch a corner or a side of another ring, and many would cut the polygon in two."""
    most = 0
    for _ in rounds(12):
        shell, holes = rng.choice([[(0, 0), (8, 0), (8, 8), (0, 8)], [(4, -4), (0, 4), (4, 9), (6, 4), (8, 8)]]), []
        for _ in range(70):
            hole = lattice_ring(rng, rng.choice([3, 3, 4]), 2, (rng.randint(-1, 7), rng.randint(-1, 7)))
            if check_cut(shell, [*holes, hole]):
                holes.insert(rng.randint(0, len(holes)), hole)
        most = max(most, len(holes))
    assert most > min(6, scaled(12))


def test_outlines_of_noise(rng):
    for _ in rounds(15):
        for polygon in Mask(random_pixels(rng, 24, 24)).polygons(rng.choice([0, 1]))[:9]:
            assert check_cut(polygon.points, polygon.holes)


def test_rings_that_rounding_has_moved_a_hair_apart_or_across(rng):
    """A hole's corner lies on the outline's side before both are turned, so only exact arithmetic can tell its fate."""
    accepted = 0
    for _ in rounds(300):
        angle, offset = rng.uniform(0, 360), rng.choice([(0, 0), (1e6, -3e5)])
        shell, hole = (
            [add(turn(point, angle), offset) for point in ring]
            for ring in ([(0, 0), (7, 0), (7, 5), (0, 5)], [(3, 0), (4, 2), (2, 2)])
        )
        (ax, ay), (bx, by), (x, y) = (map(Fraction, point) for point in (shell[0], shell[1], hole[0]))
        if (bx - ax) * (y - ay) >= (by - ay) * (x - ax):
            parts = Polygon(shell, [hole]).convex_parts()
            assert float(sum(exact_area(part.points) for part in parts)) == pytest.approx(33, abs=1e-8)
            accepted += 1
        else:
            with pytest.raises(ValueError, match="holes"):
                Polygon(shell, [hole])
    assert accepted >= scaled(300) // 10


def test_a_fan_of_holes_that_share_one_corner():
    holes = [[(0, 0), mul(heading(step), 50), mul(heading(step + 0.5), 50)] for step in range(360)]
    polygon = Polygon([(-60, -60), (60, -60), (60, 60), (-60, 60)], holes)
    expected = 120 * 120 - 360 * 1250 * math.sin(math.radians(0.5))
    assert Collider(polygon).overlap_area(Collider(Circle(99))) == pytest.approx(expected)


@pytest.mark.parametrize("outline", ["spiral", "comb", "notched ellipse"])
def test_large_polygons_are_cut_up_whole(outline):
    steps = range(10_000)
    if outline == "spiral":
        points = [mul(heading(step * 7), 100 + step) for step in steps]
        points += [mul(heading(step * 7), 80 + step) for step in reversed(steps)]
    elif outline == "comb":
        points = [(900 * (step % 2), step) for step in steps] + [(-1, 9999), (-1, 0)]
    else:
        points = [(0, 0), *((30 * x, 900 * y) for x, y in (heading(step * 0.035) for step in steps))]
    whole = Collider(Box(1e5, 1e5), origin="center")
    assert Collider(Polygon(points)).overlap_area(whole) == pytest.approx(shapely.Polygon(points).area, rel=1e-10)


def test_coordinates_too_small_to_multiply_do_no_harm(rng):
    for _ in rounds(200):
        points = [(rng.choice([0, 5e-324, 1e-200, -1e-170, 1, 2]), rng.choice([0, 1e-300, 1, 3])) for _ in range(6)]
        try:
            parts = Polygon(points).convex_parts()
        except ValueError:
            continue
        assert float(sum(exact_area(part.points) for part in parts)) == pytest.approx(float(exact_area(points)))


def exact_distance(point, ring):
    """To a ring that is filled, rounded once at the end."""
    (x, y), corners = map(Fraction, point), [tuple(map(Fraction, corner)) for corner in (*ring, ring[0])]
    squares, is_inside = [], False
    for (ax, ay), (bx, by) in pairwise(corners):
        run, rise = bx - ax, by - ay
        is_inside ^= (ay > y) != (by > y) and x < ax + (y - ay) * run / rise
        share = min(1, max(0, ((x - ax) * run + (y - ay) * rise) / (run * run + rise * rise or 1)))
        squares.append((ax + share * run - x) ** 2 + (ay + share * rise - y) ** 2)
    return 0 if is_inside else math.sqrt(min(squares))


def thin_ring(rng):
    """A spike on a block, a thin floor between two walls, or all sliver. Turning may leave it valid or not."""
    hair = rng.choice([1e-13, 1e-15, 3e-16, 0])
    teeth = [(x, rng.randrange(3) * hair) for x in range(rng.randint(3, 12))]
    end = len(teeth)
    return rng.choice(
        [
            [(0, 0), (9, 0), (3, hair), (3, 3), (0, 3)],
            [(0, 0), (3, 0), (3, 1), (9, 1), (3, 1 + hair), (3, 3), (0, 3)],
            [(0, 0), (9, 0), (9, 3), (7, 4 * hair), (2, 4 * hair), (0, 3)],
            [*teeth, (end, 4 * hair), (0, 4 * hair)],
        ]
    )


def test_what_is_no_thicker_than_rounding_is_still_there(rng):
    accepted = 0
    for _ in rounds(120):
        angle, offset = rng.choice([0, 45, rng.uniform(0, 360)]), rng.choice([(0, 0), (0, 0), (1e3, -40)])
        points = [add(turn(point, angle), offset) for point in thin_ring(rng)]
        try:
            thin = Collider(Polygon(points))
        except ValueError:
            continue
        accepted += 1
        with case(points=points):
            for start, end in pairwise([*points, points[0]]):
                middle = mul(add(start, end), 0.5)
                for probe in (start, middle, add(middle, heading(rng.uniform(0, 360)), 0.3)):
                    distance = thin.distance(Collider(Circle(0), probe))
                    assert distance == pytest.approx(exact_distance(probe, points), abs=1e-6)
                assert thin.overlaps(Collider(Circle(0.1), middle))
            area = thin.overlap_area(Collider(Circle(99), offset))
            assert area == pytest.approx(float(exact_area(points)), abs=1e-9)
            assert sum(exact_area(part.points) for part in thin.shape.convex_parts()) == pytest.approx(area, abs=1e-9)
    assert accepted >= scaled(120) // 20


def test_a_sliver_with_no_thick_part_is_accepted_and_stops_a_sweep():
    sliver = [
        (-2.8284271247461906e-20, 2.8284271247461906e-20),
        (4.2426406871192835e-05, 4.2426406871192875e-05),
        (3.5355339059327384e-05, 3.535533905932738e-05),
        (2.8284271247461896e-05, 2.828427124746191e-05),
        (2.121320343559642e-05, 2.1213203435596434e-05),
        (1.4142135623730953e-05, 1.4142135623730951e-05),
        (7.07106781186547e-06, 7.0710678118654815e-06),
        (-1.4142135623730953e-20, 1.4142135623730953e-20),
    ]
    wall = Collider(Polygon(sliver), scale=1e6)
    assert Collider(Circle(1), (30, 10)).distance(wall) == pytest.approx(math.sqrt(200) - 1)
    assert Collider(Box(2, 2), (30, 10)).sweep((-36, 0), wall).fraction == pytest.approx(0.5)

"""A polygon's convex parts tile it."""

from contextlib import suppress
from itertools import pairwise

import pytest
import shapely

from abut import Circle, Collider, Mask, Polygon
from support import oracle
from support.effort import rounds, scaled
from support.report import case
from support.scenes import random_pixels, random_shape
from support.vectors import add, heading, mul, near, sub, turn


def check_seams(polygon):
    """Points on the seams between its parts are inside it. Gives how many were tried."""
    whole, outline = Collider(polygon), shapely.Polygon(polygon.points, polygon.holes).boundary
    sides = [side for part in polygon.convex_parts() for side in pairwise([*part.points, part.points[0]])]
    points = [add(start, sub(end, start), share) for start, end in sides for share in (0.1, 0.5)]
    inner = [point for point in points if outline.distance(shapely.Point(point)) > 1e-3]
    with case(polygon=polygon):
        assert [point for point in inner if not Collider(Circle(0), point).overlaps(whole)] == []
    return len(inner)


def test_convex_parts_cover_the_polygon_once(rng):
    for _ in rounds(200):
        polygon = random_shape(rng, "polygon")
        whole = oracle.local_solid(polygon).core
        parts = [shapely.Polygon(part.points, part.holes) for part in polygon.convex_parts()]
        with case(polygon=polygon):
            assert all(part.convex_hull.area == near(part.area, 1e-9) for part in parts)
            assert sum(part.area for part in parts) == near(whole.area, 1e-9)
            assert shapely.union_all(parts).symmetric_difference(whole).area == near(0, 1e-9)


def test_a_convex_polygon_is_its_only_part():
    (part,) = Polygon([(0, 0), (2, 0), (4, 0), (5, 3), (1, 4)]).convex_parts()
    assert isinstance(part, Polygon)
    assert shapely.Polygon(part.points).equals(shapely.Polygon([(0, 0), (4, 0), (5, 3), (1, 4)]))


def test_a_polygon_keeps_its_own_copy_of_the_points():
    points, hole = [[0, 0], [9, 0], [0, 9]], [[1, 1], [2, 1], [1, 2]]
    polygon = Polygon(points, [hole])
    expected = shapely.Polygon(points, [hole])
    points[0][0] = hole[0][0] = -50
    assert shapely.Polygon(polygon.points, polygon.holes).equals(expected)


def test_holes_that_touch_each_other_and_the_outline_are_cut_up():
    shell = [(0, 0), (6, 0), (6, 6), (0, 6)]
    holes = [[(3, 1), (4, 1), (3, 2)], [(6, 1), (4, 3), (4, 1)], [(1, 4), (3, 4), (3, 5)], [(3, 4), (3, 3), (4, 2)]]
    parts = [shapely.Polygon(part.points) for part in Polygon(shell, holes).convex_parts()]
    assert shapely.union_all(parts).equals(shapely.Polygon(shell, holes))
    assert sum(part.area for part in parts) == 32


def test_a_long_convex_stretch_is_cut_into_small_parts_with_no_way_between_them():
    rim = [mul(heading(step * 0.36), 500) for step in range(1000)]
    polygon = Polygon([(499, 0), *rim[1:]])
    parts = polygon.convex_parts()
    assert max(len(part.points) for part in parts) <= 24
    assert sum(shapely.Polygon(part.points).area for part in parts) == near(shapely.Polygon(polygon.points).area, 1e-6)
    assert check_seams(polygon) > 100


@pytest.mark.parametrize("count", [*range(4, 40), 129])
def test_seams_that_are_square_to_their_faces_but_for_rounding_are_bridged(count):
    def lobe(x, start):
        return [add((x, 0), heading(start + 302.7 * step / (count - 1)), 50) for step in range(count)]

    assert check_seams(Polygon(lobe(-45, 28.65) + lobe(45, 208.65))) > 0


def test_the_seams_of_polygons_with_turned_points_are_bridged(rng):
    seams = 0
    for _ in rounds(60):
        angle, outlines = rng.uniform(0, 360), Mask(random_pixels(rng, 12, 12)).polygons(0)
        for polygon in [random_shape(rng, "polygon"), *outlines]:
            points, *holes = ([turn(point, angle) for point in ring] for ring in (polygon.points, *polygon.holes))
            if shapely.Polygon(points, holes).is_valid:
                seams += check_seams(Polygon(points, holes))
    assert seams > 12.5 * scaled(40)


def test_a_seam_is_bridged_where_rounding_has_made_corners_of_its_ends():
    # The seam joins the tips of two teeth, and the face above it runs on past both, a hair out of line.
    hair = 1e-13
    points = [(0, hair), (4, 0), (4, -3), (6, -3), (6, 0), (10, hair), (10, 5), (0, 5)]
    assert check_seams(Polygon(points)) > 0


@pytest.mark.parametrize("angle", range(1, 90, 4))
def test_a_hole_may_touch_the_outline_at_a_collinear_point(angle):
    points = [turn(point, angle) for point in [(0, 0), (1, 0), (3, 0), (3, 3), (0, 3)]]
    hole = [turn(point, angle) for point in [(1, 0), (2, 1), (1, 2)]]
    parts = Polygon(points, [hole]).convex_parts()
    assert sum(shapely.Polygon(part.points).area for part in parts) == near(8, 1e-9)


def test_holes_that_rounding_leaves_a_hair_from_other_rings(rng):
    """On a lattice they touch. Turned, they leave triangles that are flat but for rounding."""
    seams = 0
    for _ in rounds(40):
        angle, offset, holes = rng.uniform(0, 360), rng.choice([(0, 0), (-3, -3), (1e4, 0)]), []
        shell = [add(turn(point, angle), offset) for point in [(0, 0), (6, 0), (6, 6), (0, 6)]]
        polygon = Polygon(shell)
        for _ in range(30):
            x, y = rng.randint(0, 4), rng.randint(0, 4)
            corners = [(x + rng.randint(0, 2), y + rng.randint(0, 2)) for _ in range(3)]
            hole = [add(turn(corner, angle), offset) for corner in corners]
            with suppress(ValueError):
                polygon = Polygon(shell, [*holes, hole])
                holes.append(hole)
        area = sum(shapely.Polygon(part.points).area for part in polygon.convex_parts())
        assert area == near(shapely.Polygon(shell, holes).area, 1e-9)
        seams += check_seams(polygon)
    assert seams > 12.5 * scaled(40)

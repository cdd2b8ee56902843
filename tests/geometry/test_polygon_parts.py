"""A polygon's convex parts tile it."""

import shapely

from abut import Circle, Collider, Polygon
from support import oracle
from support.effort import rounds
from support.report import case
from support.scenes import random_shape
from support.vectors import heading, mul, near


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
    whole, outline = Collider(polygon), shapely.LinearRing(polygon.points)
    sides = (zip(part.points, part.points[1:] + part.points[:1], strict=True) for part in parts)
    middles = [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for part in sides for a, b in part]
    on_seams = [middle for middle in middles if outline.distance(shapely.Point(middle)) > 1e-3]
    assert len(on_seams) > 100
    assert all(Collider(Circle(0), middle).overlaps(whole) for middle in on_seams)

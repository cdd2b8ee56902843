"""Small inputs on which collision libraries are known to give the wrong kind."""

import itertools
import math

import numpy as np
import pytest

import abut
from abut import Box, Capsule, Circle, Collider, CollisionKind, Mask, Polygon
from support.checks import check_kind
from support.oracle import OVERLAPPING, SEPARATED, TOUCHING
from support.scenes import RECTANGLES, SHAPES, VIEWS, box, pixels, random_collider, rectangle
from support.vectors import near

each_view = pytest.mark.parametrize("view", VIEWS, ids=repr)


def test_kinds_are_ordered_integers():
    assert [(kind.name, kind) for kind in CollisionKind] == [("SEPARATED", 0), ("TOUCHING", 1), ("OVERLAPPING", 2)]
    assert abut.TOLERANCE == 1e-6


@pytest.mark.parametrize("further_turns", [0, 360])
def test_a_turned_row_of_pixels(further_turns):
    row = pixels("########", 10, 10, angle=90)
    for _ in range(further_turns):
        row.angle += 1
    check_kind(row, pixels("#", 9, 17), OVERLAPPING)
    check_kind(row, pixels("#", 10, 17), TOUCHING)
    check_kind(row, pixels("#", 15, 10), SEPARATED)
    assert row.bounds == (9, 10, 10, 18)


@each_view
@pytest.mark.parametrize("scale", [10, 1000, (10, 8)])
def test_a_small_pixel_inside_a_large_one(view, scale):
    check_kind(view(pixels("#", scale=scale)), view(pixels("#", 7, 7)), OVERLAPPING)


@each_view
def test_the_corner_of_a_turned_pixel(view):
    diamond = view(pixels("#", origin="center", angle=45))
    for x, kind in (0.70, OVERLAPPING), (math.sqrt(0.5), TOUCHING), (0.71, SEPARATED):
        check_kind(diamond, view(pixels("#", x, -0.5)), kind)


@each_view
@pytest.mark.parametrize("width", [7, 8, 9, 31, 32, 33, 63, 64, 65, 128])
def test_pixels_at_the_ends_of_words(view, width):
    last, first = np.zeros((2, 2, width), bool)
    last[0, -1] = first[0, 0] = True
    places = {(width - 1, 0): OVERLAPPING, (width, 0): TOUCHING, (width + 1, 0): SEPARATED, (0, 1): SEPARATED}
    for (x, y), kind in places.items():
        check_kind(view(Collider(Mask(last))), view(Collider(Mask(first), (x, y))), kind)
        check_kind(view(Collider(Mask(last.T))), view(Collider(Mask(first.T), (y, x))), kind)


@pytest.mark.parametrize("shift", [0, 100, -100, 1e7])
def test_fractional_positions_are_not_rounded(shift):
    assert pixels("#", shift - 0.75).distance(pixels("#", shift + 0.75)) == 0.5
    assert pixels("#", 0, shift - 0.75).distance(pixels("#", 0, shift + 0.75)) == 0.5


@each_view
@pytest.mark.parametrize("form", RECTANGLES)
def test_edges_and_corners_touch(view, form):
    square = view(rectangle(form, 0, 0, 4, 4))
    check_kind(square, view(Collider(Circle(5), (7, 8))), TOUCHING)
    for other in RECTANGLES:
        check_kind(square, view(rectangle(other, 4, 1, 4, 2)), TOUCHING)
        check_kind(square, view(rectangle(other, 4, 4, 4, 4)), TOUCHING)


@each_view
@pytest.mark.parametrize("form", RECTANGLES)
def test_shapes_without_area(view, form):
    square = view(rectangle(form, 0, 0, 10, 10))
    check_kind(square, view(Collider(Mask(np.zeros((5, 0), bool)))), SEPARATED)
    check_kind(square, view(pixels(".../.../...")), SEPARATED)
    check_kind(square, view(box(5, 2, 0, 4)), OVERLAPPING)
    for point in Circle(0), Box(0, 0), Capsule((0, 0), (0, 0), 0):
        check_kind(square, view(Collider(point, (10, 5))), TOUCHING)


@pytest.mark.parametrize("name", SHAPES)
@pytest.mark.parametrize("size", [(0, 0), (5, 0), (0, 5), (3, 3), (70, 70)])
def test_an_empty_mask_meets_nothing(rng, name, size):
    empty, other = Collider(Mask(np.zeros(size, bool))), random_collider(rng, name, reach=0)
    check_kind(empty, other, SEPARATED)
    check_kind(empty, empty, SEPARATED)
    assert empty.distance(other) == other.distance(empty) == math.inf
    assert not empty.contains((0, 0))
    assert empty.raycast((-1, -1), (9, 9)) is empty.surface_normal((1, 1), 4) is None
    assert empty.sweep((5, 5), other) is other.sweep((5, 5), empty) is None


@each_view
@pytest.mark.parametrize("side", [4, 16, 128])
def test_seams_between_pixels_are_not_surface(view, side):
    full, middle = view(Collider(Mask(np.ones((side, side), bool)))), side / 2
    on_seams = [
        Collider(Circle(0), (middle, middle)),
        Collider(Circle(0), (middle, middle + 0.5)),
        Collider(Capsule((-1, middle), (side + 1, middle), 0)),
        Collider(Capsule((middle, -1), (middle, 0.001), 0)),
        Collider(Polygon([(middle, 0.001), (middle - 1e-5, -9), (middle + 1e-5, -9)])),
        box(middle, 1, 0, 2),
        box(middle - 1e-7, middle - 1e-7, 2e-7, 2e-7),
        pixels("#", middle, middle, scale=1e-7),
    ]
    for probe in on_seams:
        check_kind(full, view(probe), OVERLAPPING)


@each_view
def test_seams_between_convex_parts_are_not_surface(view):
    cross = [(2, 0), (4, 0), (4, 2), (6, 2), (6, 4), (4, 4), (4, 6), (2, 6), (2, 4), (0, 4), (0, 2), (2, 2)]
    whole = view(Collider(Polygon(cross)))
    for start, end in itertools.combinations([(2, 2), (4, 2), (4, 4), (2, 4)], 2):
        check_kind(whole, view(Collider(Capsule(start, end, 0))), OVERLAPPING)
        check_kind(whole, view(Collider(Circle(0), np.add(start, end) / 2)), OVERLAPPING)
        check_kind(whole, view(Collider(Circle(0), start)), TOUCHING)


@each_view
def test_exact_fits_touch(view):
    ring = view(pixels("####/#..#/#..#/####"))
    check_kind(ring, view(Collider(Circle(1), (2, 2))), TOUCHING)
    check_kind(view(pixels("#./.#")), view(pixels(".#/#.")), TOUCHING)
    check_kind(view(pixels("#./.#")), view(Collider(Capsule((2, 0), (0, 2), 0))), TOUCHING)
    for form in RECTANGLES:
        check_kind(ring, view(rectangle(form, 1, 1, 2, 2)), TOUCHING)
        check_kind(ring, view(rectangle(form, 1 - 1e-5, 1, 2 + 2e-5, 2)), OVERLAPPING)
        check_kind(ring, view(rectangle(form, 1.1, 1.1, 1.8, 1.8)), SEPARATED)


@pytest.mark.parametrize("corners", list(itertools.permutations([(0, 0), (12, 0), (0, 9)])))
def test_the_order_of_corners_does_not_matter(corners):
    triangle, circle = Collider(Polygon(corners)), Collider(Circle(2), (8, 5.5))
    check_kind(triangle, circle, TOUCHING)
    assert triangle.contact(circle).point == near((6.8, 3.9))
    assert circle.contact(triangle).point == near((6.8, 3.9))
    assert circle.contact(triangle).normal == near((0.6, 0.8))
    assert triangle.contact(circle).normal == near((-0.6, -0.8))


@pytest.mark.parametrize("winding", [1, -1])
@pytest.mark.parametrize("first", range(7))
def test_repeated_and_collinear_points(first, winding):
    points = [(0, 0), (3, 0), (6, 0), (6, 0), (6, 6), (0, 6), (0, 0)][::winding]
    square = Collider(Polygon(points[first:] + points[:first]))
    assert square.bounds == (0, 0, 6, 6)
    for x, y in itertools.product(range(-2, 8), repeat=2):
        assert square.collision_kind(box(x, y, 1, 1)) is box(0, 0, 6, 6).collision_kind(box(x, y, 1, 1))


SQUARE = [(0, 0), (9, 0), (9, 9), (0, 9)]


@pytest.mark.parametrize(
    ("points", "holes"),
    [
        ([(0, 0), (2, 2), (5, 5)], []),
        ([(0, 0), (4, 4), (4, 0), (0, 4)], []),
        ([(0, 10), (6, -8), (-10, 3), (10, 3), (-6, -8)], []),
        (SQUARE * 2, []),
        ([(1, 1)] * 3, []),
        ([(0, 0), (1, 1)], []),
        ([], []),
        (SQUARE, [[(20, 20), (21, 20), (20, 21)]]),
        (SQUARE, [[(5, 5), (15, 5), (5, 6)]]),
        (SQUARE, [[(1, 1), (2, 2), (3, 3)]]),
        (SQUARE, [SQUARE]),
    ],
)
def test_flat_and_self_crossing_outlines_are_refused(points, holes):
    with pytest.raises(ValueError, match=r"points|holes"):
        Polygon(points, holes)

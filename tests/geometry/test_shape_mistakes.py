"""The errors for calls that people who know other libraries make of the shape classes."""

import pytest

from abut import Box, Capsule, Circle, Mask, Polygon


@pytest.mark.parametrize(
    ("kind", "arguments", "advice"),
    [
        (Box, [(4, 4)], r"Box\(\*size\)"),
        (Box, [1, 2, 4, 4], r"Collider\(Box\(width, height\), \(x, y\)\)"),
        (Box, [(1, 2, 4, 4)], r"Collider\(Box"),
        (Box, [(1, 2), (4, 4)], r"Collider\(Box"),
        (Circle, [(0, 0), 5], r"Collider\(Circle\(radius\), \(x, y\)\)"),
        (Circle, [0, 0, 5], r"Collider\(Circle"),
        (Circle, [(3, 5)], r"Polygon\.ellipse"),
        (Capsule, [0, 0, 9, 0, 2], "Each end is a point"),
        (Capsule, [4, 20], "Each end is a point"),
        (Polygon, [(0, 0), (4, 0), (0, 4)], "one list"),
        (Polygon, [[0, 0, 4, 0, 0, 4]], "pair the numbers"),
        (Polygon, [[(0, 0), (9, 0), (0, 9)], [(1, 1), (2, 1), (1, 2)]], "list of outlines"),
        (Mask, [16, 16], r"Mask\.blank"),
        (Mask, [(16, 16)], r"Mask\.blank"),
        (Mask, ["ship.png"], r"Mask\.from_image"),
        (Mask, ["ship.png", 127], r"Mask\.from_image"),
        (Mask, ["#.#/###"], r"Mask\.from_text"),
    ],
)
def test_a_common_mistake_is_told_what_was_meant(kind, arguments, advice):
    with pytest.raises((TypeError, ValueError), match=advice):
        kind(*arguments)


def test_a_subclass_may_take_any_arguments():
    class Tile(Box):
        def __init__(self, size):
            super().__init__(*size)

    assert Tile((4, 5)).height == 5


def test_a_surface_given_for_an_array_is_told_of_from_image():
    pygame = pytest.importorskip("pygame")
    with pytest.raises((TypeError, ValueError), match=r"Mask\.from_image"):
        Mask(pygame.Surface((4, 4)))

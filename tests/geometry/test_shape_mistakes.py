"""The errors for calls that people who know other libraries make with shapes."""

from types import SimpleNamespace

import numpy as np
import pytest

from abut import Box, Capsule, Circle, Collider, Mask, Polygon, World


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


RECTS = [(1, 2, 30, 40), [1.5, 2, 3, 4], ((1, 2), (30, 40)), np.array([1, 2, 3, 4])]
BALL = Collider(Circle(1))


@pytest.mark.parametrize(
    ("value", "advice"),
    [
        *((rect, r"Collider\(Box\(width, height\), \(x, y\)\)") for rect in RECTS),
        ([Box(1, 1), Circle(1)], r"attach\(body, solid=True\)"),
        ((BALL, BALL), r"attach\(body, solid=True\)"),
        (BALL, r"its \.shape"),
        (Box, "Call the class"),
        ((3, 4), "shape comes first"),
        ([(0, 0), (4, 0), (0, 4)], r"Polygon\(points\)"),
        ("ship.png", r"Mask\.from_image"),
        (np.ones((4, 4), bool), r"Mask\(pixels\)"),
        (SimpleNamespace(rect=None), "collider_for"),
        (None, "not None$"),
    ],
)
def test_what_is_no_shape_gets_advice(value, advice):
    with pytest.raises(TypeError, match=advice):
        Collider(value)
    with pytest.raises(TypeError, match=advice):
        BALL.shape = value


@pytest.mark.parametrize(
    ("value", "advice"),
    [
        *((rect, r"Collider\(Box\(width, height\), \(x, y\)\)") for rect in RECTS),
        (Circle(5), r"Collider\(shape, \(x, y\)\)"),
        ((3, 4), "at_point"),
        ([BALL, BALL], "one at a time"),
        (SimpleNamespace(collider=BALL, rect=None), r"its \.collider"),
        (SimpleNamespace(rect=None), "collider_for"),
        (None, "not None$"),
    ],
)
@pytest.mark.parametrize("call", [World().colliding, BALL.overlaps, lambda value: World().move(value, (1, 0))])
def test_what_is_no_collider_gets_advice(call, value, advice):
    with pytest.raises(TypeError, match=advice):
        call(value)


@pytest.mark.parametrize("value", [Circle(5), (1, 2, 30, 40)])
def test_what_cannot_be_added_to_a_world_gets_advice(value):
    with pytest.raises(TypeError, match=r"write Collider\("):
        World().add(value)


def test_pygames_own_things_get_advice():
    pygame = pytest.importorskip("pygame")
    for call in Collider, World().colliding, World().add:
        with pytest.raises(TypeError, match=r"Rect\(1, 2, 3, 4\).*Collider\(Box"):
            call(pygame.Rect(1, 2, 3, 4))
    for thing, advice in (pygame.Surface((4, 4)), r"Mask\.from_image"), (pygame.Mask((4, 4)), r"Mask\(pixels\)"):
        with pytest.raises(TypeError, match=advice):
            Collider(thing)

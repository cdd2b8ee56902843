"""Shapes far larger, finer or more detailed than a sprite."""

import numpy as np
import pytest

from abut import Box, Capsule, Circle, Collider, Mask, Polygon
from support import oracle
from support.checks import check_contact, check_distance, check_kind, check_sweep, solids
from support.effort import rounds
from support.oracle import OVERLAPPING, SEPARATED, TOUCHING
from support.report import case
from support.scenes import SHAPES, any_angle, any_view, point_in, random_collider, twin
from support.vectors import add, heading, mul, near, sub

SIZE = 2**25
# The top of each is at (0, 0).
GIANTS = {
    "box": lambda: Collider(Box(2 * SIZE, SIZE), origin=(SIZE, 0)),
    "circle": lambda: Collider(Circle(SIZE), origin=(0, -SIZE)),
    "capsule": lambda: Collider(Capsule((-SIZE, 9), (SIZE, 9), 9)),
    "polygon": lambda: Collider(Polygon([(-SIZE, 0), (SIZE, 0), (SIZE, SIZE), (0, 99), (-SIZE, SIZE)])),
    "mask": lambda: Collider(Mask.from_text("####/#..#"), origin=(2, 0), scale=SIZE / 2),
}


@pytest.mark.parametrize("giant", GIANTS)
def test_a_small_body_on_a_giant(rng, giant):
    for _ in rounds(20):
        ground, shape = GIANTS[giant](), rng.choice([Box(2, 2), Circle(1), Mask.from_text("#./##")])
        ground.angle = any_angle(rng)
        up = heading(ground.angle - 90)

        def hovering(height, shape=shape, ground=ground, up=up):
            return Collider(shape, mul(up, 1 + height), angle=ground.angle, origin="center")

        for height, kind in (3e-6, SEPARATED), (0, TOUCHING), (-3e-6, OVERLAPPING):
            check_kind(hovering(height), ground, kind)
        with case(ground=ground, body=hovering(0)):
            assert hovering(5).distance(ground) == near(5)
            assert hovering(-0.5).contact(ground).depth == near(0.5)
            for height in (5, SIZE):
                hit = hovering(height).sweep(mul(up, -2 * height), ground)
                assert (hit.fraction * 2 * height, *hit.normal) == near((height, *up))
                hit = ground.raycast(mul(up, height), mul(up, -height))
                assert (*hit.point, *hit.normal) == near((0, 0, *up))


def test_a_very_long_ray_or_sweep_finds_a_small_target(rng):
    for _ in rounds(100):
        direction = heading(rng.uniform(0, 360))
        start, target = mul(direction, -4e7), Collider(Circle(0.5))
        assert target.raycast(start, mul(direction, 4e7)).point == near(mul(direction, -0.5))
        assert Collider(Circle(1), start).sweep(mul(direction, 8e7), target).fraction * 8e7 == near(4e7 - 1.5)


@pytest.mark.parametrize("name", SHAPES)
def test_outlines_of_many_points(rng, name):
    for wobble in (0, 1e-9, 1e-3, 0.2):
        outline = Polygon([mul(heading(i * 0.9), 12 + rng.uniform(0, wobble)) for i in range(400)])
        for _ in rounds(3):
            view = any_view(rng)
            a, b = view(random_collider(rng, name, reach=18, thin=False)), view(Collider(outline))
            check_kind(a, b, *oracle.kinds(*solids(a, b)))
            check_distance(a, b)
            check_contact(a, b)
            check_sweep(a, sub(point_in(rng, 15, b.position), a.position), b)


@pytest.mark.parametrize("scale", [(1e-7, 1e-7), (1e-7, 1), (1, 5e-7)])
def test_pixels_finer_than_the_tolerance_still_make_a_solid(scale):
    fine = Collider(Mask(np.ones((100, 100), bool)), origin="center", scale=scale)
    for shape in Circle(0), Box(1e-7, 1e-7), Box(1, 1), fine.shape:
        check_kind(fine, Collider(shape, origin="center", scale=1e-7 if shape is fine.shape else 1), OVERLAPPING)


@pytest.mark.parametrize("name", SHAPES)
def test_strongly_unequal_scales(rng, name):
    for _ in rounds(15):
        a, b = random_collider(rng, rng.choice(["box", "polygon", "mask"])), random_collider(rng, name, thin=False)
        a.scale = rng.choice([(300, 0.01), (-0.002, 1), (1, 1000)])
        check_kind(a, b, *oracle.kinds(*solids(a, b)))
        check_distance(a, b)
        check_contact(b, a)
        check_sweep(twin(b, position=add(b.position, (25, 25))), (-50, -50), a)

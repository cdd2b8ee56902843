"""Kind and distance against the oracle, for every pair of shapes."""

import numpy as np
import pytest
import shapely

from abut import Capsule, Circle, Collider, Mask, Polygon
from support import oracle
from support.checks import check_distance, check_kind, solids
from support.effort import rounds
from support.oracle import OVERLAPPING, SEPARATED, TOUCHING
from support.scenes import (
    PAIRS,
    SHAPES,
    any_anchor,
    any_angle,
    any_view,
    lattice_collider,
    point_in,
    random_collider,
    random_pixels,
    touching_pair,
    twin,
)
from support.vectors import add, heading, mul

each_pair = pytest.mark.parametrize(("first", "second"), PAIRS)


def check_pair(a, b):
    allowed = oracle.kinds(*solids(a, b))
    check_kind(a, b, *allowed)
    check_distance(a, b)
    return allowed


@each_pair
def test_random_poses(rng, first, second):
    seen = set()
    for _ in rounds(80):
        anchor = any_anchor(rng)
        seen |= check_pair(random_collider(rng, first, anchor), random_collider(rng, second, anchor))
    assert seen >= {SEPARATED, OVERLAPPING}


@each_pair
def test_at_contact_and_either_side(rng, first, second):
    pressed = set()
    for _ in rounds(20):
        a, b, inward = touching_pair(rng, first, second, any_anchor(rng))
        for push, kind in (-1e-4, SEPARATED), (-1.3e-6, SEPARATED), (-0.7e-6, TOUCHING), (0, TOUCHING):
            check_kind(twin(a, position=add(a.position, inward, push)), b, kind)
        for push in (0.6e-6, 1.3e-6, 3e-6, 1e-4):
            pressed |= check_pair(twin(a, position=add(a.position, inward, push)), b)
    assert pressed >= {TOUCHING, OVERLAPPING}


@each_pair
def test_the_calls_agree_on_the_very_threshold(rng, first, second):
    """Bisects to the two neighbouring positions at which the kind changes."""
    for _ in rounds(6):
        a, b, inward = touching_pair(rng, first, second, (0, 0))
        for outer in (-1e-5, 1e-5):
            inner = 0
            for _ in range(40):
                middle = (inner + outer) / 2
                touching = twin(a, position=add(a.position, inward, middle)).collision_kind(b) is TOUCHING
                inner, outer = (middle, outer) if touching else (inner, middle)
            check_pair(twin(a, position=add(a.position, inward, inner)), b)
            check_pair(twin(a, position=add(a.position, inward, outer)), b)


@each_pair
def test_flush_contacts_on_a_grid_seen_from_anywhere(rng, first, second):
    for _ in rounds(100):
        a, b = lattice_collider(rng, first), lattice_collider(rng, second)
        kind, view = oracle.lattice_kind(*solids(a, b)), any_view(rng)
        check_kind(a, b, kind)
        check_kind(view(a), view(b), kind)


@pytest.mark.parametrize("name", ["polygon", "mask"])
def test_needles_at_corners_and_seams(rng, name):
    for _ in rounds(250):
        target = lattice_collider(rng, name)
        corner = rng.choice(shapely.get_coordinates(oracle.solid(target).core).tolist())
        direction = rng.choice([45 * rng.randrange(8), rng.uniform(0, 360)])
        tip = add(corner, heading(direction), rng.choice([0, 5e-7, 5e-6, 1e-4, -1e-4, 1]))
        width, reach = rng.choice([1e-5, 1e-3, 0.1]), rng.choice([0.25, 3])
        sliver = Polygon([(0, 0), (-reach, width), (-reach, -width)])
        shape = rng.choice([sliver, sliver, Capsule((0, 0), (-reach, 0), 0), Circle(0), Circle(width)])
        view = any_view(rng)
        check_pair(view(Collider(shape, tip, angle=direction)), view(target))


@pytest.mark.parametrize("name", ["polygon", "mask"])
def test_segments_from_corner_to_corner(rng, name):
    for _ in rounds(200):
        target, view = lattice_collider(rng, name), any_view(rng)
        ends = rng.choices(shapely.get_coordinates(oracle.solid(target).core).tolist(), k=2)
        chord = Collider(Capsule(*ends, 0))
        kind = oracle.lattice_kind(*solids(chord, target))
        check_kind(view(chord), view(target), kind)


@pytest.mark.parametrize("name", SHAPES)
def test_masks_of_many_levels(rng, name):
    for _ in rounds(3):
        cells = random_pixels(rng, rng.randint(3, 14), rng.randint(3, 14))
        grain = rng.choice([3, 7, 8, 13, 40])
        pose = {"angle": any_angle(rng), "origin": "center", "scale": (rng.uniform(3, 6) / grain, -4 / grain)}
        large = Collider(Mask(np.kron(cells, np.ones((grain, grain), bool))), any_anchor(rng), **pose)
        for _ in range(10):
            check_pair(random_collider(rng, name, large.position, 35), large)


@each_pair
@pytest.mark.parametrize("zoom", [1e-3, 1e4])
def test_the_tolerance_is_in_world_units_at_any_scale(rng, first, second, zoom):
    for _ in rounds(5):
        a, b, inward = touching_pair(rng, first, second, (0, 0))
        a, b = (twin(c, position=mul(c.position, zoom), scale=mul(c.scale, zoom)) for c in (a, b))
        for push, kind in (-1.3e-6, SEPARATED), (-0.7e-6, TOUCHING), (0, TOUCHING):
            check_kind(twin(a, position=add(a.position, inward, push)), b, kind)
        check_pair(twin(a, position=add(a.position, point_in(rng, 1e-5))), b)

"""Contact points, normals and depths."""

import itertools
import math

import numpy as np
import pytest

from abut import Box, Capsule, Circle, Collider, Mask, Polygon
from support import oracle
from support.checks import check_contact, solids
from support.effort import rounds
from support.oracle import OVERLAPPING, TOUCHING
from support.report import case
from support.scenes import (
    ORDERED_PAIRS,
    RECTANGLES,
    VIEWS,
    any_anchor,
    any_view,
    lattice_collider,
    pixels,
    point_in,
    random_collider,
    random_pixels,
    rectangle,
    touching_pair,
    twin,
)
from support.vectors import AXES, add, dot, heading, length, mul, near, turn

each_view = pytest.mark.parametrize("view", VIEWS, ids=repr)
each_pair = pytest.mark.parametrize(("first", "second"), ORDERED_PAIRS)


def push(a, b):
    contact = check_contact(a, b)
    return mul(contact.normal, contact.depth)


@pytest.mark.parametrize("view", [view for view in VIEWS if view.angle % 90 == 0], ids=repr)
@pytest.mark.parametrize("form", RECTANGLES)
def test_a_shape_wholly_inside_leaves_by_the_nearest_side(view, form):
    outer = view(rectangle(form, 0, 0, 100, 40))
    for inner in [Collider(Circle(2), (12, 20)), *(rectangle(other, 10, 18, 4, 4) for other in RECTANGLES)]:
        assert push(view(inner), outer) == near(view.vector((-14, 0)))
        assert push(outer, inner) == near(view.vector((14, 0)))


def test_concentric_circles():
    large, small = Collider(Circle(3), (5, 5)), Collider(Circle(2), (5, 5))
    assert check_contact(large, small).depth == check_contact(small, large).depth == 5
    assert large.contact(small).normal == twin(large).contact(twin(small)).normal


@each_view
def test_a_touching_normal_over_a_seam_is_the_surfaces(view):
    comb = Polygon([(0, 0), (8, 0), (16, 0), (24, 0), (24, 8), (16, 3), (12, 8), (8, 3), (0, 8)])
    for floor in map(view, [rectangle("mask", 0, 0, 24, 8), pixels("###/#.#", scale=8), Collider(comb)]):
        for x, form in itertools.product([4, 6, 8, 12, 16], RECTANGLES):
            body = view(rectangle(form, x, -4, 4, 4))
            assert check_contact(body, floor).normal == near(view.vector((0, -1)))
            assert check_contact(floor, body).normal == near(view.vector((0, 1)))


def test_large_sprites_deep_in_each_other(rng):
    for _ in rounds(4):
        masks = (Mask(random_pixels(rng, 150, 90)) for _ in range(2))
        a, b = (Collider(mask, point_in(rng, 20), angle=rng.uniform(0, 360), origin="center") for mask in masks)
        contact = a.contact(b)
        assert a.contains(contact.point) and b.contains(contact.point)
        for axis, share in itertools.product(AXES, [0.3, 0.6, 0.999]):
            assert twin(a, position=add(a.position, axis, contact.depth * share)).overlaps(b)
        assert twin(a, position=add(a.position, contact.normal, contact.depth)).collision_kind(b) is TOUCHING


def corners():
    """An L whose wall is at x = 0 and whose floor is at y = 0."""
    cells = np.ones((200, 200), bool)
    cells[:150, 50:] = False
    outline = [(-50, -150), (0, -150), (0, 0), (150, 0), (150, 50), (-50, 50)]
    return [Collider(Mask(cells), (-50, -150)), Collider(Mask(cells[::50, ::50]), (-50, -150), scale=50)] + [
        Collider(Polygon(points)) for points in (outline, outline[::-1])
    ]


@each_view
@pytest.mark.parametrize("sunk", [(1, 1), (0.25, 3), (1e-4, 2)])
def test_a_body_sunk_into_floor_and_wall(view, sunk):
    x, y = -sunk[0], sunk[1] - 8
    for corner in map(view, corners()):
        bodies = [rectangle(form, x, y, 8, 8) for form in RECTANGLES]
        bodies += [Collider(Circle(4), (x + 4, y + 4)), Collider(Capsule((4, -3), (4, 4), 4), (x, y))]
        for body in map(view, bodies):
            assert push(body, corner) == near(view.vector((sunk[0], -sunk[1])), 2e-6)
            assert length(push(corner, body)) == near(math.hypot(*sunk), 2e-6)


def test_no_longer_than_leaving_each_surface_in_turn(rng):
    for _ in rounds(150):
        slope, view = rng.uniform(15, 90), any_view(rng)
        far = mul(heading(slope - 180), 300)
        valley = Collider(Polygon([far, (0, 0), (300, 0), (300, 300), (-400, 300), (-400, far[1])]))
        normals = [(0, -1), heading(slope - 90)]
        shape = rng.choice([Box(8, 5), Circle(4), Capsule((0, 0), (3, 5), 2), Mask.from_text(".##./####/.##.")])
        body = Collider(shape, angle=rng.uniform(0, 360))
        hull = oracle.solid(body)
        lowest = [min(dot(p, n) for p in hull.core.convex_hull.buffer(1e-12).exterior.coords) for n in normals]
        depths = [rng.uniform(0.01, 1), rng.uniform(0.01, 1)]
        body.position = np.linalg.solve(normals, [hull.radius - low - d for low, d in zip(lowest, depths, strict=True)])
        in_turn = []
        for i, j in (0, 1), (1, 0):
            first = mul(normals[i], depths[i])
            in_turn.append(length(add(first, normals[j], max(0, depths[j] - dot(first, normals[j])))))
        with case(a=body, b=valley):
            assert length(push(view(body), view(valley))) <= max(in_turn) + 2e-6


@each_pair
def test_random_poses(rng, first, second):
    for _ in rounds(25):
        anchor = any_anchor(rng)
        check_contact(random_collider(rng, first, anchor, 3), random_collider(rng, second, anchor, 3))


@each_pair
def test_at_contact_and_just_past_it(rng, first, second):
    for _ in rounds(8):
        a, b, inward = touching_pair(rng, first, second, any_anchor(rng))
        for sunk in (-0.7e-6, 0, 0.6e-6, 3e-6, 1e-4):
            pressed = twin(a, position=add(a.position, inward, sunk))
            contact = check_contact(pressed, b)
            if contact is None:  # Both are thin, and it has come out on the other side.
                continue
            with case(a=pressed, b=b):
                assert contact.depth <= max(0, sunk) * 1.5 + 1e-7
                backed_off = twin(a, position=add(pressed.position, contact.normal, contact.depth + 1e-4))
                assert not backed_off.overlaps(b), "the normal leads inside"


@each_pair
def test_on_a_grid_no_axis_has_a_nearer_fit(rng, first, second):
    for _ in rounds(20):
        a, b, view = lattice_collider(rng, first, 2), lattice_collider(rng, second, 2), any_view(rng)
        contact = check_contact(a, b)
        if contact is not None and contact.kind is OVERLAPPING:
            mover, obstacle = solids(a, b)
            for step in np.arange(0.5, contact.depth - 1e-5, 0.5):
                for axis in AXES:
                    with case(a=a, b=b, shorter=mul(axis, step)):
                        assert oracle.deep(mover.shifted(mul(axis, step)), obstacle)
        check_contact(view(a), view(b))


def test_a_circle_centred_on_a_segment_meets_it_on_the_segment(rng):
    for _ in rounds(300):
        place, turned = any_anchor(rng), rng.uniform(0, 360)
        segment = Collider(Capsule((0, 0), (2, 2), 0), place, angle=turned, scale=(-1, 1), origin=(1, 1))
        ball = Collider(Circle(0.5), place)
        check_contact(ball, segment)
        check_contact(segment, ball)


@pytest.mark.parametrize("scale", [1, (1, 2.5), 0.1])
def test_a_point_a_hair_from_an_inner_corner_of_a_mask_is_pushed_all_the_way_out(scale):
    solid = np.ones((16, 16), bool)
    solid[1::14, 1::14] = False  # so that no block is full, and four of them meet at (8, 8)
    rock = Collider(Mask(solid), scale=scale)
    for hairs in itertools.product([-2.4e-7, -1.2e-7, 0, 1.2e-7, 2.4e-7, 9e-7], repeat=2):
        point = Collider(Circle(0), np.add(rock.to_world((8, 8)), hairs))
        assert check_contact(point, rock).kind is OVERLAPPING


@pytest.mark.parametrize("gap", [1.5e-9, 2e-9, 5e-9])
@pytest.mark.parametrize("width", [0, 3])
def test_corners_that_are_a_hair_apart_in_line_with_a_side_meet_at_those_corners(gap, width):
    for angle in range(1, 90):
        slab = Collider(Box(40, 6), angle=angle, scale=(-1.2, 1))
        post = Collider(Box(width, 7), turn((0, -3.5 - gap), angle), angle=angle, origin=(0, 3.5))
        assert check_contact(post, slab).point == near((0, 0), 1e-6)
        assert check_contact(slab, post).point == near((0, 0), 1e-6)


@each_view
@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize(("slope", "inset"), [(5e-3, 1.8e-4), (0.05, 1e-5), (1e-4, 5e-3)])
def test_a_touch_beside_a_blunt_corner_has_the_normal_of_the_side_that_is_touched(view, way, slope, inset):
    """The keel's bottom is so nearly level with the ledge that the line of the other side is within TOLERANCE too."""
    keel = Polygon([(0, 0), (3 * way, -3 * slope), (way, -2)])
    notched = Polygon([(-1, 0), (1, 0), (1, 2), (0, 1), (-1, 2)])
    tip_on_ledge = view(Collider(keel, (way * (1 - inset), 0))), (0, -1)
    bottom_on_corner = view(Collider(keel, (-way * (1 + inset), inset * slope))), (-way * slope, -1)
    for ledge in map(view, [pixels("##/#.", -1, 0), Collider(notched)]):
        for body, outward in (tip_on_ledge, bottom_on_corner):
            normal = view.vector(mul(outward, 1 / length(outward)))
            assert check_contact(body, ledge).normal == near(normal)
            assert check_contact(ledge, body).normal == near(mul(normal, -1))

"""Rays against one collider."""

import math

import pytest
import shapely

from abut import Capsule, Circle, Collider, Polygon
from support import oracle
from support.checks import check_surface_hit
from support.effort import rounds
from support.report import case
from support.scenes import (
    RECTANGLES,
    SHAPES,
    VIEWS,
    any_anchor,
    any_view,
    lattice_collider,
    lattice_point,
    pixels,
    point_in,
    random_collider,
    rectangle,
    twin,
)
from support.vectors import add, heading, length, mul, near, sub, unit

each_view = pytest.mark.parametrize("view", VIEWS, ids=repr)
each_shape = pytest.mark.parametrize("name", SHAPES)


def around_origin():
    """Shapes that span -4 to 4 along the x axis."""
    rounded = [Collider(Circle(4)), Collider(Capsule((-1, 0), (1, 0), 3))]
    return rounded + [rectangle(form, -4, -4, 8, 8) for form in RECTANGLES]


def cast(view, target, start, end):
    return target.raycast(view.point(start), view.point(end))


@each_view
def test_a_ray_from_inside_hits_at_once(view):
    for target in map(view, around_origin()):
        for end in (2, 0), (50, 0):
            hit = cast(view, target, (1, 0), end)
            assert hit.fraction == 0
            assert hit.normal == near(view.vector((-1, 0)))
            assert hit.point == near(view.point((1, 0)))


@each_view
def test_rays_that_start_or_end_on_the_surface(view):
    for target in map(view, around_origin()):
        assert cast(view, target, (4, 0), (9, 0)) is cast(view, target, (4, 0), (5, 9)) is None
        assert cast(view, target, (9, 0), (4.0001, 0)) is None
        for start, end, fraction in ((4, 0), (0, 1), 0), ((9, 0), (4, 0), 1):
            hit = cast(view, target, start, end)
            assert (hit.fraction, *hit.normal) == near((fraction, *view.vector((1, 0))))


@each_view
def test_a_ray_from_within_the_bounds_of_a_circle(view):
    hit = cast(view, view(Collider(Circle(5))), (4.5, 4), (-10, 4))
    assert hit.point == near(view.point((3, 4)))
    assert hit.normal == near(view.vector((0.6, 0.8)))


@each_view
def test_a_ray_that_leaves_one_arm_hits_the_next(view):
    hit = cast(view, view(pixels("#..#/####")), (1, 0.5), (5, 0.5))
    assert (hit.fraction, *hit.normal) == near((0.5, *view.vector((-1, 0))))


@each_view
def test_a_ray_along_a_seam_meets_the_outer_face(view):
    wall = view(rectangle("mask", 0, 0, 16, 16))
    for y in (1, 7, 8):
        hit = cast(view, wall, (-4, y), (4, y))
        assert (hit.fraction, *hit.normal) == near((0.5, *view.vector((-1, 0))))
        hit = cast(view, wall, (-4, y - 1), (4, y + 1))
        assert (hit.fraction, *hit.normal) == near((0.5, *view.vector((-1, 0))))


@each_shape
def test_a_ray_of_no_length_is_contains(rng, name):
    for _ in rounds(100):
        target, point = lattice_collider(rng, name, 1), lattice_point(rng, 2)
        hit = target.raycast(point, point)
        with case(target=target, point=point):
            assert (hit is not None) is target.contains(point)
            assert hit is None or (hit.fraction, length(hit.normal)) == near((0, 1))


@each_shape
def test_random_rays(rng, name):
    for _ in rounds(250):
        anchor = any_anchor(rng)
        target = random_collider(rng, name, anchor, 2)
        start = point_in(rng, rng.choice([8, 20, 5000]), anchor)
        end = add(start, sub(point_in(rng, 5, anchor), start), rng.choice([1, 2, 30]))
        body, local, delta = oracle.solid(target, anchor), sub(start, anchor), sub(end, start)
        hit = target.raycast(start, end)
        with case(target=target, start=start, end=end):
            if hit is None:
                assert oracle.gap(body, oracle.segment(local, add(local, delta))) > 0
            elif oracle.height(body, local) < 0:
                assert (hit.fraction, *hit.normal) == near((0, *mul(unit(delta), -1)), 1e-9)
            else:
                check_surface_hit(hit, target, delta)
                assert hit.point == near(add(start, delta, hit.fraction), 2e-6)
                short = add(local, delta, hit.fraction - 1e-4 / length(delta))
                assert oracle.gap(body, oracle.segment(local, short)) > 0
                # Beside an inner corner the other side may be nearer than the longer step, so the shorter one decides.
                foot = sub(hit.point, anchor)
                rises = [oracle.height(body, add(foot, hit.normal, step)) / step for step in (1e-4, 1e-6)]
                assert near(1, 0.02) in rises


@each_view
@pytest.mark.parametrize("aside", [9e-5, 1e-5])
def test_a_ray_that_lands_beside_an_inner_corner_gets_the_normal_of_that_side(view, aside):
    hit = cast(view, view(pixels("#./##")), (3, -1 - aside), (0, 2 - aside))
    assert (*hit.point, *hit.normal) == near((*view.point((1, 1 - aside)), *view.vector((1, 0))))


def first_touch(body, start, end):
    """The distance along a ray at which it first meets a solid, by bisection; None for a miss."""

    def meets(share):
        return oracle.gap(body, oracle.segment(start, add(start, sub(end, start), share))) <= 1e-12

    if not meets(1):
        return None
    clear, met = 0, 1
    for _ in range(24):
        middle = (clear + met) / 2
        clear, met = (clear, middle) if meets(middle) else (middle, met)
    return met * length(sub(end, start))


@each_shape
def test_rays_through_corners_and_along_edges(rng, name):
    for _ in rounds(120):
        target, view = lattice_collider(rng, name, 1), any_view(rng)
        body = oracle.solid(target)
        through = rng.choice([lattice_point(rng, 3), *shapely.get_coordinates(body.core).tolist()])
        step = rng.choice([heading(90 * rng.randrange(4)), (rng.choice([1, -1, 2]), rng.choice([1, -1, 3]))])
        start, end = add(through, step, -rng.randint(0, 6)), add(through, step, rng.randint(1, 6))
        if oracle.height(body, start) < -1e-9:
            continue
        # A ray from the surface is free until it returns, unless it starts along the surface or goes under it.
        lead = 1e-2 if oracle.height(body, start) < 1e-9 else 0
        outside = add(start, unit(step), lead)
        tangent_height = math.hypot(body.radius, lead) - body.radius if body.radius else 0
        if oracle.height(body, outside) < tangent_height + 1e-9:
            expected = 0
        elif oracle.height(body, outside) < 1e-4:
            continue
        else:
            expected = first_touch(body, outside, end)
            expected = expected if expected is None else expected + lead
        for seen, a, b in (target, start, end), (view(twin(target)), view.point(start), view.point(end)):
            hit = seen.raycast(a, b)
            with case(target=seen, start=a, end=b):
                assert (hit is None) is (expected is None)
                if hit is not None:
                    assert hit.fraction * length(sub(end, start)) == near(expected, 5e-3 if body.radius else 1e-4)
                    check_surface_hit(hit, seen, sub(b, a))


@each_view
def test_the_normal_in_a_notch_belongs_to_one_of_its_faces(view):
    notched = view(Collider(Polygon([(5, 2), (1, 2), (4, 3), (3, 4), (4, 5)])))
    faces = [near(view.vector(unit(face))) for face in [(-1, 3), (-1, -1)]]
    for start, end in ((4, 3), (4, -2)), ((4, 3), (3, 1)), ((4, 3), (9, 3)), ((0, 3), (9, 3)), ((2, 4), (6, 2)):
        assert cast(view, notched, start, end).normal in faces


@pytest.mark.parametrize("name", ["polygon", "mask"])
def test_rays_into_and_from_corners_get_a_normal_of_the_surface(rng, name):
    for _ in rounds(200):
        target = random_collider(rng, name, any_anchor(rng))
        corners = shapely.get_coordinates(oracle.local_solid(target.shape).core).tolist()
        corner, direction = target.to_world(rng.choice(corners)), heading(rng.uniform(0, 360))
        start, end = add(corner, direction, rng.choice([0, -0.1])), add(corner, direction)
        hit = target.raycast(start, end)
        with case(target=target, start=start, end=end):
            if hit is not None and not target.overlaps(Collider(Circle(0), start)):
                check_surface_hit(hit, target, direction)


def check_rays_from_every_corner(target, turns):
    for local in shapely.get_coordinates(oracle.local_solid(target.shape).core).tolist():
        start = target.to_world(local)
        for direction in map(heading, turns):
            hit = target.raycast(start, add(start, direction, 0.05))
            with case(target=target, start=start, direction=direction):
                if hit is not None:
                    check_surface_hit(hit, target, direction)


@each_view
def test_a_ray_from_a_concave_corner_never_gets_the_normal_of_a_seam(rng, view):
    stairs = Polygon([(1, 0), (1, 1), (2, 1), (2, 2), (3, 2), (3, 3), (5, 3), (5, 1), (4, 1), (4, 0)])
    check_rays_from_every_corner(view(Collider(stairs, scale=(-1.5627, 1.5627))), range(3, 360, 20))
    for _ in rounds(6):
        target = view(lattice_collider(rng, rng.choice(["polygon", "mask"])))
        check_rays_from_every_corner(target, [rng.uniform(0, 360), view.angle + 45 * rng.randrange(8)])


@each_view
def test_a_ray_from_the_tip_of_a_hairline_crack_gets_the_normal_of_one_of_its_sides(view):
    cracked = view(Collider(Polygon([(-9, -9), (9, -9), (9, -1e-4), (0, 0), (9, 1e-4), (9, 9), (-9, 9)])))
    for end, normal in ((1, 5), (0, -1)), ((-1, -5), (0, 1)):
        assert cast(view, cracked, (0, 0), end).normal == near(view.vector(normal), 1e-4)


@each_view
def test_a_ray_along_a_flat_side_from_the_end_of_a_seam_gets_the_normal_of_that_side(view):
    notched = Polygon([(3, 0), (0, 0), (0, 1), (1, 1), (1, 2), (0, 2), (0, 3), (2, 3), (2, 2), (3, 2), (3, 1)])
    for target in Collider(notched), pixels("#####/####./#####/#.##./#####/###.#/#####/#####/#####/#.###"):
        check_rays_from_every_corner(view(target), [view.angle + 90 * quarter for quarter in range(4)])


@each_view
def test_the_inner_corners_of_a_staircase_give_the_normal_of_a_step(view):
    """They are in line, so one seam could run through them all."""
    steps = [corner for x in range(6) for corner in [(x + 1, 6 - x), (x + 1, 5 - x)]]
    stairs = view(Collider(Polygon([(0, 0), (0, 6), *steps])))
    faces = [near(view.vector(face)) for face in [(1, 0), (0, 1)]]
    for corner in steps[1:-1:2]:
        for way in (1, 2), (1, 1), (2, 1):
            assert cast(view, stairs, add(corner, way), add(corner, way, -0.5)).normal in faces

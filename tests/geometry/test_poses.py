"""A collider's attributes, and the queries that involve one collider."""

import numpy as np
import pygame
import pyglet.math
import pytest

import abut
from abut import Box, Capsule, Circle, Collider, Mask, Polygon, World
from support import oracle
from support.effort import rounds
from support.oracle import NOISE, SEPARATED
from support.report import case
from support.scenes import (
    SHAPES,
    VIEWS,
    any_anchor,
    any_view,
    box,
    lattice_collider,
    lattice_point,
    pixels,
    point_in,
    random_collider,
    random_pixels,
    rectangle,
    twin,
)
from support.vectors import add, dot, heading, length, near, sub, turn

each_shape = pytest.mark.parametrize("name", SHAPES)


@each_shape
def test_bounds_and_coordinates(rng, name):
    for _ in rounds(80):
        anchor = any_anchor(rng)
        a, local = random_collider(rng, name, anchor), point_in(rng, 20)
        with case(a=a, local=local):
            assert sub(a.bounds[:2], anchor) + sub(a.bounds[2:], anchor) == near(oracle.solid(a, anchor).bounds, NOISE)
            assert sub(a.to_world(local), anchor) == near(tuple(oracle.placed(a, [local], anchor)[0]), NOISE)
            assert a.to_local(a.to_world(local)) == near(local)


@each_shape
def test_contains_the_inside_and_the_edge(rng, name):
    for _ in rounds(40):
        a, view = lattice_collider(rng, name, 1), any_view(rng)
        body, carried = oracle.solid(a), view(twin(a))
        for _ in range(15):
            point = add(lattice_point(rng, 3), heading(rng.uniform(0, 360)), rng.choice([0, 0, 1e-4, 0.3]))
            apart = oracle.gap(body, oracle.spot(point))
            with case(a=a, point=point, view=view):
                assert a.contains(point) is a.intersects(Collider(Circle(0), point))
                if not 1e-7 < apart < 2e-6:
                    assert a.contains(point) is carried.contains(view.point(point)) is (apart <= 1e-7)


@each_shape
def test_assigning_a_pose_equals_building_with_it(rng, name):
    a = random_collider(rng)
    for _ in rounds(40):
        wanted, other = random_collider(rng, name), random_collider(rng)
        a.scale = 1
        a.shape = wanted.shape
        for attribute in rng.sample(["x", "y", "angle", "scale", "origin"], 5):
            a.collision_kind(other)
            setattr(a, attribute, getattr(wanted, attribute))
        assert (a.bounds, a.distance(other)) == (wanted.bounds, wanted.distance(other))


@pytest.mark.parametrize("quarters", [*range(-8, 9), 4_000_001])
def test_quarter_turns_are_exact(quarters):
    assert box(0, 0, 1, 1, angle=90 * quarters).to_world((1e6, 3)) == turn((1e6, 3), 90 * quarters)


def test_positive_angles_turn_x_toward_y():
    assert box(0, 0, 1, 1, angle=30).to_world((2, 0)) == near((3**0.5, 1), 1e-15)


def test_defaults():
    a = Collider(Box(1, 2))
    assert (a.position, a.x, a.y, a.angle, a.scale, a.origin) == ((0, 0), 0, 0, 0, (1, 1), (0, 0))
    assert (a.layer, a.collides_with, a.blocks, a.one_way) == (1, abut.ALL_LAYERS, False, None)
    assert (a.static, a.enabled, a.data, a.world, a.id) == (False, True, None, None, None)


def test_a_centred_origin_follows_the_shape():
    a = pixels("#.../....", origin="center")
    assert a.bounds == (-2, -1, -1, 0)
    a.shape = Polygon([(10, 10), (16, 10), (10, 12)])
    assert a.bounds == (-3, -1, 3, 1)
    a.shape = Capsule((5, 5), (9, 5), 1)
    assert a.bounds == (-3, -1, 3, 1)
    a.origin = (5, 5)
    a.shape = Box(1, 1)
    assert a.bounds == (-5, -5, -4, -4)


@pytest.mark.parametrize("round_shape", [Circle(1), Capsule((0, 0), (1, 0), 1)], ids=repr)
def test_round_shapes_refuse_unequal_scales(round_shape):
    with pytest.raises(ValueError, match="scale"):
        Collider(round_shape, scale=(1, 2))
    mirrored, stretched = Collider(round_shape, scale=(-2, 2)), box(0, 0, 1, 1, scale=(1, 2))
    with pytest.raises(ValueError, match="scale"):
        mirrored.scale = (2, 3)
    with pytest.raises(ValueError, match="scale"):
        stretched.shape = round_shape
    assert (mirrored.scale, stretched.bounds) == ((-2, 2), (0, 0, 1, 2))


@pytest.mark.parametrize(
    "point",
    [[3, 4], pygame.Vector2(3, 4), pyglet.math.Vec2(3, 4), np.array([[3, 4]])[0], np.array([3, 4], np.float32)],
    ids=lambda point: type(point).__name__,
)
def test_any_pair_goes_in_and_a_plain_tuple_comes_out(point):
    a = Collider(Box(1, 1), point, origin=point, scale=point, one_way=point)
    for result in a.position, a.origin, a.scale, a.to_world(point), a.to_local(point), Capsule(point, point, 1).end:
        assert (type(result), type(result[0]), result) == (tuple, float, (3, 4))


def test_shapes_results_and_derived_attributes_are_read_only():
    a, b = box(0, 0, 2, 2), box(1, 1, 2, 2)
    world = World([a, b])
    read_only = [
        (Box(1, 2), "width height"),
        (Circle(1), "radius"),
        (Capsule((0, 0), (1, 1), 1), "start end radius"),
        (Polygon([(0, 0), (1, 0), (0, 1)]), "points holes"),
        (Mask([[1]]), "width height count nbytes"),
        (a, "bounds world id"),
        (a.contact(b), "kind point normal depth"),
        (a.raycast((-1, 1), (1, 1)), "collider fraction point normal"),
        (world.move(a, (0, 0)), "position hits remainder stuck"),
        (world.events()[0], "a b before after began ended"),
        (world.pairs()[0], "a b kind"),
    ]
    for thing, names in read_only:
        for name in names.split():
            value = getattr(thing, name)
            with pytest.raises(AttributeError):
                setattr(thing, name, value)
    for result, _ in read_only[6:10]:
        with pytest.raises(TypeError):
            iter(result)


def test_colliders_compare_by_identity():
    a = box(0, 0, 1, 1)
    members = {a, twin(a)}
    a.x = 5
    assert len(members) == 2
    assert a in members


def test_pair_queries_ignore_layers_and_flags():
    a = box(0, 0, 2, 2, layer=0, collides_with=0, enabled=False, static=True, one_way=(0, 1))
    assert a.collision_kind(box(1, 1, 2, 2, static=True)) is not SEPARATED
    assert a.raycast((1, -1), (1, 1)).fraction == box(0, -3, 2, 2).sweep((0, 2), a).fraction == 0.5


@pytest.mark.parametrize("view", VIEWS, ids=repr)
@pytest.mark.parametrize("form", ["box", "polygon", "mask", "pixel"])
def test_surface_normal_of_a_flat_side_and_a_corner(view, form):
    slab = view(rectangle(form, 0, 0, 40, 24))
    for point, outward in ((20.3, 0), (0, -1)), ((40, 9), (1, 0)), ((8, 25), (0, 1)), ((0, 0), heading(225)):
        assert slab.surface_normal(view.point(point), 4) == near(view.vector(outward), 1e-3)
    assert slab.surface_normal(view.point((20, -5)), 4) is None
    assert slab.surface_normal(view.point((20, 12)), 4) is None


def test_surface_normal_does_not_depend_on_how_a_region_is_cut_up(rng):
    for _ in rounds(100):
        cells = Mask(random_pixels(rng, rng.randint(2, 12), rng.randint(2, 12)))
        outline = oracle.local_solid(cells).core
        if outline.geom_type == "Polygon":
            polygon = Polygon(list(outline.exterior.coords), [list(hole.coords) for hole in outline.interiors])
            a = Collider(cells, angle=rng.uniform(0, 360), scale=(rng.uniform(0.5, 2), rng.choice([1, -1])))
            point, radius = a.to_world(point_in(rng, 5, (4, 4))), rng.uniform(0.5, 5)
            with case(a=a, point=point, radius=radius):
                expected = twin(a, shape=polygon).surface_normal(point, radius)
                assert a.surface_normal(point, radius) == (expected and near(expected))


def test_surface_normal_of_round_shapes(rng):
    for _ in rounds(30):
        view, outward = any_view(rng), heading(rng.uniform(-60, 60))
        for shape in Circle(10), Capsule((-30, 0), (0, 0), 10):
            found = view(Collider(shape)).surface_normal(view.point(add((0, 0), outward, 10)), 2)
            assert found == near(view.vector(outward), 1e-2)


def test_surface_normal_gives_the_slope_of_a_pixel_staircase(rng):
    y, x = np.mgrid[:80, :80] - 39.5
    for _ in rounds(40):
        outward, scale = heading(rng.uniform(0, 360)), rng.choice([(1, 1), (-1, 1), (3, 3), (1, 2), (2, -1)])
        view = any_view(rng)
        hill = view(Collider(Mask(x * outward[0] + y * outward[1] < 0), origin="center", scale=scale))
        found = hill.surface_normal(hill.position, 12 * max(map(abs, scale)))
        expected = view.vector((outward[0] / scale[0], outward[1] / scale[1]))
        assert length(found) == near(1, 1e-9)
        assert dot(found, expected) / length(expected) > heading(5)[0]

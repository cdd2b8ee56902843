"""Scenes in which the answer could come to depend on how the ground is cut up, or on who moves first."""

import numpy as np
import pytest

from abut import Character, Circle, Collider, Mask, Polygon, World
from support import grounds
from support.scenes import View, box, twin
from support.vectors import near


def egg(x, y):
    """A 12 by 16 sprite with a stepped foot, whose position is the middle of its sole."""
    rows, columns = np.mgrid[:16, :12]
    return Collider(Mask(((columns - 5.5) / 6) ** 2 + ((rows - 7.5) / 8) ** 2 <= 1), (x, y), origin=(6, 16))


@pytest.mark.parametrize("form", [grounds.polygon, grounds.tiles, grounds.segments, grounds.mask])
@pytest.mark.parametrize("step_height", [1, 2, 4])
def test_a_foot_on_both_floor_and_step_measures_from_the_floor(rng, form, step_height):
    for height in range(1, 7):
        ground, body = form(rng, [(-20, 0), (16, 0), (16, -height), (60, -height)]), egg(0, 0)
        rng.shuffle(ground)
        for collider in ground:
            collider.blocks = True
        hero = Character(World([body, *ground]), body, step_height=step_height)
        for _ in range(20):
            hero.move((1.5, 0.5))
        assert (body.y, hero.on_wall) == ((-height, False) if height <= step_height else (0, True))


def test_a_foot_that_hangs_on_a_ledge_climbs_onto_it():
    body = egg(-4, -1)
    hero = Character(World([body, box(0, 0, 40, 40, blocks=True)]), body, step_height=2)
    for _ in range(8):
        hero.move((0, 1))
    assert hero.on_floor and body.y > 0
    for _ in range(10):
        hero.move((1, 0.5))
    assert body.position == (6, 0)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("count", "height", "motion"), [(2, 4, (6, -5)), (3, 4, (0, -30)), (4, 16, (6, -40)), (4, 16, (0, -300))]
)
def test_a_walking_stack_rides_a_lift_that_outruns_its_height(count, height, motion, order):
    tiles = [box(x, 0, 8, 8, blocks=True) for x in range(-80, 80, 8)]
    bodies = [box(1, -height * (level + 1), 12, height, blocks=True) for level in range(count)]
    world = World([*tiles, *bodies])
    characters = [Character(world, body) for body in bodies]
    for character in characters:
        character.move((0, 0.5))
    for frame in range(1, 4):
        for tile in tiles:
            tile.position = (tile.x + motion[0], tile.y + motion[1])
        for character in characters[::order]:
            character.move((1 if character is characters[0] else 0, 0.5))
        for level, body in enumerate(bodies):
            assert body.position == near((1 + frame * (motion[0] + 1), frame * motion[1] - height * (level + 1)))


@pytest.mark.parametrize("degrees", [0.5, 3, -3])
def test_one_way_tiles_that_tilt_hold_a_foot_that_is_just_over_a_seam(degrees):
    for x in np.arange(-24, -16, 0.05):
        ends = []
        for one_way in None, (0, -1):
            tiles = [box(0, 0, 8, 8, origin=(-left, 0), blocks=True, one_way=one_way) for left in range(-48, 16, 8)]
            body = box(x - 6, -16, 12, 16)
            hero = Character(World([body, *tiles]), body)
            hero.move((0, 0.5))
            for tile in tiles:
                tile.angle = degrees
            ends.append((hero.move((-1, 2)).position, hero.on_floor))
        assert ends[1] == (near(ends[0][0], 1e-5), True)


def test_a_wall_pushes_it_into_the_character_that_it_stands_on():
    cart = Collider(Polygon([(0, 0), (20, 0), (20, -10), (24, -10), (24, 4), (0, 4)]), (0, -4), blocks=True)
    body, wall = box(12, -20, 8, 16, blocks=True), box(2, -40, 10, 30, blocks=True)
    world = World([cart, body, wall, box(-50, 0, 200, 8, blocks=True)])
    characters = [Character(world, collider) for collider in (body, cart)]
    for frame in range(10):
        wall.x = 2 + frame
        assert not any(character.move((0, 0.5)).stuck for character in characters)
        assert (body.position, cart.position) == (near((12 + frame, -20)), near((frame, -4)))


def test_a_pushed_character_shoves_one_that_leans_over_it():
    body, wall = box(0, -16, 8, 16, blocks=True), box(-10, -16, 10, 16, blocks=True)
    arch = Collider(Polygon([(0, -20), (16, -12), (16, 0), (24, 0), (24, -20)]), blocks=True)
    world = World([arch, body, wall, box(-50, 0, 200, 8, blocks=True)])
    characters = [Character(world, collider) for collider in (body, arch)]
    for frame in range(10):
        wall.x = frame - 10
        assert not any(character.move((0, 0.5)).stuck for character in characters)
        assert (body.position, arch.position) == (near((frame, -16)), near((frame, 0)))


@pytest.mark.parametrize("form", [grounds.polygon, grounds.tiles, grounds.segments])
def test_a_steep_side_that_ends_at_the_sole_is_no_wall(rng, form):
    ground, body = form(rng, [(-20, 0), (8, 0), (10, -3), (18, -9), (40, -9)]), box(2, -15, 8, 12)
    for collider in ground:
        collider.blocks = True
    hero = Character(World([body, *ground]), body)
    hero.move((0, 0))
    assert hero.wall is None


@pytest.mark.parametrize("order", [1, -1])
def test_of_two_walls_that_it_moved_toward_neither_of_it_names_the_right_hand_one(order):
    walls, body = [box(x, -20, 4, 40, blocks=True) for x in (-4, 8)], box(0, 0, 8, 8)
    hero = Character(World(walls[::order]), body)
    hero.move((0, 1))
    assert (hero.wall, hero.wall_normal) == (walls[1], (-1, 0))


@pytest.mark.parametrize("lean", [3, 5.4, 8])
def test_pushing_at_the_steep_side_of_a_gap_that_fits_exactly_gains_no_height(rng, lean):
    for _ in range(100):
        view = View(lean, (rng.uniform(0, 50), rng.uniform(0, 50)))
        walls = [view(box(x, -40, 4, 40, blocks=True)) for x in (-10, 6)]
        body = Collider(Circle(6), view.point((rng.uniform(-0.2, 0.2), rng.uniform(1.6, 2))))
        start, move = body.y, Character(World(walls), body).move((1, -2.5))
        # The last hit can be a corner, which may lift it by the little that is left to the gap's mouth.
        last = move.hits[-1]
        mouth = last.point[1] + 6 * last.normal[1]
        assert body.y < start and body.y >= mouth - 2.5 * (1 - last.fraction) - 1e-3


def on_each_cut(rng, points, body):
    """Yields a character on each of many forms and orders of one ground."""
    for form in [grounds.polygon, grounds.tiles, grounds.segments] * 10:
        ground = form(rng, points)
        rng.shuffle(ground)
        for collider in ground:
            collider.blocks = True
        yield Character(World(ground), twin(body))


def test_a_corner_that_meets_a_peak_takes_the_gentler_side(rng):
    for hero in on_each_cut(rng, [(-20, 0), (8, 0), (9, 0.25), (11, 4.25), (30, 4.25)], box(9, -11.75, 8, 12)):
        assert hero.move((-1, 1)).position == near((8, -12))


@pytest.mark.parametrize(("x", "sideways"), [(-8.5, 1), (10.5, -1)])
def test_a_fall_that_meets_a_corner_at_exactly_45_degrees_lands_on_it(rng, x, sideways):
    for hero in on_each_cut(rng, [(-20, 9), (0, 9), (0, 0), (10, 0), (10, 9), (30, 9)], box(x, -12.5, 8, 12)):
        assert (hero.move((sideways, 1)).position, hero.on_floor) == (near((x + sideways, -12)), True)


def test_standing_still_on_the_very_end_of_a_floor_runs_into_no_wall(rng):
    for hero in on_each_cut(rng, [(38, 6), (46, 6), (50, 14), (51, 12), (67, -20)], box(46, -6, 8, 12)):
        assert (hero.move((0, 0.5)).position, hero.on_floor, hero.on_wall) == (near((46, -6)), True, False)


@pytest.mark.parametrize("sideways", [0, -0.25])
def test_landing_on_a_floor_and_a_steep_side_at_once_runs_into_no_wall(rng, sideways):
    points = [(16, 8.5), (24, 2.5), (28, 10.5), (32, 2.5), (34, 1), (40, 1)]
    for hero in on_each_cut(rng, points, box(24 - sideways, -10.5, 8, 12)):
        hero.max_slope = 30
        end = hero.move((2 * sideways, 2)).position
        assert (end, hero.on_floor, hero.on_wall) == (near((24 + sideways, -9.5)), True, False)


def test_it_slides_out_of_a_corner_between_two_steep_sides_along_the_lower_one(rng):
    points = [(-40, 0), (8, 0), (12, -3), (20, -19), (22, -18.5), (23, -18.75), (27, -16.75), (29, -20.75), (40, -20)]
    for hero in on_each_cut(rng, points, box(4, -15, 8, 12)):
        hero.max_slope = 30
        assert hero.move((4, 0.5)).position == near((3.76, -14.82))

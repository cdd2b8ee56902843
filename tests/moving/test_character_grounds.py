"""Characters on tiled, one-way and mirrored ground, and under blockers that move into them."""

import pickle

import pytest

from abut import Box, Capsule, Character, Circle, Collider, Polygon, World
from support.scenes import RECTANGLES, box
from support.vectors import near

each_form = pytest.mark.parametrize("form", RECTANGLES)


@pytest.mark.parametrize("motion", [(1, -1), (-3, -2), (2, 5), (30, -1), (-20, -30)])
def test_it_walks_along_a_tiled_lift(stage, motion):
    tiles = [stage.slab(x, 0, 8, 8) for x in range(-80, 80, 8)]
    stage.land()
    for _ in range(30):
        for tile in tiles:
            stage.shift(tile, *motion)
        stage.move(1, 0.5)
        assert stage.touches == {"floor"}
    assert stage.at == near((30 + 30 * motion[0], 30 * motion[1]), 1e-5)


def test_the_seams_of_a_steep_tiled_slope_are_no_footholds(stage):
    stage.slab(-100, 0, 100, 16)
    for index in range(8):
        stage.put(Collider(Polygon([(0, 0), (8, -16), (16, -16), (16, 0)]), (8 * index, -16 * index)))
    stage.land(-10, step_height=4)
    fall = 0
    for _ in range(150):
        fall = -6 if stage.hero.on_floor else fall + 0.5
        stage.move(2, fall)
        assert not stage.hero.on_floor or stage.at[1] == near(0)


def test_a_ledge_does_not_eat_a_jump():
    body = Collider(Capsule((0, -6), (0, 6), 6), (-6, -56))
    hero = Character(World([body, box(0, -48, 200, 48, blocks=True)]), body, step_height=4)
    hero.move((3, -3.25))
    assert (body.y, hero.on_floor) == (near(-59.25), False)


@pytest.mark.parametrize("order", [1, -1])
def test_a_wall_that_only_meets_its_corner_is_reported(order):
    body, wall = box(52, 96, 12, 16), box(64, 80, 16, 16, blocks=True)
    ramp = Collider(Polygon([(64, 112), (80, 96), (80, 112)]), blocks=True)
    hero = Character(World([body, box(48, 112, 32, 16, blocks=True), ramp, wall][::order]), body)
    for _ in range(3):
        move = hero.move((1.5, 0.25))
        assert (move.position, hero.on_wall, hero.wall) == ((52, 96), True, wall)
        assert wall in [hit.collider for hit in move.hits]


@pytest.mark.parametrize("one_way", [None, (0, -1)])
@pytest.mark.parametrize("sense", [1, -1], ids=["uphill", "downhill"])
def test_a_wall_pushes_it_along_a_slope(one_way, sense):
    body = Collider(Box(8, 16), (0, -2), origin=(4, 16))
    slope = Collider(Polygon([(-99, 33), (201, -67), (201, -60), (-99, 40)]), blocks=True, one_way=one_way)
    wall = box(-10 - 14 * sense, -200, 20, 400, blocks=True)
    hero = Character(World([body, slope, wall]), body)
    hero.move((0, 1))
    for _ in range(20):
        wall.x += sense
        hero.move((0, 0))
        assert hero.floor is slope
    assert body.position == near((20 * sense, -(20 * sense + 4) / 3))


@pytest.mark.parametrize("one_way", [None, (0, -1)])
@pytest.mark.parametrize("placed", [False, True])
def test_a_rising_platform_catches_it_by_the_toe(one_way, placed):
    body, platform = box(-6, -16, 8, 16), box(0, 1, 40, 2, blocks=True, one_way=one_way)
    hero = Character(World([body, platform]), body)
    hero.move((0, 0.5))
    if placed:
        body.position = body.position
    platform.y -= 3
    hero.move((0, 0.5))
    assert (body.position, hero.floor) == ((-6, -18), platform)


def test_a_rising_floor_catches_it_though_it_is_placed_in_every_frame(stage):
    lift = stage.slab(-20, 0, 40, 2, one_way=(0, -1))
    stage.enter(0, 0)
    for frame in range(1, 10):
        stage.shift(lift, 1, -3)
        stage.shift(stage.body, 0.5, 0)
        stage.move(0, 0.5)
        assert (stage.at, stage.hero.floor) == (near((0.5 * frame, -3 * frame), 1e-5), lift)


@pytest.mark.parametrize(("thickness", "speed"), [(10, 2), (4, 12), (0.5, 7)])
def test_a_lid_holds_it_for_as_long_as_they_overlap(stage, thickness, speed):
    stage.slab(-50, 0, 100, 8)
    lid = stage.slab(-20, -stage.tall - thickness, 40, thickness)
    stage.land(y=0)
    for _ in range(15):
        stage.shift(lid, 0, speed)
        move = stage.move(0, 0.5)
        assert stage.at == near((0, 0))
        assert (move.stuck, move.stuck_in) == ((True, (lid,)) if stage.body.overlaps(lid) else (False, ()))


def test_a_slanted_lid_squeezes_it_out_along_the_floor(stage):
    stage.slab(-50, 0, 150, 8)
    lid = stage.put(Collider(Polygon([(-20, 0), (20, -20), (-20, -20)]), (0, 4 - stage.tall)))
    stage.land(y=0)
    for _ in range(12):
        stage.shift(lid, 0, 1)
        assert not stage.move(0, 0.5).stuck
    assert stage.at[0] > 0 and stage.at[1] == near(0) and stage.hero.wall is None


def test_crushed_on_a_one_way_floor_it_may_drop_through(stage):
    stage.slab(-50, 0, 100, 2, one_way=(0, -1))
    lid = stage.slab(-20, -stage.tall - 10, 40, 10)
    stage.land(y=0)
    stage.shift(lid, 0, 2)
    assert stage.move(0, 0.5).stuck
    assert not stage.move(0, 0.5, drop_through=True).stuck
    assert (stage.at, stage.hero.on_floor) == (near((0, 2.5)), False)


@pytest.mark.parametrize("height", [0.5, 1, 3, 3.9])
@pytest.mark.parametrize("step_height", [0, 4])
@pytest.mark.parametrize("form", ["box", "mask"])
def test_it_walks_through_the_side_of_a_low_one_way_floor(stage, height, step_height, form):
    stage.slab(-50, 0, 150, 8)
    stage.slab(0, -height, 30, 2, form, one_way=(0, -1))
    stage.land(-10, step_height=step_height)
    for frame in range(1, 20):
        stage.move(1.5, 0.5)
        assert (stage.at, stage.touches) == (near((1.5 * frame - 10, 0), 1e-5), {"floor"})


def test_it_climbs_the_one_way_staircase_that_it_stands_on(stage):
    stairs = [(-20, 0), (10, 0), (10, -2), (20, -2), (20, -4), (60, -4), (60, 5), (-20, 5)]
    stage.put(Collider(Polygon(stairs), one_way=(0, -1)))
    stage.land(step_height=2)
    for _ in range(20):
        stage.move(2, 0.5)
    assert stage.at == near((40, -4), 1e-5)


@pytest.mark.parametrize("scale", [(-1, 1), (1, -1), (-1, -1)])
def test_a_mirror_is_no_motion(stage, scale):
    floor = stage.put(Collider(Box(100, 10), (0, 5), origin="center"))
    stage.land(30)
    floor.scale = scale
    stage.shift(floor, 2, 0)
    stage.move(0, 0.5)
    assert (stage.at, stage.hero.floor) == (near((32, 0)), floor)


def test_neither_is_a_mirrored_parent_nor_a_new_centred_shape():
    ship, body = Collider(Circle(1)), box(30, -16, 8, 16)
    deck = Collider(Box(100, 10), origin="center", blocks=True)
    deck.attach(ship, (5, 5))
    hero = Character(World([deck, body]), body)
    hero.move((0, 1))
    ship.scale = (-1, 1)
    assert hero.move((0, 1)).position == (30, -16)
    deck.shape = Box(120, 10)
    assert hero.move((0, 1)).position == (30, -16)


def test_a_copy_knows_where_its_blockers_were():
    body, lid = box(0, -16, 8, 16), box(7, -26, 40, 10, blocks=True)
    hero = Character(World([body, lid, box(-50, 0, 100, 8, blocks=True)]), body)
    hero.move((0, 1))
    lid.y += 2
    assert pickle.loads(pickle.dumps(hero)).move((0, 1)).stuck

"""A character's settings, what it reports of walls and floors, and the options of its move."""

import pickle

import pytest

from abut import Box, Capsule, Character, Circle, Collider, Polygon, World
from support.scenes import RECTANGLES, box
from support.vectors import near

CRATES, COINS = 2, 4
SETTINGS = {"up": (0, 2), "max_slope": 30, "step_height": 2, "snap": 3, "slip": 4, "slide_on_ceiling": False}


def test_settings_can_be_assigned_and_are_stored_and_restored():
    body = box(0, 0, 4, 4)
    world = World([body])
    hero = Character(world, body)
    defaults, state = {name: getattr(hero, name) for name in SETTINGS}, world.save()
    assert (hero.world, hero.collider, list(defaults.values())) == (world, body, [(0, -1), 45, 0, 0, 0, True])
    for name, value in SETTINGS.items():
        setattr(hero, name, value)
    for each in hero, pickle.loads(pickle.dumps(hero)), Character(world, body, **SETTINGS):
        assert {name: getattr(each, name) for name in SETTINGS} == SETTINGS
    world.restore(state)
    assert {name: getattr(hero, name) for name in SETTINGS} == defaults


@pytest.mark.parametrize(("name", "bad"), [("up", (0, 0)), ("max_slope", 91), ("step_height", -1), ("slip", "a")])
def test_a_bad_setting_changes_nothing(name, bad):
    hero = Character(World(), box(0, 0, 4, 4), **SETTINGS)
    with pytest.raises((TypeError, ValueError), match=name):
        setattr(hero, name, bad)
    assert getattr(hero, name) == SETTINGS[name]


def test_with_up_turned_over_it_lands_on_the_ceiling():
    body, floor, ceiling = box(0, -8, 8, 8), box(-9, 0, 30, 2, blocks=True), box(-9, -22, 30, 2, blocks=True)
    hero = Character(World([body, floor, ceiling]), body, snap=50)
    hero.move((0, 1))
    hero.up = (0, 1)
    assert (hero.move((0, -1)).position, hero.floor) == ((0, -9), None)
    assert (hero.move((0, -50)).position, hero.floor) == ((0, -20), ceiling)


@pytest.mark.parametrize("side", [1, -1])
@pytest.mark.parametrize("rise", [1, 8])
def test_slip_takes_it_round_the_corner_of_a_ceiling(stage, side, rise):
    stage.slab(2 if side > 0 else -42, -stage.tall - 12, 40, 10)
    stage.enter(0, 0, slip=2.5)
    for _ in range(24 // rise):
        stage.move(0, -rise)
        assert not stage.hero.on_ceiling
    assert 2 - 1e-5 <= -side * stage.at[0] <= 2.1
    assert stage.at[1] <= -22 + 1e-5


def test_slip_does_not_reach_farther_or_work_at_a_wall(stage):
    stage.slab(-40, -stage.tall - 12, 80, 10)
    stage.slab(10, -5, 10, 10)
    stage.enter(0, 0, slip=6)
    stage.move(0, -5)
    assert (stage.at, stage.touches) == (near((0, -2)), {"ceiling"})
    stage.move(0, 6)
    stage.move(10, 0)
    assert (stage.at, stage.touches) == (near((6, 4)), {"wall"})


@pytest.mark.parametrize("sideways", [0, 1])
def test_a_sloping_ceiling_may_stop_the_rise_dead(stage, sideways):
    stage.put(Collider(Polygon([(-40, 0), (40, -40), (-40, -40)])))
    stage.enter(0, 0, slide_on_ceiling=False)
    stage.move(sideways, -30)
    assert (stage.at[0], stage.touches) == (near(sideways, 1e-5), {"ceiling"})
    stage.hero.slide_on_ceiling = True
    stage.move(0, -5)
    assert stage.at[0] > sideways + 1


@pytest.mark.parametrize("form", RECTANGLES)
def test_wall_is_what_it_touches_and_of_two_the_one_it_moved_toward(stage, form):
    stage.slab(-50, 0, 100, 8, form)
    right = stage.slab(8, -40, 8, 40, form)
    stage.land()
    assert (stage.hero.wall, stage.hero.wall_normal) == (None, None)
    for delta in (4, 1), (0, 1), (0, -3):
        stage.move(*delta)
        assert (stage.hero.wall, stage.hero.on_wall) == (right, False)
        assert stage.hero.wall_normal == near(stage.view.vector((-1, 0)))
    left = stage.slab(-8, -40, 8, 40, form)
    for sideways, wall in (-1, left), (1, right):
        stage.move(sideways, 0)
        assert stage.hero.wall is wall


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(("x", "under", "middle"), [(4, [0], 0), (8, [0], 0), (11, [0, 1], 0), (13, [0, 1], 1)])
def test_floors_are_all_underfoot_and_floor_is_under_the_middle(order, x, under, middle):
    tiles, body = [box(16 * index, 0, 16, 16, blocks=True) for index in range(3)], box(x, -17, 8, 16)
    hero = Character(World([body, *tiles[::order]]), body)
    assert hero.floors == ()
    hero.move((0, 2))
    assert (hero.floors, hero.floor) == (tuple(tiles[index] for index in under)[::order], tiles[middle])
    assert hero.wall is None


def test_it_crouches_and_stands_up_only_where_there_is_room(stage):
    floor = stage.slab(-50, 0, 100, 8)
    stage.slab(10, -16, 10, 10)
    stage.slab(25, -6, 20, 1, one_way=(0, -1))
    stage.land()
    tall, low = stage.body.shape, Box(6, 5)
    for x, fits in (15, False), (35, True):
        assert stage.hero.resize(low)
        stage.move(x - (0 if x == 15 else 15), 0.5)
        position = stage.body.position
        assert stage.hero.resize(tall) is fits
        assert stage.body.shape is (tall if fits else low)
        assert fits or stage.body.position == position
    stage.move(0, 0.5)
    assert (stage.at, stage.hero.floor) == (near((35, 0)), floor)


@pytest.mark.parametrize("origin", [(0, 0), "center"])
def test_it_resizes_on_a_lift_that_has_moved_and_still_rides(origin):
    lift, body = box(-50, 0, 100, 10, blocks=True), Collider(Box(8, 16), (0, -30), origin=origin)
    hero = Character(World([lift, body]), body)
    hero.move((0, 50))
    middle = (body.bounds[0] + body.bounds[2]) / 2
    for shape in Circle(3), Capsule((0, 0), (0, 9), 5), Box(2, 30):
        lift.position = (lift.x + 1, lift.y - 2)
        assert hero.resize(shape)
        hero.move((0, 0))
        assert ((body.bounds[0] + body.bounds[2]) / 2, body.bounds[3]) == near((middle + lift.x + 50, lift.y))
        assert hero.floor is lift


@pytest.mark.parametrize("one_way", [None, (0, -1)])
def test_widening_lifts_it_out_of_the_slope_that_it_stands_on(one_way):
    body, slope = box(0, -40, 8, 16), Collider(Polygon([(-50, 20), (50, -20), (50, 20)]), blocks=True, one_way=one_way)
    hero = Character(World([body, slope]), body)
    hero.move((0, 50))
    assert hero.resize(Box(12, 8)) and body.position == near((-2, -12))


@pytest.mark.parametrize("blocks", [False, True])
def test_it_pushes_a_crate_over_seams_until_that_jams(stage, blocks):
    for x in range(-16, 64, 4):
        stage.slab(x, 0, 4, 4)
    stage.slab(40, -20, 4, 20)
    crate = stage.slab(6, -8, 8, 8, layer=CRATES)
    crate.blocks = blocks
    stage.land()
    for frame in range(1, 20):
        move = stage.move(2, 0.5, push=CRATES)
        assert stage.at == near((min(2 * frame, 28), 0), 1e-5)
        assert (move.pushed, stage.hero.on_wall) == ((crate,) if 1 < frame <= 14 else (), frame > 14)


def test_it_never_pushes_its_floor_or_a_ceiling(stage):
    crate, lid = stage.slab(-20, 0, 40, 8, layer=CRATES), stage.slab(-20, -30, 40, 8, layer=CRATES)
    stage.enter(0, -3)
    places = crate.position, lid.position
    for delta in (1, 9), (2, 9), (1, -30):
        assert stage.move(*delta, push=CRATES).pushed == ()
    assert (crate.position, lid.position) == places


def test_it_senses_while_it_rides_and_walks_and_steps(stage):
    lift, step = stage.slab(-20, 0, 90, 4, layer=COINS), stage.slab(30, -2, 40, 2)
    coins = [stage.slab(x, y, 0.1, 0.1, layer=COINS) for x, y in [(60, -5), (10, -4), (30, -4), (50, -17)]]
    for coin in coins:
        coin.blocks = False
    stage.land(step_height=6)
    for part in lift, step:
        stage.shift(part, 20, 0)
    crossed = stage.move(50, 0.5, sense=COINS).crossed
    assert [hit.collider for hit in crossed] == [coins[1], coins[2], coins[0]]
    assert 0 == crossed[0].fraction < crossed[1].fraction < crossed[2].fraction < 1


def test_it_falls_through_a_floor_that_it_ignores(stage):
    floor = stage.slab(-20, 0, 40, 4)
    stage.land()
    stage.hero.move(stage.view.vector((0, 30)), ignore=floor)
    assert (stage.at, stage.hero.floor) == (near((0, 30)), None)

"""Characters on floors that move, turn, vanish or let them through."""

import numpy as np
import pytest

from abut import Batch, Capsule, Character, Circle, Collider, World
from support.scenes import RECTANGLES
from support.vectors import near, turn

each_form = pytest.mark.parametrize("form", RECTANGLES)


@each_form
def test_it_rides_a_moving_floor(stage, form):
    floor = stage.slab(-20, 0, 40, 4, form)
    stage.land()
    x = y = 0
    for dx, dy in [(3, 0), (0, -2), (0, 30), (-50, -40), (0.1, 0.1)] * 3:
        stage.shift(floor, dx, dy)
        x, y = x + dx + 0.5, y + dy
        assert not stage.move(0.5, 1).stuck
        assert (stage.at, stage.hero.floor) == (near((x, y), 2e-6), floor)


def test_it_rides_a_turning_floor(stage):
    floor = stage.slab(0, 0, 100, 4, origin=(50, 0))
    stage.land(30)
    for sense in [1] * 20 + [-1] * 40:
        floor.angle += sense
        assert not stage.move(0, 1).stuck
        assert stage.hero.floor is floor
    assert stage.at == near(turn((30, 0), -20), 3)


def test_a_wall_holds_it_back_as_its_floor_slides_under(stage):
    floor = stage.slab(-60, 0, 80, 4)
    stage.slab(10, -30, 0.01, 29)
    stage.land()
    stage.shift(floor, 40, 0)
    assert not stage.move(0, 1).stuck
    assert (stage.at, stage.hero.floor) == (near((6, 0)), floor)


@pytest.mark.parametrize("moving", ["floor", "ceiling"])
def test_a_crush_sets_stuck(stage, moving):
    floor, ceiling = stage.slab(-90, 0, 180, 40), stage.slab(-90, -stage.tall - 42, 180, 40)
    stage.land()
    for crushed in (False, False, True):
        stage.shift(*((floor, 0, -1) if moving == "floor" else (ceiling, 0, 1)))
        assert stage.move(0, 1).stuck is crushed


DETACH = {
    "position": lambda stage, floor: setattr(stage.body, "position", stage.body.position),
    "x": lambda stage, floor: setattr(stage.body, "x", stage.body.x),
    "batch": lambda stage, floor: Batch([stage.body]).place(np.array([stage.body.position])),
    "removal": lambda stage, floor: stage.world.remove(floor),
    "jump": lambda stage, floor: stage.move(0, -1),
}


@pytest.mark.parametrize("way", DETACH)
def test_detached_it_is_not_carried(stage, way):
    floor = stage.slab(-20, 0, 40, 4)
    stage.land()
    DETACH[way](stage, floor)
    stage.shift(floor, 5, 0)
    stage.move(0, 2)
    assert stage.at == near((0, 2 if way == "removal" else 0))


@each_form
def test_it_jumps_up_through_one_way_floors_and_drops_through_those_underfoot(stage, form):
    ground = stage.slab(-20, 0, 40, 4, form)
    lower = stage.slab(-20, -20, 40, 1, form, one_way=(0, -1))
    for x in (-20, 0):
        stage.slab(x, -23, 20, 1, form, one_way=(0, -1))
    stage.land(snap=2, step_height=2)
    stage.move(0, -30)
    assert (stage.at, stage.touches) == (near((0, -30)), set())
    stage.move(0, 50, drop_through=True)
    assert stage.at == near((0, -23))
    stage.move(0, 50, drop_through=True)
    assert (stage.at, stage.hero.floor) == (near((0, -20)), lower)
    stage.move(0, 0.01, drop_through=True)
    assert stage.touches == set()
    for drop in (False, True):
        stage.move(0, 50, drop_through=drop)
        assert (stage.at, stage.hero.floor) == (near((0, 0)), ground)


def test_it_rides_a_rising_one_way_floor(stage):
    lift = stage.slab(-20, 0, 40, 2, one_way=(0, -1))
    stage.land()
    for step in range(1, 30):
        stage.shift(lift, 0.3, -0.7)
        stage.move(0, 1)
        assert (stage.at, stage.hero.floor) == (near((0.3 * step, -0.7 * step), 2e-6), lift)


def test_it_falls_when_the_ground_is_blown_away(stage):
    ground = stage.slab(-20, 0, 40, 30, "mask")
    stage.land(snap=2)
    ground.erase(stage.view(Collider(Circle(15))))
    stage.move(0, 1)
    assert (stage.at, stage.touches) == (near((0, 1)), set())


def test_it_walks_from_solid_ground_over_one_way_tiles_and_up_a_one_way_ramp(stage):
    stage.slab(-20, 0, 30, 8)
    for x in range(10, 50, 8):
        stage.slab(x, 0, 8, 2, one_way=(0, -1))
    stage.put(Collider(Capsule((50, 0), (150, -50), 0), one_way=(0, -1)))
    stage.land(snap=2)
    for speed in [2] * 60 + [-2] * 60:
        before = stage.at
        stage.move(speed, 0.5)
        assert (stage.at[0], stage.touches) == (near(before[0] + speed), {"floor"})
    assert stage.at == near((0, 0), 1e-5)


def test_a_moving_wall_pushes_it_along_the_floor(stage):
    stage.slab(-50, 0, 200, 8)
    wall = stage.slab(-24, -30, 20, 30)
    stage.land()
    for step in range(1, 20):
        stage.shift(wall, 1.5, 0)
        assert not stage.move(0, 1).stuck
        assert (stage.at, stage.hero.on_floor) == (near((1.5 * step, 0), 2e-6), True)


def test_it_rides_a_lift_past_a_ledge_and_steps_off(stage):
    lift, ledge = stage.slab(-20, 0, 30, 4), stage.slab(10, -10, 40, 30)
    stage.land()
    for _ in range(10):
        stage.shift(lift, 0, -1)
        stage.move(1, 1)
    for _ in range(15):
        stage.move(1, 1)
    stage.shift(lift, 0, -5)
    stage.move(0, 1)
    assert (stage.at[1], stage.hero.floor) == (near(-10), ledge)


def test_a_sinking_lift_sets_it_down_on_the_ground(stage):
    lift, ground = stage.slab(-10, -3, 20, 4), stage.slab(-50, 0, 100, 30)
    stage.land(y=-5)
    for _ in range(8):
        stage.shift(lift, 0, 1)
        assert not stage.move(0, 1).stuck
    assert (stage.at, stage.hero.floor) == (near((0, 0)), ground)


def by_coordinates(stage, place):
    stage.body.x, stage.body.y = place


ARRIVE = {
    "position": lambda stage, place: setattr(stage.body, "position", place),
    "coordinates": by_coordinates,
    "move": lambda stage, place: stage.world.move(stage.body, np.subtract(place, stage.body.position)),
}


@pytest.mark.parametrize("way", ARRIVE)
@pytest.mark.parametrize("rise", [0.5, 3, 7])
def test_a_one_way_lift_catches_it_when_it_has_just_come_from_afar(stage, way, rise):
    lift = stage.slab(-20, 0, 40, 2, one_way=(0, -1))
    stage.enter(500, -300)
    stage.move(0, 1)
    stage.shift(lift, 0, -10)
    ARRIVE[way](stage, stage.view.point((0, -10)))
    stage.shift(lift, 0, -rise)
    stage.move(0, 1)
    assert (stage.at, stage.hero.floor) == (near((0, -10 - rise)), lift)


def test_it_falls_through_a_one_way_lift_that_it_is_put_inside(stage):
    lift = stage.slab(-20, 0, 40, 2, one_way=(0, -1))
    stage.enter(500, -300)
    stage.body.position = stage.view.point((0, 1))
    stage.shift(lift, 0, -1)
    stage.move(0, 1)
    assert (stage.at, stage.hero.floor) == (near((0, 2)), None)


def test_its_collider_may_be_placed_while_it_is_being_freed():
    class Hero(Character):
        pass

    class Respawner:
        def __del__(self):
            body.position = (500, 0)

    body = Collider(Circle(1))
    Hero(World([body]), body).respawner = Respawner()
    assert body.position == (500, 0)

"""Every promise of Character, for each kind of body and with `up` pointing anywhere."""

import math

import numpy as np
import pytest

from abut import Batch, Circle, Collider, Mask
from support.scenes import FAR, RECTANGLES, View
from support.stage import BODIES, Stage
from support.vectors import heading, near, sub, turn

each_form = pytest.mark.parametrize("form", RECTANGLES)


@pytest.fixture(params=[View(), View(180), View(90), View(33, FAR)], ids=repr)
def view(request):
    return request.param


@pytest.fixture(params=BODIES)
def stage(request, view):
    return Stage(request.param, view)


@each_form
def test_floor_wall_and_ceiling(stage, form):
    floor = stage.slab(-50, 0, 100, 8, form)
    stage.slab(20, -40, 8, 40, form)
    stage.slab(-50, -48, 100, 8, form)
    stage.enter(0, -10)
    script = [
        ((0, 5), (0, -5), set()),
        ((2, 9), (2, 0), {"floor"}),
        ((3, 0), (5, 0), {"floor"}),
        ((30, 1), (16, 0), {"floor", "wall"}),
        ((-1, 1), (15, 0), {"floor"}),
        ((0, -3), (15, -3), set()),
        ((5, -3), (16, -6), {"wall"}),
        ((-6, -90), (10, stage.tall - 40), {"ceiling"}),
        ((0, 90), (10, 0), {"floor"}),
    ]
    for delta, place, touches in script:
        stage.move(*delta)
        assert (stage.at, stage.touches) == (near(place), touches)
        assert stage.hero.floor is (floor if "floor" in touches else None)
    assert stage.hero.floor_normal == near(stage.view.vector((0, -1)))


@each_form
def test_it_walks_over_seams_at_full_speed(stage, form):
    for x in range(-16, 160, 8):
        stage.slab(x, 0, 8, 8, form)
    stage.land(step_height=2, snap=2)
    for step in range(1, 60):
        stage.move(2, 0.5)
        assert (stage.at, stage.touches) == (near((2 * step, 0), 2e-6), {"floor"})


@pytest.mark.parametrize(("degrees", "max_slope"), [(1, 45), (30, 45), (-44, 45), (45, 45), (70, 75)])
def test_it_stands_still_on_a_slope_and_walks_it_at_full_speed(stage, degrees, max_slope):
    stage.slope(degrees)
    stage.land(y=-30, max_slope=max_slope, snap=8)
    rest = stage.at
    assert rest[0] == near(0)
    for _ in range(50):
        stage.move(0, 3)
    assert stage.at == near(rest, 2e-6)
    assert stage.hero.floor_normal == near(stage.view.vector(heading(-90 - degrees)))
    for speed in [2] * 10 + [-2] * 20:
        before = stage.at
        stage.move(speed, 0.5)
        assert sub(stage.at, before) == near((speed, -speed * math.tan(math.radians(degrees))), 1e-5)
        assert stage.touches == {"floor"}


@pytest.mark.parametrize(("degrees", "max_slope"), [(46, 45), (80, 45), (20, 10)])
def test_it_slides_down_a_steeper_slope_and_cannot_walk_up(stage, degrees, max_slope):
    stage.slope(degrees)
    stage.enter(0, -40, max_slope=max_slope)
    stage.move(0, 45)
    for _ in range(5):
        before = stage.at
        stage.move(0, 3)
        assert stage.at[0] < before[0] - 0.1
        assert stage.touches == {"wall"}
    stage.slab(-300, 100, 600, 8)
    stage.land(-290, 99, max_slope=max_slope)
    for _ in range(100):
        stage.move(4, 0.5)
        assert stage.at[1] == near(100)
    assert stage.touches == {"floor", "wall"}


@each_form
@pytest.mark.parametrize("speed", [0.3, 3])
@pytest.mark.parametrize(("rise", "climbs"), [(0.5, True), (3, True), (5, True), (5.5, False), (9, False)])
def test_it_climbs_steps_up_to_step_height(stage, form, speed, rise, climbs):
    stage.slab(-20, 0, 80, 8, form)
    stage.slab(6, -rise, 54, rise, form)
    stage.land(step_height=5)
    for _ in range(round(15 / speed)):
        stage.move(speed, 0.5)
        assert stage.hero.on_floor
    assert stage.at == near((15, -rise) if climbs else (2, 0), 1e-5)
    assert stage.hero.on_wall is not climbs


def test_it_takes_no_step_without_headroom(stage):
    stage.slab(-20, 0, 80, 8)
    stage.slab(6, -4, 54, 4)
    stage.slab(-20, -stage.tall - 10, 80, 8)
    stage.land(step_height=5)
    for _ in range(10):
        stage.move(2, 0.5)
    assert stage.at[0] < 6
    assert stage.at[1] >= -2 - 1e-6


@pytest.mark.parametrize("gradient", [0.2, 0.5, 1])
@pytest.mark.parametrize("pixel", [1, 2])
def test_it_walks_up_and_down_a_pixel_hill(stage, gradient, pixel):
    y, x = np.mgrid[-50:4, -20:120]
    hill = Mask(y >= -np.floor(gradient * np.clip(40 - abs(x - 50), 0, 30)))
    stage.put(Collider(hill, origin=(20, 50), scale=pixel))
    stage.land(step_height=2.5 * pixel, snap=2.5 * pixel)
    for step in range(1, 71):
        stage.move(1.5 * pixel, 0.5)
        assert (stage.at[0], stage.touches) == (near(1.5 * pixel * step, 1e-4), {"floor"})
        rest = stage.at
        stage.move(0, 0.5)
        assert stage.at == near(rest, 1e-5)
    assert stage.at[1] == near(0)


@each_form
@pytest.mark.parametrize(("drop", "dy", "keeps"), [(3, 0, True), (4, 0, True), (4.5, 0, False), (3, -0.01, False)])
def test_it_keeps_to_ground_that_falls_away_by_up_to_snap(stage, form, drop, dy, keeps):
    stage.slab(-20, 0, 22, 8, form)
    stage.slab(2, drop, 40, 8, form)
    stage.land(snap=4)
    stage.move(12, dy)
    assert (stage.at, stage.hero.on_floor) == (near((12, drop if keeps else dy)), keeps)


def test_it_does_not_snap_from_the_air(stage):
    stage.slab(-20, 0, 40, 8)
    stage.enter(0, -3, snap=4)
    stage.move(1, 1)
    assert (stage.at, stage.touches) == (near((1, -2)), set())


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

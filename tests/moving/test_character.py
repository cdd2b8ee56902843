"""Every promise of Character, for each kind of body and with `up` pointing anywhere."""

import math

import numpy as np
import pytest

from abut import Collider, Mask
from support.scenes import RECTANGLES
from support.vectors import heading, near, sub

each_form = pytest.mark.parametrize("form", RECTANGLES)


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
@pytest.mark.parametrize("step_height", [0, 3])
def test_it_slides_down_a_steeper_slope_and_cannot_walk_up(stage, degrees, max_slope, step_height):
    stage.slope(degrees)
    stage.enter(0, -40, max_slope=max_slope, step_height=step_height)
    stage.move(0, 45)
    for _ in range(5):
        before = stage.at
        stage.move(0, 3)
        assert stage.at[0] < before[0] - 0.1
        assert stage.touches == {"wall"}
    stage.slab(-300, 100, 600, 8)
    stage.land(-290, 99, max_slope=max_slope, step_height=step_height)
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


def test_it_climbs_a_step_at_a_crawl_and_under_an_exact_ceiling(stage):
    stage.slab(-20, 0, 80, 8)
    stage.slab(4, -4, 54, 4)
    stage.slab(-20, -stage.tall - 12, 80, 8)
    stage.land(step_height=5)
    for speed in [1e-3] * 20 + [1] * 10:
        stage.move(speed, 0.5)
    assert stage.at == near((10.02, -4), 1e-5)


@pytest.mark.parametrize("speed", [1, 40])
def test_it_takes_a_flight_of_stairs_at_any_speed(stage, speed):
    stage.slab(-20, 0, 80, 8)
    for stair in range(8):
        stage.slab(5 + 3 * stair, -3 - 3 * stair, 60, 3)
    stage.land(step_height=3)
    for _ in range(40 // speed):
        stage.move(speed, 0.5)
    assert (stage.at, stage.touches) == (near((40, -24), 1e-5), {"floor"})


def test_a_pixel_cliff_is_a_wall(stage):
    y, x = np.mgrid[-60:4, -20:40]
    stage.put(Collider(Mask(y >= -5 * np.clip(x - 10, 0, 12)), origin=(20, 60)))
    stage.land(step_height=2, snap=2)
    for _ in range(60):
        stage.move(1, 0.5)
    assert (stage.at[1], stage.touches) == (near(0), {"floor", "wall"})


def test_it_walks_off_a_ledge_and_falls(stage):
    stage.slab(-20, 0, 25, 80)
    stage.land(step_height=2, snap=2)
    for _ in range(40):
        stage.move(0.5, 1)
    assert (stage.at[0] >= 20 - 1e-5, stage.at[1] > 15, stage.touches) == (True, True, set())

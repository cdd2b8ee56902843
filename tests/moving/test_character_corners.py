"""A character in tight spots: doorways, wedges, crushes, and rows of one-way tiles."""

import numpy as np
import pytest

from abut import Box, Character, Circle, Collider, Mask, Polygon, World
from support.scenes import box
from support.vectors import near


def fall(stage, frames, sideways=0, each_frame=lambda: None):
    speed = 0
    for frame in range(frames):
        each_frame()
        speed = 0.5 if stage.hero.on_floor else speed + 0.5
        stage.move(sideways, speed, drop_through=frame == 0)


def test_a_round_mover_passes_along_flush_one_way_tiles():
    ball = Collider(Circle(8), (8, -4))
    world = World(box(16 * index, 0, 16, 4, blocks=True, one_way=(0, -1)) for index in range(30))
    assert world.move(ball, (100, 0)).position == (108, -4)


@pytest.mark.parametrize("start", [5, 6.5, 7.9])
def test_it_drops_through_a_row_of_tiles_at_a_run(stage, start):
    for index in range(20):
        stage.slab(8 * index, 0, 8, 2, one_way=(0, -1))
    stage.slab(-100, 40, 400, 10)
    stage.land(x=start)
    fall(stage, 20, sideways=3)
    assert stage.at == near((start + 60, 40), 1e-5)


def test_it_drops_through_a_lift_that_sinks_faster_than_it_starts_to_fall(stage):
    lift = stage.slab(-20, 0, 40, 2, one_way=(0, -1))
    stage.slab(-100, 100, 200, 10)
    stage.land()
    fall(stage, 30, each_frame=lambda: stage.shift(lift, 0, 1))
    assert stage.at == near((0, 100), 1e-5)


def test_a_piston_pushes_it_to_a_wall_and_crushes_it_there(stage):
    stage.slab(-100, 0, 200, 2)
    stage.slab(6, -50, 2, 50)
    piston = stage.slab(-24, -50, 20, 50)
    stage.land()
    moves = []
    for _ in range(4):
        stage.shift(piston, 1, 0)
        moves.append(stage.move(0, 0.5).stuck)
    assert (moves, stage.at) == ([False, False, True, True], near((2, 0), 1e-5))


def test_a_block_from_above_does_not_press_it_through_a_thin_floor(stage):
    stage.slab(-100, 0, 200, 0.5)
    block = stage.slab(-50, -stage.tall - 20, 100, 20)
    stage.land(y=0)
    stage.shift(block, 0, 1)
    assert stage.move(0, 0.5).stuck
    assert stage.at == near((0, 0), 1e-5)


def test_a_lift_that_crushes_it_reports_the_ceiling(stage):
    lift = stage.slab(-50, 0, 100, 20)
    stage.slab(-50, -stage.tall - 21, 100, 20)
    stage.land(y=0)
    stage.shift(lift, 0, -2)
    assert stage.move(0, 0.5).stuck
    assert stage.touches == {"floor", "ceiling"}


def test_it_climbs_a_sill_under_a_lintel(stage):
    stage.slab(-100, 0, 300, 10)
    stage.slab(20, -1.25, 100, 1.25)
    stage.slab(20, -stage.tall - 51.5, 100, 50)
    stage.land(step_height=6)
    for _ in range(20):
        stage.move(2, 0.5)
    assert stage.at == near((40, -1.25), 1e-5)


def test_wedged_between_steep_slopes_it_stands(stage):
    for side in (-1, 1):
        stage.put(Collider(Polygon([(0, 0), (30 * side, -60), (30 * side, 0)])))
    stage.land(y=-40)
    assert stage.hero.floor_normal == near(stage.view.vector((0, -1)))


@pytest.mark.parametrize("speed", [1, 4])
@pytest.mark.parametrize("gradient", [0.6, 1])
def test_a_tapered_foot_climbs_a_pixel_slope_and_no_tall_step(speed, gradient):
    y, x = np.mgrid[-16:16, -8:8] + 0.5
    body = Collider(Mask((x / 8) ** 2 + (y / 16) ** 2 <= 1), (20, 190), origin=(8, 32))
    y, x = np.mgrid[:210, :400]
    ground = Mask(y >= 200 - np.floor(gradient * np.clip(x - 40, 0, 100)) - 9 * (x >= 200))
    hero = Character(World([Collider(ground, blocks=True), body]), body, step_height=3, snap=3)
    hero.move((0, 20))
    for _ in range(160 // speed):
        hero.move((speed, 0.5))
    assert body.position == near((180, 200 - 100 * gradient))
    for _ in range(40):
        hero.move((speed, 0.5))
    assert body.x < 200 and hero.on_wall


def test_a_fast_one_way_lift_catches_a_falling_character():
    for height in range(40, 80):
        body, lift = Collider(Box(8, 8), (0, -height)), box(-20, 60, 40, 2, blocks=True, one_way=(0, -1))
        hero = Character(World([body, lift]), body)
        for frame in range(30):
            lift.y -= 5
            hero.move((0, 0.5 * frame))
        assert hero.floor is lift


def test_a_crushed_character_loses_a_floor_that_sinks_away():
    lift, body = Collider(Box(6, 1), (-2, 3), blocks=True), Collider(Box(2, 3))
    wall, ram = Collider(Box(1, 9), (-1, -6.5), blocks=True), Collider(Box(1, 9), (2, -6.5), blocks=True)
    hero = Character(World([lift, body, wall, ram]), body)
    hero.move((0, 1))
    for _ in range(3):
        lift.y, ram.x = lift.y + 0.3, ram.x - 0.3
        assert hero.move((0, 1)).stuck
        assert hero.on_floor == body.intersects(lift)
    assert not hero.on_floor

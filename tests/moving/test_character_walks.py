"""Characters on random ground, and in the rooms of the random walks."""

import itertools
import math
import pickle

import numpy as np
import pytest

from abut import Character, Collider, Mask, Polygon
from support.effort import rounds
from support.report import case
from support.rooms import Room
from support.scenes import SHAPES, any_anchor, any_view
from support.stage import BODIES, Stage
from support.vectors import add, dot, heading, length, mul, near, sub, turn


def profile(rng, steps):
    """Ground from x = -20 to past 200, as (x, y) points: gentle slopes, or level runs with steps of up to 3."""
    points = [(-20, 0), (10, 0)]
    while points[-1][0] < 220:
        (x, y), run = points[-1], rng.uniform(9, 20) if steps else rng.choice([0.5, 3, 12])
        if steps:
            y += rng.choice([3, -3, rng.uniform(-3, 3)])
            points.append((x, y))
        points.append((x + run, y + (0 if steps else run * rng.choice([0, 1, -1, rng.uniform(-1, 1)]))))
    return points


def lay(rng, stage, points):
    """As one concave polygon, or as flush columns."""
    runs = rng.choice([[points], [list(pair) for pair in itertools.pairwise(points) if pair[0][0] < pair[1][0]]])
    for run in runs:
        stage.put(Collider(Polygon([*run, (run[-1][0], 300), (run[0][0], 300)])))


def walk_there_and_back(rng, stage):
    speed, fall = rng.choice([0.7, 2, rng.uniform(1, 3)]), rng.choice([0, 0.3, 5])
    count = int(190 / speed)
    with case(world=stage.world, view=stage.view, speed=speed, fall=fall):
        for dx in [speed] * count + [-speed] * count:
            before = stage.at
            stage.move(dx, fall)
            assert stage.hero.on_floor
            assert stage.at[0] - before[0] == near(dx, 1e-5), before


@pytest.mark.parametrize("name", BODIES)
@pytest.mark.parametrize("steps", [False, True], ids=["slopes", "steps"])
def test_walkable_ground_never_slows_or_drops_it(rng, name, steps):
    for _ in rounds(6):
        stage = Stage(name, any_view(rng))
        lay(rng, stage, profile(rng, steps))
        stage.land(step_height=3 if steps else rng.choice([0, 3]), snap=3.5)
        walk_there_and_back(rng, stage)


@pytest.mark.parametrize("name", BODIES)
def test_pixel_ground_never_slows_or_drops_it(rng, name):
    for _ in rounds(6):
        stage, (x, y) = Stage(name, any_view(rng)), np.transpose(profile(rng, steps=False))
        heights = np.round(np.interp(np.arange(-20, 220), x, y))
        stage.put(Collider(Mask(np.arange(-120, 120)[:, None] >= heights), origin=(20, 120)))
        stage.land(step_height=4, snap=4)
        walk_there_and_back(rng, stage)


@pytest.mark.parametrize("name", SHAPES)
def test_a_character_in_a_closed_room(rng, name):
    for _ in rounds(8):
        room, up = Room(rng, name, any_anchor(rng)), heading(rng.choice([-90, rng.uniform(0, 360)]))
        options = {"max_slope": rng.choice([0, 45, 80]), "step_height": rng.choice([0, 3]), "snap": rng.choice([0, 3])}
        hero = Character(room.world, room.mover, up=up, **options)
        for step in range(120):
            sideways, lift = rng.choice([0, 2, -2, rng.uniform(-60, 60)]), rng.choice([0, -1, -1, -30, 9])
            delta, start, stood = add(mul(turn(up, 90), sideways), up, lift), room.mover.position, hero.on_floor
            double = pickle.loads(pickle.dumps(hero)) if step % 40 == 39 else None
            with case(world=room.world, start=start, up=up, options=options, stood=stood, delta=delta):
                move = hero.move(delta)
                assert not move.stuck
                room.check_place()
                assert double is None or double.move(delta).position == move.position
                if hero.on_floor:
                    assert room.mover.intersects(hero.floor)
                    assert dot(hero.floor_normal, up) >= math.cos(math.radians(options["max_slope"])) - 1e-6
                if stood and sideways == 0 and lift <= 0:
                    assert (length(sub(move.position, start)), hero.on_floor) == (near(0, 1e-5), True)

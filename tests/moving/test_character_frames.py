"""A character that changes frames, turns about or is resized moves only along `up`, unless a wall is in the way."""

import itertools
import math
import pickle

import numpy as np
import pytest

from abut import Box, Capsule, Character, Circle, Collider, Mask, Polygon, World
from support.effort import rounds
from support.scenes import View, any_view, box
from support.vectors import near

GROUNDS = ["polygon", "segments", "one-way", "mask", "strips"]


def slope(form, gradient):
    """Ground that passes through (0, 0), and rises by `gradient` toward +x."""
    edge = [(x, -gradient * x) for x in range(-96, 97, 12)]
    if form == "polygon":
        return [Collider(Polygon([edge[0], edge[-1], (96, 200), (-96, 200)]), blocks=True)]
    if form == "mask":
        y, x = np.indices((240, 192))
        return [Collider(Mask(y - 119.5 >= -gradient * (x - 95.5)), (-96, -120), blocks=True)]
    ends = list(itertools.pairwise(edge))
    if form == "strips":
        return [Collider(Polygon([a, b, (b[0], 200), (a[0], 200)]), blocks=True) for a, b in ends]
    return [Collider(Capsule(a, b, 0), blocks=True, one_way=(0, -1) if form == "one-way" else None) for a, b in ends]


def any_frame(rng):
    width, height = rng.randint(8, 14), rng.randint(16, 20)
    pixels = np.ones((height, width), bool)
    pixels[-rng.randint(1, 3) :, rng.randint(3, width) :] = False
    frames = [Box(width, height), Capsule((0, 0), (0, height - width + 1), width / 2), Circle(height / 2), Mask(pixels)]
    return rng.choice(frames)


def standing_on(ground, shape, view=None, x=0, origin="center", **settings):
    view = view or View()
    body = Collider(shape, (x, -40), origin=origin)
    world = World(view(each) for each in [*ground, body])
    hero = Character(world, body, up=view.vector((0, -1)), **settings)
    hero.move(view.vector((0, 80)))
    assert hero.on_floor
    return hero, body


@pytest.mark.parametrize("form", GROUNDS)
def test_changing_frames_on_a_slope_moves_a_character_only_along_up(rng, form):
    for _ in rounds(12):
        view, x, origin = any_view(rng), rng.uniform(-9, 9), rng.choice(["center", "midbottom"])
        hero, body = standing_on(slope(form, rng.choice([0, rng.uniform(-0.8, 0.8)])), any_frame(rng), view, x, origin)
        for _ in range(15):
            if rng.random() < 0.3:
                body.scale = (-body.scale[0], 1)
            else:
                body.shape = any_frame(rng)
            move = hero.move(view.vector((0, rng.choice([0, 0.1, 1]))))
            assert not move.stuck and hero.on_floor and not hero.world.blocked(body)
            assert view.back(body.position)[0] == near(x, 1e-5)


@pytest.mark.parametrize("form", GROUNDS)
def test_resize_lifts_a_character_as_far_as_its_floor_needs(rng, form):
    for _ in rounds(12):
        gradient = rng.uniform(-0.8, 0.8)
        hero, body = standing_on(slope(form, gradient), Box(8, 16), origin="midbottom")
        y, width = body.y, rng.uniform(9, 20)
        assert hero.resize(Box(width, 10)) and body.x == 0
        assert hero.world.overlapping(body) == [] and hero.world.sweep(body, (0, 1)).fraction == near(0)
        assert form == "mask" or y - body.y == near(abs(gradient) * (width - 8) / 2)
        assert hero.resize(Box(8, 16)) and not hero.move((0, 0)).stuck
        assert hero.on_floor and body.position == near((0, y))


def test_resize_lifts_neither_onto_a_wall_nor_into_a_ceiling():
    floor = box(-50, 0, 100, 9, blocks=True)
    for step_height, fits in (0, False), (3, True):
        hero, body = standing_on([floor, box(4, -2, 20, 2, blocks=True)], Box(8, 16), step_height=step_height)
        assert hero.resize(Box(20, 16)) == fits and body.position == (0, -10 if fits else -8)
        hero.world.clear()
    hero, body = standing_on(slope("polygon", 0.5), Box(8, 16))
    hero.world.add(box(-50, body.bounds[1] - 1.5, 100, 1, blocks=True))
    assert not hero.resize(Box(12, 16)) and hero.resize(Box(9, 16))


def swordsman(sword):
    pixels = np.zeros((24, 64), bool)
    pixels[:, 26:38] = pixels[10:12, 38 : 38 + sword] = True
    return Mask(pixels)


@pytest.mark.parametrize("height", [16, 400])
@pytest.mark.parametrize("pickled", [False, True])
def test_a_sword_drawn_at_a_wall_pushes_a_character_back(height, pickled):
    ground = [box(100, -height, 8, height, blocks=True), box(-100, 0, 400, 10, blocks=True)]
    hero, body = standing_on(ground, swordsman(0))
    hero.move((200, 1))
    body.shape = swordsman(22)
    hero = pickle.loads(pickle.dumps(hero)) if pickled else hero
    assert hero.move((0, 1)).position == (72, -12) and hero.on_floor


@pytest.mark.parametrize("form", ["polygon", "mask"])
@pytest.mark.parametrize("gradient", [-0.4, 0.4])
def test_a_wall_on_a_slope_pushes_it_back_along_the_ground(form, gradient):
    hero, body = standing_on([*slope(form, gradient), box(20, -99, 2, 200, blocks=True)], swordsman(0), snap=3)
    for _ in range(10):
        hero.move((2, 1))
    body.shape = swordsman(22)
    assert hero.move((0, 1)).position[0] == near(-8) and hero.on_floor


@pytest.mark.parametrize("one_way", [None, (0, -1)])
def test_frames_change_on_a_moving_slope_as_on_a_still_one(rng, one_way):
    for _ in rounds(15):
        ramp = Collider(Polygon([(-60, 20), (60, -20), (60, 40), (-60, 40)]), blocks=True, one_way=one_way)
        hero, body = standing_on([ramp], Box(8, 16))
        step = (rng.uniform(-3, 3), rng.uniform(-3, 3))
        for _ in range(12):
            ramp.position = np.add(ramp.position, step)
            body.shape = any_frame(rng)
            assert not hero.move((0, 1)).stuck and hero.on_floor and body.x == near(ramp.x, 1e-5)


def test_a_sword_drawn_in_a_moving_lift_pushes_the_character_back(rng):
    for _ in rounds(10):
        lift = [box(20, -60, 2, 60, blocks=True), box(-60, 0, 82, 4, blocks=True)]
        hero, body = standing_on(lift, swordsman(0))
        hero.move((50, 1))
        step = (rng.uniform(-9, 9), rng.uniform(-9, 9))
        for each in lift:
            each.position = np.add(each.position, step)
        body.shape = swordsman(22)
        assert hero.move((0, 1)).position == near(np.add((-8, -12), step).tolist())


def test_a_frame_does_not_hang_from_a_one_way_ledge_or_sink_in_a_jump():
    ground = [box(-50, 0, 100, 9, blocks=True), box(8, -13, 30, 2, blocks=True, one_way=(0, -1))]
    hero, body = standing_on(ground, swordsman(0))
    body.shape = swordsman(22)
    assert hero.move((0, 1)).position == (0, -12)
    body.shape = Box(4, 4)
    assert hero.move((0, -1)).position == (0, -13)


def test_turning_a_little_on_level_ground_only_lifts_it():
    hero, body = standing_on([box(-50, 0, 100, 9, blocks=True)], Box(8, 16))
    body.angle = 30
    assert hero.move((0, 1)).position == near((0, -2 - 8 * math.cos(math.pi / 6)))


@pytest.mark.parametrize("length", [3, 12])
def test_a_foot_that_turns_about_is_lifted_out_of_a_chain_of_one_way_floors(length):
    edge = [(x, -0.7 * x) for x in range(-48, 49, length)]
    ground = [Collider(Capsule(a, b, 0), blocks=True, one_way=(0, -1)) for a, b in itertools.pairwise(edge)]
    pixels = np.ones((18, 14), bool)
    pixels[-3:, 3:] = False
    hero, body = standing_on(ground, Mask(pixels), x=6.7)
    for sense in -1, 1, -1:
        body.scale = (sense, 1)
        hero.move((0, 1))
        assert hero.on_floor and body.x == near(6.7) and not hero.world.overlapping(body)

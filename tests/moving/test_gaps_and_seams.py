"""Gaps that a body just fits, seams under points, one-way ledges in one shape, and side-steps on any form of ground."""

import itertools
import math

import numpy as np
import pytest
import shapely

from abut import Batch, Box, Capsule, Character, Circle, Collider, Mask, Polygon, World
from support import oracle
from support.effort import rounds
from support.report import case
from support.scenes import FAR, RECTANGLES, View, any_view, box, pixels, point_in, random_pixels, rectangle, twin
from support.stage import BODIES
from support.vectors import AXES, add, dot, heading, length, mul, near, sub

SQUARES = {"box": Box(16, 16), "circle": Circle(8), "mask": Mask(np.ones((16, 16), bool))}


def past_a_door(name, form, view, play, start, delta, slip):
    """Where a body ends that slides along a wall, pressing, toward a door that is `play` wider on each side."""
    posts = [rectangle(form, 0, y, 2000, 300, blocks=True) for y in (-308 - play, 8 + play)]
    body = view(Collider(SQUARES[name], (-8, start), origin="center"))
    world = World(map(view, posts))
    for _ in range(math.ceil(60 / abs(delta[1]))):
        world.move(body, view.vector(delta), slip=slip)
    return view.back(body.position)


def any_approach(rng):
    sense, speed = rng.choice([1, -1]), rng.choice([0.5, 1, 1.5, 2, 3, 4, 7, 14])
    return -28 * sense, (rng.choice([0.25, 1, 1.5, 2, 5]), speed * sense)


@pytest.mark.parametrize("name", SQUARES)
def test_a_gap_that_a_body_just_fits_acts_as_one_a_hair_wider(rng, name):
    entered = set()
    for _ in rounds(80):
        form, view, (start, delta), slip = rng.choice(RECTANGLES), any_view(rng), any_approach(rng), rng.choice([0, 4])
        with case(form=form, view=view, start=start, delta=delta, slip=slip):
            exact, wider = (past_a_door(name, form, view, play, start, delta, slip) for play in (0, 1e-4))
            assert exact[1] == near(wider[1], 0.1)
            # A side-step round a curve may be taken a move earlier or later.
            assert exact[0] == near(wider[0], slip if slip and name == "circle" else 0.1)
            entered.add(abs(exact[1]) < 1)
    assert entered == {False, True}


@pytest.mark.parametrize("name", SQUARES)
def test_slip_never_makes_a_body_miss_a_gap(rng, name):
    for _ in rounds(120):
        form, view, (start, delta) = rng.choice(RECTANGLES), any_view(rng), any_approach(rng)
        play, slip = rng.choice([0, 0.25, 0.5, 2, 4]), rng.choice([0.5, 2, 4, 7])
        with case(form=form, view=view, start=start, delta=delta, play=play, slip=slip):
            plain, slipped = (past_a_door(name, form, view, play, start, delta, each) for each in (0, slip))
            assert abs(plain[1]) > play + 0.01 or abs(slipped[1]) < play + 8


def test_a_falling_character_enters_a_tunnel_of_its_own_height():
    body = box(-8, -6, 8, 12)
    hero = Character(World([body, box(0, -50, 50, 50, blocks=True), box(0, 12, 50, 50, blocks=True)]), body)
    for _ in range(6):
        hero.move((1, 2))
    assert (body.position, hero.on_floor) == ((-5, 0), True)


def forms_of(solid):
    """The same pixels as a mask, as tiles, as polygons and as segments."""
    mask = Collider(Mask(solid), blocks=True, smooth=False)
    parts = shapely.get_parts(oracle.local_solid(mask.shape).core)
    rings = [[shapely.get_coordinates(ring).tolist() for ring in shapely.get_rings(part.simplify(0))] for part in parts]
    sides = [side for part in rings for ring in part for side in itertools.pairwise(ring)]
    return {
        "mask": [mask],
        "tiles": [box(x, y, 1, 1, blocks=True) for y, x in np.argwhere(solid).tolist()],
        "polygons": [Collider(Polygon(outer, holes), blocks=True) for outer, *holes in rings],
        "segments": [Collider(Capsule(*side, 0), blocks=True) for side in sides],
    }


@pytest.mark.parametrize("shape", [Box(12, 20), Box(3, 3), Circle(4)], ids=repr)
def test_slip_gives_one_path_on_a_mask_its_polygon_its_tiles_and_its_segments(rng, shape):
    for _ in rounds(60):
        solid = np.array(random_pixels(rng, rng.randint(3, 9), rng.randint(3, 9)), bool)
        side = rng.choice(AXES)
        start, slip = add((rng.randint(0, 9), rng.randint(0, 9)), side, -22), rng.choice([1, 2, 3])
        delta = add(mul(side, rng.choice([1, 2, 5])), point_in(rng, 1.2))
        start = add(start, sub(mul(side, dot(delta, side)), delta), round(12 / dot(delta, side)))
        paths = {}
        for form, ground in forms_of(solid).items():
            world, body = World(ground), Collider(shape, start, origin="center")
            paths[form] = [world.move(body, delta, slip=slip).position for _ in range(round(35 / length(delta)))]
        for form, path in paths.items():
            with case(form=form, mask=Mask(solid), start=start, delta=delta, slip=slip):
                assert path == [near(place, 0.01) for place in paths["mask"]]


def test_slip_in_a_corner_tries_both_sides():
    solid = Mask.from_text("....#/..###/.####/#####/...#./...#./...#./...##").to_array()
    for ground in forms_of(solid).values():
        assert World(ground).move(box(-11, -17, 12, 20), (2, 1.1), slip=3).position == near((-10, -18))


def test_side_steps_do_not_go_round_in_circles(rng):
    for _ in rounds(150):
        specks = [box(*point_in(rng, 9), 1.5, 0.7, blocks=True) for _ in range(3)]
        rock = Polygon([mul(heading(45 * corner), rng.uniform(9, 15)) for corner in range(8)])
        mover, delta = Collider(rock, (0, -26), angle=rng.uniform(0, 360)), add((0, 40), point_in(rng, 9))
        with case(specks=specks, mover=twin(mover), delta=delta):
            move = World(specks).move(mover, delta, slip=2)
            assert len(move.hits) < 20 and dot(sub(move.position, (0, -26)), delta) >= 0


def test_a_side_step_between_two_pixels_is_taken_once():
    ground = [box(-26.15096516742633, -10.171055011497813, 1.5, 0.7), box(-15.65096516742633, -3.171055, 1.5, 0.7)]
    reaches = [15.2950228, 14.134169, 15.1545967, 15.3051028, 10.8733665, 13.0875068, 9.5868972, 12.377077]
    rock = Polygon([mul(heading(45 * corner), reach) for corner, reach in enumerate(reaches)])
    mover = Collider(rock, (-9.896456913228727, -19.61861813297399), angle=161.64687981210696)
    move = World(twin(each, blocks=True) for each in ground).move(mover, (-6.111753741, 37.208991619), slip=2)
    assert 0 < len(move.hits) < 10


NEEDLES = {"point": Circle(0), "segment": Capsule((0, 0), (0, -3), 0), "box": Box(0, 3)}


@pytest.mark.parametrize("name", NEEDLES)
def test_flush_tiles_stop_a_point_or_a_needle_as_one_mask_does(rng, name):
    for _ in rounds(120):
        solid, view = np.array(random_pixels(rng, 5, 5), bool), any_view(rng)
        form, delta = rng.choice(RECTANGLES), (0, rng.choice([30, 100, 5000]))
        whole = World([view(Collider(Mask(solid), scale=4, blocks=True))])
        tiles = World(view(rectangle(form, 4 * x, 4 * y, 4, 4, blocks=True)) for y, x in np.argwhere(solid).tolist())
        bullet = view(Collider(NEEDLES[name], (4 * rng.randint(0, 5), -8)))
        with case(mask=Mask(solid), view=view, form=form, bullet=bullet, delta=delta):
            delta = view.vector(delta)
            expected, hit = whole.sweep(bullet, delta), tiles.sweep(bullet, delta)
            assert tiles.test_move(bullet, delta).position == near(whole.test_move(bullet, delta).position, 1e-5)
            assert (hit is None) == (expected is None)
            if hit is not None:
                assert (hit.fraction, hit.normal) == (near(expected.fraction), near(expected.normal))
                assert tiles.sweep_all(bullet, delta)[0] == hit
                tiles.add(bullet)
                assert tiles.sweep_many(Batch([bullet]), [delta]).fractions.tolist() == [hit.fraction]


def test_a_point_that_slides_along_a_floor_stops_at_a_tile_that_stands_on_it():
    world = World([box(0, 0, 16, 16, blocks=True), box(16, 0, 16, 16, blocks=True), box(16, -16, 16, 16, blocks=True)])
    for delta in (30, 0), (30, 5):
        assert world.move(Collider(Circle(0), (2, 0)), delta).position == near((16, 0))


def test_a_point_lands_on_the_seam_of_one_way_tiles_and_rises_through_it():
    world = World(box(x, 0, 16, 16, blocks=True, one_way=(0, -1)) for x in (0, 16))
    assert world.move(Collider(Circle(0), (16, -5)), (0, 30)).position == near((16, 0))
    assert world.move(Collider(Circle(0), (16, 25)), (0, -30)).position == near((16, -5))


def ledges_as(form, rows):
    """Ledges of 40 by 2 from x = 0. In the polygon, a spine far to the left joins them."""
    options = {"blocks": True, "one_way": (0, -1)}
    if form == "mask":
        solid = np.zeros((rows[-1] + 2, 40), bool)
        solid[rows] = solid[np.add(rows, 1)] = True
        return [Collider(Mask(solid), smooth=False, **options)]
    if form == "polygon":
        teeth = [point for y in rows for point in [(-200, y), (40, y), (40, y + 2), (-200, y + 2)]]
        return [Collider(Polygon([*teeth, (-210, rows[-1] + 2), (-210, rows[0])]), **options)]
    return [box(-200 * (form == "long boxes"), y, 40 + 200 * (form == "long boxes"), 2, **options) for y in rows]


@pytest.mark.parametrize("name", BODIES)
@pytest.mark.parametrize("forms", [("mask", "boxes"), ("polygon", "long boxes")], ids=lambda forms: forms[0])
@pytest.mark.parametrize("as_character", [False, True])
def test_one_way_ledges_in_one_shape_act_as_separate_ones(rng, name, forms, as_character):
    for _ in rounds(15):
        rows = list(itertools.accumulate(rng.choice([5, 7, 11, 20]) for _ in range(4)))
        start = (rng.uniform(5, 50), rng.uniform(0, 50))
        deltas = [(rng.uniform(-4, 4), rng.choice([-9.3, 0.7, 3.1, 3.1, 31])) for _ in range(25)]
        paths = []
        for form in forms:
            body = BODIES[name]()
            body.position = start
            world = World([*ledges_as(form, rows), body])
            move = Character(world, body).move if as_character else lambda delta: world.move(body, delta)  # noqa: B023
            paths.append([move(delta).position for delta in deltas])
        with case(rows=rows, start=start, deltas=deltas):
            assert paths[0] == [near(place, 1e-4) for place in paths[1]]


def test_a_character_walks_through_the_side_of_another_ledge_of_its_floor():
    ground = pixels("....####/......../########", scale=(8, 4), blocks=True, one_way=(0, -1))
    body = box(0, -4, 8, 12)
    hero = Character(World([ground, body]), body)
    for _ in range(20):
        hero.move((2, 1))
    assert (body.position, hero.floor) == ((40, -4), ground)


def test_a_body_inside_a_one_way_hill_falls_through_all_of_it():
    y, x = np.indices((60, 120))
    world = World([Collider(Mask(y >= 50 - x // 3), blocks=True, one_way=(0, -1))])
    for shape in Box(12, 12), Circle(6):
        assert world.move(Collider(shape, (60, 27), origin="center"), (0, 90)).position == (60, 117)


@pytest.mark.parametrize("form", ["mask", "polygon"])
def test_ledges_in_one_shape_stop_a_turn_as_separate_ledges_do(rng, form):
    rows = np.zeros((27, 60), bool)
    rows[:3] = rows[12:15] = rows[24:] = rows[:, 59:] = True
    shape = Mask(rows) if form == "mask" else Mask(rows).polygons(0)[0]
    whole = World([Collider(shape, blocks=True, one_way=(0, -1), smooth=False)])
    apart, stopped = World(box(0, y, 60, 3, blocks=True, one_way=(0, -1)) for y in (0, 12, 24)), 0
    for _ in rounds(60):
        arm = Collider(rng.choice([Box(15, 2), Capsule((0, 0), (13, 0), 1)]), point_in(rng, 6, (25, 10)))
        arm.angle, degrees = rng.uniform(0, 360), rng.uniform(-360, 360)
        with case(arm=twin(arm), degrees=degrees):
            expected = apart.rotate(twin(arm), degrees)
            assert whole.rotate(arm, degrees) == near(expected, 1e-3)
            stopped += expected != degrees
    assert stopped > 10


def test_a_ball_enters_a_door_of_its_own_width_far_from_the_origin():
    for angle, delta in itertools.product([45, 121.345, *range(0, 360, 11)], [(1, 1.5), (2, 1.5)]):
        assert past_a_door("circle", "polygon", View(angle, FAR), 0, -28, delta, 0)[0] > 10


@pytest.mark.parametrize("sense", [1, -1])
def test_a_notch_that_meets_two_sides_of_a_one_way_corner_is_stopped_by_the_solid_one(sense):
    notched = Collider(Polygon([(4, -8), (4, 0), (0, 0), (0, 4), (-4, 4), (-4, -8)]), scale=(sense, 1))
    ledge = Collider(Box(8, 8), scale=(sense, 1), blocks=True, one_way=(0, -1))
    assert World([ledge]).move(notched, (6 * sense, 6)).position == (6 * sense, 0)

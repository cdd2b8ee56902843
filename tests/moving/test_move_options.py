"""The options of World.move and World.rotate: slip, push, sense, ignore, and trying a move."""

import itertools
import math
import pickle
from functools import partial

import numpy as np
import pytest

from abut import Box, Capsule, Character, Circle, Collider, Mask, Polygon, World
from support.effort import rounds
from support.report import case
from support.rooms import Room
from support.scenes import RECTANGLES, SHAPES, VIEWS, View, box, pixels, point_in, random_collider, rectangle, twin
from support.vectors import dot, heading, length, mul, near, sub, unit

CRATES, COINS = 2, 4
each_view = pytest.mark.parametrize("view", VIEWS, ids=repr)
MOVERS = {"box": lambda: Collider(Box(8, 8), origin="center"), "circle": lambda: Collider(Circle(4))}


def walk(world, view, mover, delta, frames, **options):
    for _ in range(frames):
        before = mover.position
        world.move(mover, view.vector(delta), **options)
        assert length(sub(mover.position, before)) <= length(delta) + 1e-6
        assert not world.blocked(mover)
    return view.back(mover.position)


@each_view
@pytest.mark.parametrize("speed", [0.5, 2, 40])
def test_a_box_slips_along_a_pixel_staircase(view, speed):
    y, x = np.mgrid[:100, :100]
    world = World([view(Collider(Mask(x + y >= 99), (-46, -46), blocks=True, smooth=False))])
    assert walk(world, view, view(MOVERS["box"]()), (speed, 0), round(40 / speed)) == near((0, 0))
    assert walk(world, view, view(MOVERS["box"]()), (speed, 0), round(40 / speed), slip=1) == near((20, -20), 1e-4)


@each_view
@pytest.mark.parametrize("delta", [(2, 2), (3, 4), (3, 1)])
def test_it_slips_along_a_staircase_that_it_meets_at_a_slant(view, delta):
    y, x = np.mgrid[:100, :200]
    world = World([view(Collider(Mask(x + 3 * y >= 180), (-20, -48), blocks=True, smooth=False))])
    assert walk(world, view, view(MOVERS["box"]()), delta, 20, slip=1)[0] > 15


@each_view
@pytest.mark.parametrize("radius", [0.001, 0.01])
def test_slip_does_not_creep_along_the_flat_side_of_a_capsule(view, radius):
    """The next wall is thinner, so a slide that goes on to the joint gets past the plane of the first."""
    walls = [Capsule((-40, radius), (1, radius), radius), Capsule((1, radius), (31, -15), 0)]
    world = World(view(Collider(wall, blocks=True)) for wall in walls)
    move = world.test_move(view(Collider(Polygon([(0, 0), (-1, -4), (1, -4)]))), view.vector((0.09, 0.2)), slip=3)
    assert (view.back(move.position), len(move.hits)) == (near((0.09, 0), 1e-5), 1)


@each_view
@pytest.mark.parametrize("name", MOVERS)
@pytest.mark.parametrize("form", RECTANGLES)
@pytest.mark.parametrize("offset", [-2, 1.5])
def test_it_rounds_a_door_frame(view, name, form, offset):
    world = World(view(rectangle(form, 10, offset + y, 4, 30, blocks=True)) for y in (-34, 4))
    place = walk(world, view, view(MOVERS[name]()), (1, 0), 30, slip=2)
    assert place == near((30 - abs(offset), offset), 1e-4)


@each_view
def test_it_takes_the_shorter_step_unless_that_is_barred_or_too_long(view):
    post = view(box(10, -3, 2, 5, blocks=True))
    for slip, bar, place in (9, False, (14, 6)), (9, True, (13, -7)), (6.5, True, (6, 0)), (5.9, False, (6, 0)):
        world = World([twin(post, blocks=True), *[view(box(0, 4.5, 9, 0.01, blocks=True))] * bar])
        assert walk(world, view, view(MOVERS["box"]()), (20, 0), 1, slip=slip) == near(place, 1e-5)


@pytest.mark.parametrize("name", SHAPES)
@pytest.mark.parametrize("slide", [True, False])
def test_it_does_not_creep_along_a_flat_wall(rng, name, slide):
    for _ in rounds(30):
        angle, mover = rng.choice([0, rng.uniform(-70, 70)]), random_collider(rng, name, thin=False)
        world = World(Collider(Box(9, 16), origin=(-60, y), angle=angle, blocks=True) for y in range(-480, 480, 16))
        with case(mover=mover, angle=angle):
            slipped = world.test_move(mover, (250, 0), slip=rng.choice([0.5, 4, 30]), slide=slide)
            assert slipped.position == near(world.test_move(mover, (250, 0), slide=slide).position)


@pytest.mark.parametrize("name", SHAPES)
def test_slips_and_pushes_in_a_closed_room(rng, name):
    for _ in rounds(6):
        room = Room(rng, name, (0, 0))
        world, mover = room.world, room.mover
        crates = [
            random_collider(rng, reach=25, thin=False, layer=CRATES, blocks=True, smooth=False) for _ in range(25)
        ]
        for crate in crates:
            if not world.colliding(crate):
                world.add(crate)
        for _ in range(60):
            delta, places = mul(heading(rng.uniform(0, 360)), 10 ** rng.uniform(-1, 2)), {c: c.position for c in world}
            options = {"slip": rng.choice([0, 1, 5]), "push": rng.choice([0, CRATES, CRATES]), "sense": 1}
            with case(world=world, places_before=places.values(), delta=delta, options=options):
                checksum, tried = world.checksum(), world.test_move(mover, delta, **options)
                assert world.checksum() == checksum
                move = world.move(mover, delta, **options)
                assert move == tried and not move.stuck and move.crossed == ()
                room.check_place()
                gone = sub(move.position, places[mover])
                assert length(gone) <= length(delta) + 1e-5 and dot(gone, unit(delta)) >= -1e-5
                assert move.pushed == tuple(c for c in world if c is not mover and c.position != places[c])
                assert not any(map(world.blocked, move.pushed))


@each_view
@pytest.mark.parametrize("blocks", [False, True])
def test_it_pushes_a_row_of_crates_up_to_a_wall(view, blocks):
    crates = [view(box(x, 0, 8, 8, layer=CRATES, blocks=blocks)) for x in (40, 10, 20)]
    mover, world = view(box(0, 0, 8, 8)), World([*crates, view(box(60, -9, 1, 30, blocks=True))])
    move = world.move(mover, view.vector((10, 0)), push=CRATES)
    assert (move.pushed, move.hits) == (tuple(crates[1:]), ())
    move = world.move(mover, view.vector((100, 0)), push=CRATES, slide=False)
    assert [view.back(each.position) for each in [mover, *crates]] == [near((x, 0), 1e-5) for x in (28, 52, 36, 44)]
    assert ([hit.collider for hit in move.hits], length(move.remainder)) == ([crates[1]], near(82, 1e-5))


@each_view
@pytest.mark.parametrize("tilt", [5, 1, 0.3])
def test_a_crate_is_squeezed_all_the_way_up_a_wall_that_is_nearly_square_to_the_push(view, tilt):
    lean = math.tan(math.radians(tilt))
    wall = Collider(Polygon([(20, 0), (20 + 200 * lean, -200), (90, -200), (90, 0)]), blocks=True)
    mover, crate = view(box(0, -200, 10, 200)), view(box(10, -10, 10, 10, layer=CRATES))
    move = World([view(wall), crate]).move(mover, view.vector((0.1, 0)), push=CRATES)
    assert (view.back(move.position), move.hits) == (near((0.1, -200)), ())
    assert view.back(crate.position) == near((10.1, -10 - 0.1 / lean), 1e-3)


@pytest.mark.parametrize("angle", [0, 90, 100, 180, 200])
def test_a_long_row_stays_straight_against_a_square_wall(angle):
    view = View(angle)
    crates = [view(box(8 * place, 0, 8, 8, layer=CRATES)) for place in range(1, 101)]
    world = World([*crates, view(box(810, -50, 9, 99, blocks=True))])
    world.move(view(box(0, 0, 8, 8)), view.vector((5, 0)), push=CRATES)
    assert [view.back(crate.position) for crate in crates] == [
        near((8 * place + 2, 0), 1e-5) for place in range(1, 101)
    ]


def test_a_wide_pusher_packs_many_long_rows_against_a_wall():
    rows = [[box(8 * place, 9 * row, 8, 8, layer=CRATES) for place in range(1, 31)] for row in range(30)]
    world = World([*itertools.chain(*rows), box(250, -9, 9, 300, blocks=True)])
    assert world.move(box(0, 0, 8, 270), (5, 0), push=CRATES).position == (2, 0)
    assert all([crate.x for crate in row] == list(range(10, 250, 8)) for row in rows)


def test_a_large_pusher_does_not_throw_a_crate_past_the_top_of_a_wall():
    crate, wall = box(10, -10, 10, 10, layer=CRATES), Polygon([(20, 0), (20.35, -20), (90, -20), (90, 0)])
    World([crate, Collider(wall, blocks=True)]).move(box(0, -2000, 10, 2000), (3, 0), push=CRATES)
    assert crate.position == near((13, -30), 0.3)


def test_it_pushes_nothing_static_ignored_or_on_another_layer():
    for options, ignores, x in ({"static": True}, False, 2), ({"layer": 1}, False, 2), ({}, True, 9):
        crate = box(10, 0, 8, 8, **{"layer": CRATES, "blocks": True} | options)
        move = World([crate]).move(box(0, 0, 8, 8), (9, 0), push=CRATES, ignore=[crate] * ignores)
        assert (move.position, move.pushed, crate.x) == ((x, 0), (), 10)


def test_a_pushed_crate_slides_along_a_wall_and_its_children_follow():
    crate, flag = box(8, 0, 8, 8, layer=CRATES), Collider(Circle(1))
    flag.attach(crate, (4, 4))
    world = World([crate, flag, Collider(Polygon([(16, 8), (116, -42), (116, 8)]), blocks=True)])
    world.move(Collider(Box(8, 60), (0, -52), collides_with=0), (10, 0), push=CRATES)
    assert (crate.position, flag.position) == (near((18, -5), 1e-5), near((22, -1), 1e-5))


def test_a_glancing_push_lets_go_when_it_is_past():
    crate = box(8, 6, 8, 8, layer=CRATES)
    assert World([crate]).move(box(0, 0, 8, 8), (100, -100), push=CRATES).position == (100, -100)
    assert 10 <= crate.x <= 11.01 and crate.y == 6


def test_a_chain_of_any_length_gives_way():
    world = World(box(8 * index + 8, 0, 8, 8, layer=CRATES) for index in range(5000))
    assert world.move(box(0, 0, 8, 8), (1, 0), push=CRATES).position == (1, 0)
    assert [crate.x for crate in world] == list(range(9, 40009, 8))


def test_sense_follows_the_path_round_a_corner():
    places = [(36, 10), (1, 1), (8, 9), (30, 30), (20, 18), (-1, 0)]
    coins = [box(x, y, 1, 1, layer=COINS) for x, y in places]
    world = World([*coins, box(-50, 14, 150, 4, blocks=True, layer=1 | COINS), box(3, 3, 1, 1)])
    move = world.move(box(0, 0, 4, 4), (40, 40), sense=COINS)
    assert move.position == (40, 10)
    assert [(hit.collider, hit.fraction) for hit in move.crossed] == [
        (coins[1], 0),
        (coins[2], near(1 / 8)),
        (coins[0], near(0.8)),
    ]


@pytest.mark.parametrize("name", SHAPES)
def test_on_a_free_path_sense_finds_what_a_sweep_does(rng, name):
    for _ in rounds(20):
        world = World(random_collider(rng, reach=40, layer=rng.choice([1, COINS])) for _ in range(20))
        mover, delta, ignore = random_collider(rng, name, thin=False), point_in(rng, 60), [world[0], world[1]]
        expected = [hit for hit in world.sweep_all(mover, delta, layers=COINS) if hit.collider not in ignore]
        crossed = world.move(mover, delta, sense=COINS, ignore=ignore).crossed
        assert [(hit.collider, hit.fraction) for hit in crossed] == [(h.collider, near(h.fraction)) for h in expected]


def test_ignore_and_stuck_in():
    rocks, mover = [box(x, -50, 50, 100, blocks=True) for x in (-50, 0, 50)], box(-2, 0, 4, 4)
    world = World(rocks)
    move = world.move(mover, (1, 0))
    assert (move.stuck, move.stuck_in) == (True, tuple(rocks[:2]))
    assert pickle.loads(pickle.dumps(move)).stuck_in[1].position == (0, -50)
    assert world.blocked(mover, ignore=rocks[0]) and not world.blocked(mover, ignore=rocks[:2])
    assert world.rotate(mover, 360, ignore=rocks[:2]) == 360
    move = world.move(mover, (99, 0), ignore=iter(rocks[:2]))
    assert (move.position, move.stuck_in) == (near((46, 0)), ())


@each_view
@pytest.mark.parametrize("form", RECTANGLES)
def test_a_turn_may_shift_to_make_room(view, form):
    world, needed = World([view(rectangle(form, -30, 4, 60, 4, blocks=True))]), 4 * math.sqrt(2) - 4
    for slip, degrees in (0, 0), (2, 90), (1, math.degrees(math.asin(5 / math.sqrt(32))) - 45):
        mover = view(MOVERS["box"]())
        assert world.rotate(mover, 90, slip=slip) == near(degrees, 1e-3)
        assert view.back(mover.position) == near((0, -min(slip, needed)), 0.02)
        assert not world.blocked(mover)


@pytest.mark.parametrize("name", SHAPES)
def test_turns_with_slip_in_a_closed_room(rng, name):
    for room, _ in itertools.product([Room(rng, name, (0, 0)) for _ in rounds(3)], range(12)):
        world, mover = room.world, room.mover
        world.move(mover, point_in(rng, 50))
        degrees, slip, start = rng.uniform(-100, 100), rng.choice([0.1, 1, 6]), twin(mover)
        with case(world=world, start=start, degrees=degrees, slip=slip):
            turned = world.rotate(mover, degrees, slip=slip)
            assert abs(world.rotate(twin(start), degrees)) <= abs(turned) <= abs(degrees)
            assert length(sub(mover.position, start.position)) <= slip + 1e-5
            assert mover.angle == near(start.angle + turned)
            room.check_place()


def test_a_crate_that_is_shoved_out_and_back_again_is_not_listed():
    """The mover straddles the crate, and goes right until a ramp turns it left. A stop holds only the crate."""
    outline = [(0, 0), (20, 0), (20, 30), (16, 30), (16, 4), (4, 4), (4, 30), (0, 30)]
    mover, crate = Collider(Polygon(outline), collides_with=1), box(4, 24, 8, 4, layer=CRATES)
    ramp, stop = Collider(Polygon([(22, 33), (10, 45), (22, 45)]), blocks=True), box(0, 24, 4, 4, layer=8, blocks=True)
    move = World([crate, ramp, stop]).move(mover, (12, 30), push=CRATES)
    assert (move.position[0], crate.position, move.pushed) == (near(-4), (4, 24), ())


@pytest.mark.parametrize("option", ["push", "sense"])
def test_true_is_not_taken_for_layer_1(option):
    mover = box(0, 0, 4, 4)
    world = World([mover, box(5, 0, 4, 4)])
    for move in partial(world.move, mover), partial(world.test_move, mover), Character(world, mover).move:
        with pytest.raises(TypeError, match=f"the layers to {option}"):
            move((9, 0), **{option: True})
    assert [member.x for member in world] == [0, 5]


def test_a_second_side_step_does_not_leave_the_mover_behind_its_start():
    """The first loses ground, for the sake of a slide that the second would take the place of."""
    ring = pixels(
        "..#####../##.....##/##.....##/##.....##/.######..", -4.764991, 10.050039, angle=66.592616, blocks=True
    )
    world, ball, delta = World([ring]), Collider(Circle(0.566248), (-8.783138, 12.262111)), (1.644866, -0.050951)
    world.move(ball, (0, 0))
    assert dot(sub(world.test_move(ball, delta, slip=1).position, ball.position), delta) >= -1e-6

"""What holds for every pile that is pushed, over all shapes, turned ones too."""

import random

import pytest

from abut import Box, Character, Circle, Collider, Polygon, World
from support.effort import rounds
from support.piles import CRATES, KINDS, LOOSE, check_only_pushed_bodies_moved, loose_body, overlapping_pairs, scattered
from support.report import case
from support.scenes import RECTANGLES, any_view, box, rectangle
from support.vectors import add, heading, length, mul, near, sub

WALL = {"blocks": True, "static": True}
each_kind = pytest.mark.parametrize("kind", KINDS)


def push_an_open_pile(rng, kind, count):
    view, pile = any_view(rng), scattered(rng, kind, count, (0, 0))
    height = max(body.y for body in pile) + 6
    mover = Collider(rng.choice([Box(8, height), Circle(height / 2)]), origin="center")
    mover.position = (-mover.bounds[2], height / 2)
    world = World(map(view, [mover, *pile]))
    delta = view.vector(mul(heading(rng.uniform(-10, 10)), rng.choice([1, 3, 7]) * count**0.2))
    for _ in range(14):
        before = {body: body.position for body in world}
        with case(world=world, before=before.values(), delta=delta):
            move = world.move(mover, delta, push=CRATES)
            assert (sub(move.position, before[mover]), move.hits) == (near(delta, 1e-5), ())
            assert overlapping_pairs(world) == []
            assert max(length(sub(body.position, before[body])) for body in pile) <= 2 * length(delta) + 1e-5
            if count < 100:
                check_only_pushed_bodies_moved(mover, before, delta)


@each_kind
@pytest.mark.parametrize(("count", "games"), [(4, 8), (30, 2), (200, 0.5)])
def test_an_open_pile_never_slows_its_pusher(rng, kind, count, games):
    for _ in rounds(games):
        push_an_open_pile(rng, kind, count)


def test_the_many_rounds_of_a_large_pile_leave_no_overlap_far_from_the_origin():
    """In the second game of this seed, each round rounds some positions the same way."""
    rng = random.Random("test_an_open_pile_never_slows_its_pusher[200-0.5-mixed]27011")
    for _ in range(2):
        push_an_open_pile(rng, "mixed", 200)


@each_kind
@pytest.mark.parametrize(("count", "games"), [(3, 8), (20, 2), (200, 0.5)])
def test_a_pile_that_is_pressed_into_a_room_stays_in_it_and_ends_inside_nothing(rng, kind, count, games):
    for _ in rounds(games):
        view, pile, form = any_view(rng), scattered(rng, kind, count), rng.choice(RECTANGLES)
        width, height = max(body.x for body in pile) + 8, max(body.y for body in pile) + 7
        sides = [(-50, -1.01, width + 51, 0.01), (-50, height, width + 51, 0.01), (width, -1, 0.01, height + 1)]
        press = box(-8, -1, 8, height + 1)
        world = World(map(view, [press, *pile, *(rectangle(form, *side, **WALL) for side in sides)]))
        for _ in range(14):
            with case(world=world):
                world.move(press, view.vector((rng.choice([1, 3, 9]) * count**0.2, 0)), push=CRATES)
                assert overlapping_pairs(world) == []
                for x, y in (view.back(body.position) for body in pile):
                    assert view.back(press.position)[0] + 8 < x < width and -1 < y < height
        assert view.back(press.position)[0] > -8 + width / 5, "the pile was hardly pressed together"


@pytest.mark.parametrize("name", LOOSE)
@pytest.mark.parametrize("form", RECTANGLES)
@pytest.mark.parametrize("order", [1, -1])
def test_a_free_body_goes_no_farther_than_a_pusher_that_another_has_stopped(rng, name, form, order):
    free, held = (loose_body(rng, name, (20, y)) for y in (0, 20))
    for body in free, held:
        body.x -= body.bounds[0] - 8
    room, view = rng.choice([0, 1, 2.5]), any_view(rng)
    pusher, wall = box(0, -10, 8, 40), rectangle(form, held.bounds[2] + room, 10, 4, 20, **WALL)
    starts = [free.position, held.position]
    World([view(wall), view(free), view(held)][::order]).move(
        view(pusher), view.vector((20, 0)), push=CRATES, slide=False
    )
    ends = [view.back(body.position) for body in (pusher, free, held)]
    assert ends == [near(add(start, (room, 0)), 1e-5) for start in [(0, -10), *starts]]


@pytest.mark.parametrize("count", [1, 4, 30])
@pytest.mark.parametrize("speed", [0.5, 3, 40])
def test_a_row_of_crates_is_pushed_over_tiles_and_up_a_ramp_at_full_speed(count, speed):
    tiles = [box(x, 0, 16, 16, **WALL) for x in range(-32 - 8 * count, 16, 16)]
    ramp = Collider(Polygon([(8, 0), (408, -40), (408, 0)]), **WALL)
    crates, pusher = [box(-8 * place, -30, 8, 30, layer=CRATES) for place in range(count)], box(-8 * count, -30, 8, 30)
    pusher.collides_with, world = 0, World([*tiles, ramp, *crates])
    for _ in range(round(120 / speed)):
        world.move(pusher, (speed, 0), push=CRATES)
    ends = [120 - 8 * place for place in range(count)]
    assert [crate.position for crate in crates] == [near((x, -30 - max(x, 0) / 10), 1e-4) for x in ends]


def test_a_pusher_that_one_crate_stops_goes_on_with_another():
    held, free = box(8, -50, 8, 100, layer=CRATES), box(0, 8, 8, 8, layer=CRATES)
    move = World([held, free, box(16, -50, 8, 100, **WALL)]).move(box(0, 0, 8, 8), (5, 5), push=CRATES)
    assert (move.position, move.pushed, [hit.collider for hit in move.hits]) == ((0, 5), (free,), [held])


@pytest.mark.parametrize("name", LOOSE)
def test_a_body_that_starts_a_little_in_the_floor_is_pushed_over_its_seams(rng, name):
    body = loose_body(rng, name, (20, 0), turned=False)
    body.y -= body.bounds[3] - 0.5
    world, pusher = World([body, *(box(x, 0, 4, 4, **WALL) for x in range(0, 100, 4))]), box(0, -20, 8, 20)
    assert world.move(pusher, (50, 0), push=CRATES).position == (50, -20)
    assert not world.blocked(body) and body.bounds[3] == near(0)


@pytest.mark.parametrize("name", LOOSE)
@pytest.mark.parametrize("degrees", [5, 30, 170])
def test_a_flipper_shoves_what_is_in_its_way(rng, name, degrees):
    for _ in rounds(3):
        view, sense = any_view(rng), rng.choice([1, -1])
        flipper = Collider(rng.choice([Box(60, 0.01), Box(60, 4)]), origin="midleft")
        body = loose_body(rng, name, (30, 8 * sense))
        world = World([view(flipper), view(body)])
        with case(world=world, sense=sense):
            assert world.rotate(flipper, sense * degrees, push=CRATES) == sense * degrees
            x, y = flipper.to_local(body.position)
            assert not flipper.overlaps(body)
            assert x > 55 or sense * y > 0, "it has passed through the body"


@pytest.mark.parametrize("count", [1, 3])
def test_what_cannot_give_way_stops_a_turn(count):
    door = Collider(Box(60, 2), origin="bottomleft", blocks=True)
    balls = [Collider(Circle(4), (30, 20 - 8 * place), layer=CRATES) for place in range(count)]
    walls = [box(x, 1, 1, 24, layer=4, **WALL) for x in (25, 34)]
    door.collides_with = CRATES
    world = World([door, *balls, *walls, box(25, 24, 10, 1, layer=4, **WALL)])
    free = Collider(door.shape, origin="bottomleft")
    stopped = World([Collider(Circle(4), balls[-1].position, blocks=True)]).rotate(free, 90)
    balls[-1].y -= count == 1 and 10
    assert world.rotate(door, 90, push=CRATES) == near(stopped, 1e-3)
    assert overlapping_pairs(world) == []


def test_a_turn_pushes_nothing_that_it_is_not_asked_to():
    for options, ignores in ({"static": True}, False), ({"layer": 1}, False), ({}, True):
        ball = Collider(Circle(4), (30, 20), **{"layer": CRATES, "blocks": True} | options)
        turned = World([ball]).rotate(Collider(Box(60, 2)), 90, push=CRATES, ignore=[ball] * ignores)
        assert ball.position == (30, 20) and (turned == 90) is ignores


@pytest.mark.parametrize("order", [1, -1])
def test_whatever_pushes_a_part_pushes_its_body_which_stops_where_any_part_does(order):
    root, arm = box(30, 20, 8, 8, blocks=True), box(0, 0, 8, 8, layer=CRATES, blocks=True)
    arm.attach(root, (-20, -20), solid=True)
    world = World([root, arm, box(45, 15, 1, 20, **WALL)][::order])
    move = world.move(box(0, 0, 8, 8), (50, 0), push=CRATES)
    assert (move.position, root.position, arm.position, move.pushed) == ((9, 0), (37, 20), (17, 0), (root,))


def test_any_part_of_a_pusher_pushes():
    root, arm, crate = box(0, 0, 8, 8), box(0, 0, 8, 8), box(20, 20, 8, 8, layer=CRATES)
    arm.attach(root, (0, 20), solid=True)
    world = World([root, arm, crate, box(40, 15, 1, 20, **WALL)])
    assert (world.move(root, (50, 0), push=CRATES).position, crate.x) == ((24, 0), 32)
    crate.position = (10, 24)
    assert world.rotate(root, 30, push=CRATES) == 30 and crate.x < 10
    assert overlapping_pairs(world) == []


@pytest.mark.parametrize("name", ["circle", "box"])
@pytest.mark.parametrize("walks", [False, True])
@pytest.mark.parametrize("offset", [0.01, 0.1, 2])
def test_a_round_press_squeezes_a_body_out_no_farther_than_its_own_side(name, walks, offset):
    body, press = LOOSE[name](), Collider(Circle(10), (offset + 4 * (name == "box"), -18), blocks=True)
    body.y, body.layer = -body.bounds[3], CRATES
    world = World([body, press, box(-2000, 0, 4000, 8, **WALL)])
    characters = [Character(world, body) for _ in range(walks)]
    assert all(character.move((0, 1)) and character.on_floor for character in characters)
    assert world.move(press, (0, 8), push=CRATES).position[1] == near(-10)
    assert body.x < 0 and not press.overlaps(body) and press.distance(body) < 0.5


@pytest.mark.parametrize("shape", [Circle(10), Polygon([(-10, -10), (10, 10), (10, -10)]), Box(4, 4)])
def test_a_rider_that_a_roof_holds_back_does_not_stop_its_crate(shape):
    pusher, low, top = (box(x, y, 8, 8, layer=CRATES, blocks=True) for x, y in [(0, -8), (8, -8), (8, -16)])
    world = World([box(-50, 0, 200, 8, **WALL), Collider(shape, (30, -19), **WALL), pusher, low, top])
    characters = [Character(world, low), Character(world, top)]
    for frame in range(1, 11):
        assert not any(character.move((0, 1)).stuck for character in characters)
        assert world.move(pusher, (2, 0), push=CRATES).position == (2 * frame, -8)
    assert top.x < low.x and overlapping_pairs(world) == []


def test_a_turn_that_is_pressed_again_and_again_sinks_nothing_into_a_wall(rng):
    for _ in rounds(30):
        plank = Collider(Box(40, 2), (63, -69), origin="center", blocks=True)
        crate = box(rng.uniform(70, 82), -78, 8, 8, layer=CRATES, blocks=True)
        world = World([box(0, -81, 128, 1, **WALL), plank, crate])
        character = Character(world, crate)
        for _ in range(30):
            assert not character.move((0, 2)).stuck
            world.rotate(plank, -2, push=CRATES)
            assert not world.blocked(crate)


@pytest.mark.parametrize("degrees", [5, -5])
def test_a_plank_of_flush_parts_turns_under_a_body_as_one_box_does(degrees):
    for x in range(-40, 33, 3):
        plank, parts = Collider(Box(16, 8), origin=(48, 0)), [Collider(Box(16, 8)) for _ in range(5)]
        for place, part in enumerate(parts, 1):
            part.attach(plank, (16 * place, 0), solid=True)
        crates = [box(x, -8, 8, 8, layer=CRATES) for _ in range(2)]
        assert World([plank, *parts, crates[0]]).rotate(plank, degrees, push=CRATES) == degrees
        World([crates[1]]).rotate(Collider(Box(96, 8), origin=(48, 0)), degrees, push=CRATES)
        assert crates[0].position == near(crates[1].position, 0.05)

"""Piles, in which a chain of shoves can come round to its pushers, and families that are shoved."""

import math

import pytest

from abut import Box, Character, Circle, Collider, Polygon, World
from support.effort import rounds
from support.game import Game
from support.report import case
from support.scenes import box, point_in
from support.vectors import add, length, near

CRATES = 2
NOTCHED = Polygon([(0, 0), (16, 0), (8, 12), (16, 24), (0, 24)])
each_shape = pytest.mark.parametrize("shape", [Circle(4), Box(7, 7)], ids=["balls", "crates"])


def loose(shape, position, **options):
    return Collider(shape, position, **{"origin": "center", "layer": CRATES, "blocks": True} | options)


def pile_of(rng, shape, **options):
    places = [add(point_in(rng, 0.9), (x, y)) for x in (20, 30, 40) for y in (-10, 0, 10)]
    return [loose(shape, place, angle=rng.uniform(-8, 8), **options) for place in places]


def thin_wall(x):
    return box(x, -500, 0.001, 1000, blocks=True, static=True)


def standing(world, collider):
    character = Character(world, collider)
    character.move((0, 0))
    return character


@each_shape
@pytest.mark.parametrize("blocks", [True, False])
def test_a_loose_pile_with_nothing_behind_it_never_stops_its_pusher(rng, shape, blocks):
    for _ in rounds(20):
        pile = pile_of(rng, shape, blocks=blocks)
        mover = Collider(rng.choice([Box(16, 30), Circle(8)]), origin="center")
        world = World([mover, *pile])
        with case(world=world):
            for _ in range(25):
                world.move(mover, (3, 0), push=CRATES)
                assert not any(map(world.overlapping, world))
            assert mover.x == near(75, 0.1)


def test_a_loose_pile_whose_shoves_only_creep_gives_way_as_a_whole():
    places = [(42.00000238853649, -9.977484481369048), (41.99999820371666, -1.977484481369942)]
    places += [(42.0, 13.653457961440536), (46.16417244820483, -16.808274165891238)]
    places += [(43.70833442852716, 5.837986543655683), (49.99991129120708, 13.691131995172332)]
    places += [(50.284260904841794, -9.476956587033799), (49.98467449545014, -1.482565784785208)]
    places += [(52.52994090387068, 6.101735034022417)]
    mover = Collider(Box(16, 30), (29.999998203716657, 0), origin="center")
    world = World([mover, *(loose(Circle(4), place) for place in places)])
    assert world.move(mover, (3, 0), push=CRATES).position == near((33, 0), 1e-5)
    assert not any(map(world.overlapping, world))


@each_shape
@pytest.mark.parametrize("walks", [False, True])
def test_characters_in_a_pile_end_inside_nothing(rng, shape, walks):
    for _ in rounds(4):
        pile = pile_of(rng, shape)
        mover = Collider(rng.choice([Box(16, 30), Circle(8), NOTCHED]), origin="center", blocks=True)
        world = World([mover, *pile, thin_wall(65)])
        characters = [Character(world, body, step_height=rng.choice([0, 2])) for body in rng.sample(pile, 4)]
        hero = Character(world, mover) if walks else None
        with case(world=world):
            for _ in range(20):
                delta = 3, rng.uniform(-2, 2)
                assert not (hero.move(delta, push=CRATES) if walks else world.move(mover, delta, push=CRATES)).stuck
                assert not any(map(world.blocked, world))
                assert not any(character.move((0, 1)).stuck for character in characters)
                assert not any(map(world.blocked, world))
            assert all(body.x < 65 for body in pile)


@pytest.mark.parametrize("chosen", [(0, 1), (0, 2), (1, 2), (1, 4), (2, 3), (2, 7)])
def test_a_character_that_is_driven_back_at_the_pusher_slides_along_it(chosen):
    places = [(19.8, -10.1), (20.3, 0.4), (19.6, 9.5), (30.2, -9.4), (29.5, 0.1), (30.6, 10.3), (40, -10), (40, 0.5)]
    pile, mover = [loose(Circle(4), place) for place in places], Collider(Box(16, 30), origin="center")
    world = World([mover, *pile])
    characters = [Character(world, pile[index]) for index in chosen]
    for _ in range(25):
        world.move(mover, (3, 0), push=CRATES)
    assert mover.x == near(75, 0.1), characters


def test_a_one_way_crate_that_another_has_entered_is_not_shoved_through_a_wall():
    pile = [loose(Box(8, 8), (30, 11), one_way=(0, -1)), loose(Box(8, 8), (20, 7)), loose(Circle(4), (31, 3))]
    World([*pile, thin_wall(35)]).move(Collider(Circle(6)), (30, 3), push=CRATES)
    assert all(body.bounds[2] <= 35 + 1e-6 for body in pile)


def test_a_body_that_does_not_block_is_not_driven_into_the_pusher():
    pile = [loose(Circle(4), (24, -3), blocks=False), loose(Box(8, 8), (32, -5), blocks=False)]
    mover = Collider(Circle(6))
    World([*pile, thin_wall(42)]).move(mover, (30, 0), push=CRATES)
    assert mover.position == near((30, 0), 1e-3) and not any(map(mover.overlaps, pile))


def test_a_shove_does_not_carry_a_character_into_the_ball_that_it_stands_on():
    pile = [loose(Circle(4), place) for place in [(54, -12), (54, -4), (61, -7)]]
    world = World([*pile, thin_wall(65)])
    characters = [standing(world, pile[0]), standing(world, pile[2])]
    assert world.move(Collider(Box(16, 30), (42, 4), origin="center"), (3, 0), push=CRATES).pushed
    assert not any(map(world.blocked, pile))
    assert not any(character.move((0, 1)).stuck for character in characters)


def test_a_ball_that_is_shoved_up_does_not_carry_its_rider_into_a_crush():
    ball, body = loose(Circle(10), (0, 0)), box(6, -14, 6, 6, blocks=True)
    world = World([ball, body, box(6, -22, 20, 6, blocks=True)])
    rider = standing(world, body)
    assert rider.floor is ball
    world.move(box(-30, 10, 60, 4), (0, -11), push=CRATES)
    assert ball.y == near(-11, 1e-3) and not any(map(world.blocked, world))
    assert not rider.move((0, 0)).stuck and body.y >= -16 - 1e-6


@pytest.mark.parametrize("speed", [6, 10, 16])
@pytest.mark.parametrize("offset", [0, 4, 8])
def test_a_crate_that_is_shoved_uphill_fast_keeps_its_rider(speed, offset):
    hill = Collider(Polygon([(-100, 0), (16, 0), (516, -400), (516, 50), (-100, 50)]), blocks=True, static=True)
    crate, body = box(0, -16, 16, 16, layer=CRATES, blocks=True), box(offset, -24, 8, 8, layer=CRATES, blocks=True)
    pusher = box(-8, -16, 8, 16)
    world = World([hill, crate, body, pusher])
    hero, rider = standing(world, pusher), standing(world, body)
    for _ in range(4):
        hero.move((speed, 1), push=CRATES)
        rider.move((0, 1))
        assert rider.floor is crate and body.x - crate.x == near(offset, 1e-3)
    assert crate.y < -30


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("walks", [False, True])
@pytest.mark.parametrize(("offset", "end"), [(-1, 6), (0, 6), (1, 7)])
def test_a_rider_that_is_shoved_along_with_its_crate_is_not_carried_that_way_again(order, walks, offset, end):
    crate, body = box(0, -16, 16, 16, layer=CRATES, blocks=True), box(offset, -24, 8, 8, layer=CRATES, blocks=True)
    pusher = box(-10, -30, 8, 30)
    world = World([box(-100, 0, 300, 5, blocks=True, static=True), crate, body, pusher][::order])
    rider = standing(world, body)
    if walks:
        standing(world, pusher).move((8, 1), push=CRATES)
    else:
        world.move(pusher, (8, 0), push=CRATES)
    rider.move((0, 1))
    assert (crate.x, body.x) == near((6, end), 1e-5)


def test_the_top_of_a_stack_that_is_shoved_before_the_crate_below_is_not_carried_that_way_again():
    crate, pusher = box(0, -16, 16, 16, layer=CRATES, blocks=True), box(-10, -40, 8, 40)
    lower, upper = box(4, -24, 8, 8, layer=CRATES, blocks=True), box(-1, -32, 12, 8, layer=CRATES, blocks=True)
    world = World([box(-100, 0, 300, 5, blocks=True, static=True), crate, lower, upper, pusher])
    riders = [standing(world, lower), standing(world, upper)]
    standing(world, pusher).move((4, 1), push=CRATES)
    for rider in riders:
        rider.move((0, 1))
    assert (crate.x, lower.x, upper.x) == near((2, 6, 2), 1e-5)


def test_a_lift_raises_a_crate_whose_rider_is_one_way():
    crate, body = box(0, 0, 16, 16, layer=CRATES, blocks=True), box(4, -8, 8, 8, blocks=True, one_way=(0, -1))
    lift = box(-10, 16, 40, 4, blocks=True)
    world = World([crate, body, lift])
    rider = standing(world, body)
    for _ in range(4):
        world.move(lift, (0, -5), push=CRATES)
        rider.move((0, 1))
    assert (lift.y, crate.y, body.y) == near((-4, -20, -28), 1e-5)


def test_a_character_does_not_end_inside_a_rider_that_its_own_push_has_trapped():
    body = Collider(NOTCHED, (50.7, 2.6), origin="center", blocks=True)
    pile = [loose(Circle(4), place) for place in [(57.3, 5.3), (62.7, 15.3), (65, 7.4)]]
    world = World([body, *pile])
    rider = standing(world, pile[0])
    assert rider.floor is body
    move = Character(world, body).move((12, 1.2), push=CRATES)
    assert not move.stuck and not any(map(world.blocked, world))


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(("layer", "inset"), [(CRATES, 0), (CRATES, 1), (1, 1)])
def test_a_child_in_the_pushers_way_keeps_its_place_on_a_shoved_parent(order, layer, inset):
    crate, lid = box(10, 0, 8, 8, layer=CRATES, blocks=True), box(0, 0, 6, 2, layer=layer, blocks=True)
    lid.attach(crate, (inset, -2))
    world, mover = World([crate, lid][::order]), box(0, -8, 8, 16)
    assert world.test_move(mover, (10, 0), push=CRATES).position == (10, -8) and lid.x == 10 + inset
    world.move(mover, (10, 0), push=CRATES)
    assert (mover.x, crate.x, lid.position) == (10, 18, (18 + inset, -2))


@pytest.mark.parametrize("speed", [4, 5, 6, 8])
def test_a_crate_is_shoved_up_a_ramp_with_a_rider_on_its_lid(speed):
    hill = Collider(Polygon([(-100, 0), (30, 0), (230, -160), (230, 50), (-100, 50)]), blocks=True, static=True)
    crate, lid = box(10, -12, 12, 12, layer=CRATES, blocks=True), box(0, 0, 10, 2, layer=CRATES, blocks=True)
    lid.attach(crate, (1, -2))
    body, pusher = box(12, -20, 5, 6, layer=CRATES, blocks=True), box(0, -40, 10, 40, blocks=True)
    world = World([hill, crate, lid, pusher, body])
    rider, hero = standing(world, body), standing(world, pusher)
    for _ in range(10):
        hero.move((speed, 1), push=CRATES)
        assert not rider.move((0, 2)).stuck and rider.floor is lid
    assert (pusher.x, body.x - lid.x, body.y - lid.y) == near((10 * speed, 1, -6), 1e-3)


def test_a_rider_is_not_carried_into_the_one_way_plank_that_turns_under_it():
    plank = Collider(Box(6, 2), origin="center", blocks=True, one_way=(0, -1))
    body = Collider(Box(2, 2), (1, -3), blocks=True)
    world = World([plank, body])
    Character(world, body).move((0, 0))
    assert world.rotate(plank, 180, push=1) > 45
    assert not plank.overlaps(body)


def test_a_turning_part_shoves_nothing_into_its_one_way_parent():
    upper_jaw = Collider(Box(6, 1), origin=(-4, 3), blocks=True, one_way=(0, -1))
    lower_jaw, plank = Collider(Box(6, 1), blocks=True), loose(Box(24, 2), (0, -1))
    lower_jaw.attach(upper_jaw, (-14, 3), solid=True)
    world = World([upper_jaw, lower_jaw, plank])
    assert world.rotate(upper_jaw, 7, push=CRATES) == pytest.approx(0, abs=1e-3)
    assert not world.blocked(upper_jaw)


def test_a_turning_part_shoves_a_stack_only_as_far_as_its_one_way_parent():
    upper_jaw = Collider(Box(6, 1), origin=(-4, 5), blocks=True, one_way=(0, -1))
    lower_jaw = Collider(Box(6, 1), blocks=True)
    lower_jaw.attach(upper_jaw, (-24, 5), solid=True)
    crate, plank = loose(Box(6, 1), (-17, -0.5)), loose(Box(32, 2), (-4, -2))
    world = World([upper_jaw, lower_jaw, crate, plank])
    # The gap of 1 closes as the plank rises on an arm of 20, and the upper jaw falls on one of 10.
    assert world.rotate(upper_jaw, 4, push=CRATES) == pytest.approx(math.degrees(1 / 30), abs=0.01)
    assert not world.blocked(upper_jaw)


def cage(form, width, height, wall):
    """Its parts, the first of which carries the rest."""
    x, y = width / 2, height / 2
    if form == "polygon":
        outer, inner = ([(-x - d, -y - d), (x + d, -y - d), (x + d, y + d), (-x - d, y + d)] for d in (wall, 0))
        return [Collider(Polygon(outer, [inner]), blocks=True)]
    floor = Collider(Box(width + 2 * wall, wall), origin=(x + wall, -y), blocks=True)
    sides = [(Box(width + 2 * wall, wall), (0, -height - wall))]
    sides += [(Box(wall, height), (left, -height)) for left in (0, width + wall)]
    parts = [Collider(shape, blocks=True) for shape, _ in sides]
    for part, (_, place) in zip(parts, sides, strict=True):
        part.attach(floor, place, solid=True)
    return [floor, *parts]


def caged_crate(rng, form):
    """There is too little room for the crate to keep its angle while the cage turns far."""
    width, height, play = rng.uniform(6, 30), rng.uniform(6, 30), rng.choice([0, 0.1, 0.5])
    parts, crate = cage(form, width + play, height + play, rng.choice([0.01, 1, 3])), loose(Box(width, height), (0, 0))
    return World([*parts, crate]), parts[0], crate


@pytest.mark.parametrize("form", ["polygon", "parts"])
def test_a_cage_that_turns_and_pushes_keeps_its_crate(rng, form):
    for _ in rounds(30):
        world, frame, crate = caged_crate(rng, form)
        degrees = rng.choice([-1, 1]) * rng.uniform(10, 60)
        with case(world=world, degrees=degrees):
            assert abs(world.rotate(frame, degrees, push=CRATES)) < 10
            assert length(crate.position) < 3 and not world.blocked(crate)


@pytest.mark.parametrize("form", ["polygon", "parts"])
def test_a_cage_that_is_turned_crushes_its_character(rng, form):
    for _ in rounds(30):
        world, frame, crate = caged_crate(rng, form)
        hero, step = Character(world, crate), rng.choice([-1, 1]) * rng.uniform(0.5, 4)
        with case(world=world, step=step):
            while not hero.move((0, 1)).stuck:
                assert length(crate.position) < 3 and abs(frame.angle) < 10
                frame.angle += step
            assert length(crate.position) < 3
            frame.angle = 0
            assert not hero.move((0, 1)).stuck and length(crate.position) < 3


def test_a_rider_that_follows_a_push_shoves_nothing_into_the_pusher():
    game = Game()
    game.add(35216, False)
    game.add(53537, False)
    game.ride(0, (-3.5, -8.0))
    game.respawn(1, (9.0, 10.0))
    game.grow_part(6, 47193)
    game.walk(1, (-11.0, -6.5), True, 0)
    game.add(50338, True)
    game.paste_hill(2)
    pusher = game.prop(19)
    assert game.world.move(pusher, (11.0, 11.5), slip=1, push=1, bounce=0.5).pushed
    assert not game.world.blocked(pusher)

"""Characters that stand on each other, ride side by side, and push each other."""

import gc
import itertools
import pickle

import pytest

from abut import Character, Collider, Polygon, World
from support import grounds
from support.effort import rounds
from support.scenes import box
from support.stage import BODIES
from support.vectors import near

CRATES = 2


def settle(world, *bodies, **settings):
    characters = [Character(world, body, **settings) for body in bodies]
    for character in characters:
        character.move((0, 0.5))
    return characters


def stack(height, *others):
    bodies = [box(0, -16 * level - 16, 16, 16, blocks=True, layer=CRATES) for level in range(height)]
    world = World([*bodies, *others])
    return world, bodies, settle(world, *bodies)


@pytest.mark.parametrize("one_way", [None, (0, -1)])
@pytest.mark.parametrize("motion", [(0, -2), (0, 3), (2, 0), (-3, -20), (0.1, -0.7)])
@pytest.mark.parametrize("order", [*itertools.permutations(range(2)), *itertools.permutations(range(3))], ids=str)
def test_a_stack_rides_a_lift_in_any_order(order, motion, one_way):
    lift = box(-50, 0, 100, 10, blocks=True, one_way=one_way)
    _, bodies, characters = stack(len(order), lift)
    for _ in range(10):
        lift.position = (lift.x + motion[0], lift.y + motion[1])
        assert not any(characters[level].move((0, 0.5)).stuck for level in order)
        for level, below in enumerate([lift, *bodies[:-1]]):
            assert (bodies[level].position, characters[level].floor) == (near((lift.x + 50, below.y - 16)), below)


@pytest.mark.parametrize("order", [1, -1])
def test_a_stack_that_has_never_moved_rides_too(order):
    lift, bodies = box(-50, 0, 100, 10, blocks=True), [box(0, y, 16, 16, blocks=True) for y in (-16, -32)]
    world = World([lift, *bodies])
    characters = [Character(world, body) for body in bodies]
    for _ in range(5):
        lift.y -= 2
        assert not any(character.move((0, 0.5)).stuck for character in characters[::order])
        assert [body.y for body in bodies] == [lift.y - 16, lift.y - 32]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("blocks", [False, True])
def test_the_upper_goes_along_when_the_lower_walks_a_slope_and_jumps(order, blocks):
    ground = Collider(Polygon([(-50, 0), (30, 0), (130, -30), (300, -30), (300, 9), (-50, 9)]), blocks=True)
    _, (lower, upper), (walker, rider) = stack(2, ground)
    upper.blocks, fall = blocks, 0
    for frame in range(80):
        fall = -5 if frame == 40 else 0.5 if walker.on_floor else fall + 0.5
        for character, delta in [(walker, (2, fall)), (rider, (0, 0.5))][::order]:
            character.move(delta)
        assert (lower.x, upper.position, rider.floor) == (near(2 * frame + 2), near((lower.x, lower.y - 16)), lower)
        assert not walker.on_ceiling and (frame != 41 or not walker.on_floor)


@pytest.mark.parametrize("height", [2, 3, 12])
def test_a_ceiling_over_the_top_stops_the_lowest_jumping(height):
    ceiling = box(-50, -16 * height - 13, 100, 10, blocks=True)
    world, bodies, characters = stack(height, ceiling, box(-50, 0, 100, 10, blocks=True))
    characters[0].move((1, -5))
    assert [body.position for body in bodies] == [near((1, -16 * level - 19)) for level in range(height)]
    assert characters[0].on_ceiling and not any(map(world.blocked, bodies))


def test_a_lift_crushes_the_lowest_of_a_stack_under_a_ceiling():
    lift = box(-50, 0, 100, 10, blocks=True)
    _, bodies, (lower, upper) = stack(2, lift, box(-50, -43, 100, 10, blocks=True))
    lift.y -= 2
    assert (lower.move((0, 0.5)).stuck_in, upper.move((0, 0.5)).stuck) == ((lift,), False)
    assert [body.y for body in bodies] == [-17, -33]
    lift.y += 2
    assert not lower.move((0, 0.5)).stuck
    assert [body.y for body in bodies] == [-16, -32]


def test_a_fast_lift_crushes_its_rider_rather_than_leave_it_behind_its_wall():
    floor, rear = box(-50, 0, 100, 10, blocks=True), box(-2.1, -30, 0.1, 30, blocks=True)
    body = box(0, -8, 8, 8)
    (rider,) = settle(World([floor, rear, body, box(18, -30, 50, 29, blocks=True)]), body)
    floor.x, rear.x = floor.x + 16, rear.x + 16
    assert (rider.move((0, 1)).stuck_in, body.x) == ((rear,), 10)


def test_a_wall_scrapes_the_upper_off():
    _, bodies, (lower, upper) = stack(2, box(-50, 0, 200, 10, blocks=True), box(20, -60, 5, 43, blocks=True))
    for _ in range(5):
        lower.move((2, 0.5))
        upper.move((0, 0.5))
    assert [body.position for body in bodies] == [(10, -16), (4, -32)]


@pytest.mark.parametrize("order", list(itertools.permutations(range(3))), ids=str)
@pytest.mark.parametrize("motion", [(2, -1), (-2, 1)])
def test_a_row_rides_a_lift_in_any_order(order, motion):
    lift, bodies = box(-50, 0, 150, 10, blocks=True), [box(x, -16, 16, 16, blocks=True) for x in (0, 16, 32)]
    characters = settle(World([lift, *bodies]), *bodies)
    for _ in range(5):
        lift.position = (lift.x + motion[0], lift.y + motion[1])
        for index in order:
            characters[index].move((0, 0.5))
        assert [body.position for body in bodies] == [(lift.x + x, lift.y - 16) for x in (50, 66, 82)]


def test_a_crate_on_a_rising_lift_takes_up_a_character_that_is_falling_onto_it():
    lift, body = box(-50, 0, 100, 10, blocks=True), box(0, -33.5, 16, 16, blocks=True)
    world, _, (crate,) = stack(1, lift, body)
    (hero,) = settle(world, body)
    lift.y -= 3
    assert not crate.move((0, 0.5)).stuck
    assert (hero.move((0, 0.5)).position, hero.floor) == ((0, -35), crate.collider)


@pytest.mark.parametrize("order", list(itertools.permutations(range(3))), ids=str)
@pytest.mark.parametrize("adding", [1, -1])
def test_it_pushes_a_stack_along_a_lift(order, adding):
    lift, body = box(-50, 0, 200, 10, blocks=True), box(-8, -24, 8, 24, blocks=True)
    crates = [box(0, y, 16, 16, blocks=True, layer=CRATES) for y in (-16, -32)]
    characters = settle(World([lift, body, *crates][::adding]), body, *crates)
    for frame in range(1, 10):
        lift.position = (lift.x + 2, lift.y - 1)
        for index in order:
            characters[index].move((index == 0, 0.5), push=CRATES)
        expected = [(3 * frame + x, y - frame) for x, y in [(-8, -24), (0, -16), (0, -32)]]
        assert [each.collider.position for each in characters] == expected
        assert not characters[0].on_wall


@pytest.mark.parametrize("gradient", [0.5, -0.5])
def test_a_pushed_character_stays_on_its_floor(gradient):
    slope = Collider(Polygon([(-100, -100 * gradient), (100, 100 * gradient), (100, 99), (-100, 99)]), blocks=True)
    crate, piston = box(0, -30, 16, 16, blocks=True, layer=CRATES), box(-5, -90, 5, 180, collides_with=CRATES)
    world = World([slope, crate, piston])
    character = Character(world, crate)
    character.move((0, 50))
    for _ in range(5):
        assert world.move(piston, (4, 0), push=CRATES).pushed == (crate,)
        assert crate.intersects(slope) and crate.x == near(piston.x + 5)


@pytest.mark.parametrize("motion", [(0, -2), (1, -2), (3, 0), (-1, 2)])
@pytest.mark.parametrize("pieces", [1, 2])
def test_a_floor_that_pushes_does_not_carry_twice(motion, pieces):
    lift = [box(-45 + 100 * piece / pieces, 0, 100 / pieces, 10, blocks=True) for piece in range(pieces)]
    world, bodies, characters = stack(2, *lift)
    for frame in range(1, 6):
        for piece in lift:
            world.move(piece, motion, push=CRATES, ignore=lift)
        for character in characters:
            character.move((0, 0.5))
        assert [body.position for body in bodies] == [(frame * motion[0], frame * motion[1] - y) for y in (16, 32)]


def test_a_trial_move_leaves_a_stack_as_it_was():
    piston = box(-5, -10, 5, 9)
    world, bodies, characters = stack(2, box(-50, 0, 200, 10, blocks=True), piston)
    before = pickle.dumps(characters)
    assert world.test_move(piston, (9, 0), push=CRATES).pushed == (bodies[0],)
    assert pickle.dumps(characters) == before


def test_a_stack_survives_a_pickle_and_a_rollback():
    world, _, characters = stack(3, box(-50, 0, 200, 10, blocks=True))
    copies, state = pickle.loads(pickle.dumps(characters)), world.save()
    for each in characters, copies, characters:
        world.restore(state)
        each[0].move((3, -2))
        assert [character.collider.position for character in each] == [(3, -18), (3, -34), (3, -50)]


def test_a_character_that_is_gone_is_a_plain_blocker():
    _, bodies, characters = stack(2, box(-50, 0, 200, 10, blocks=True))
    del characters[1]
    gc.collect()
    characters[0].move((3, -2))
    assert [body.position for body in bodies] == [(3, -16), (0, -32)]


def test_characters_that_jostle_in_a_heap_never_overlap(rng):
    for _ in rounds(150):
        ground = grounds.tiles(rng, grounds.random_outline(rng, pixels=rng.random() < 0.3))
        bodies = [BODIES[rng.choice(list(BODIES))]() for _ in range(5)]
        for level, body in enumerate(bodies):
            body.position, body.layer = (rng.choice([0, 2, 9, 20]), -50 - 14 * level), CRATES
        for collider in ground + bodies:
            collider.blocks = True
        world = World(ground + bodies)
        walkers = [
            (Character(world, body, step_height=rng.choice([0, 3])), rng.choice([0, 1, -0.5])) for body in bodies
        ]
        for _ in range(40):
            for character, speed in rng.sample(walkers, 5):
                move = character.move((speed, -4 if rng.random() < 0.05 else 3), push=rng.choice([0, CRATES]))
                assert not move.stuck and not any(map(world.blocked, bodies))

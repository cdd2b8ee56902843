"""Characters that are wedged under and between each other when a blocker comes at them."""

import random

import pytest

from abut import Character, Circle, Collider, World
from support.effort import rounds
from support.report import case
from support.scenes import View, any_angle, box, pixels
from support.stage import BODIES
from support.vectors import add, heading, near

EGG = "/".join(["..####..", ".######.", ".######.", *["########"] * 6, ".######.", ".######.", "..####.."])
HEAP_BODIES = [*BODIES.values(), lambda: pixels(EGG, origin=(4, 12))]


def shift(colliders, delta):
    for collider in colliders:
        collider.position = add(collider.position, delta)


def check_a_game_in_a_lift(rng, count, width=None):
    view, width = View(any_angle(rng)), width or rng.choice([40, 40, rng.uniform(26, 44)])
    motion = view.vector(rng.choice([(0, -1), (1, 0), (2, -2), (-1, 1), (rng.uniform(-3, 3), rng.uniform(-3, 2))]))
    lift = [view(box(*place, blocks=True)) for place in [(0, 0, width, 2), (-2, -900, 2, 902), (width, -900, 2, 902)]]
    bodies = [rng.choice(HEAP_BODIES)() for _ in range(count)]
    for level, body in enumerate(bodies):
        body.position, body.blocks = (rng.uniform(4, width - 4), -14 * level), True
    world = World([*lift, *map(view, bodies)])
    heroes = [Character(world, body, up=view.vector((0, -1)), step_height=rng.choice([0, 2])) for body in bodies]
    speeds, falls = [0] * count, [0] * count
    with case(world=world, view=view, motion=motion):
        for _ in range(60):
            shift(lift, motion)
            for index, hero in enumerate(heroes):
                if rng.random() < 0.1:
                    speeds[index] = rng.choice([-1.5, 0, 1.5])
                falls[index] = (-3.5 if rng.random() < 0.05 else 0.5) if hero.on_floor else falls[index] + 0.5
                assert not hero.move(view.vector((speeds[index], falls[index]))).stuck
            assert not any(map(world.blocked, bodies))
        corner = view.back(lift[0].position)
        for x, y in (view.back(body.position) for body in bodies):
            assert corner[0] < x < corner[0] + width and y < corner[1] + 1e-5, "it has left the lift"


@pytest.mark.parametrize("count", [2, 3, 5])
def test_none_is_stuck_in_a_lift_with_no_roof(rng, count):
    for _ in rounds(100 // count):
        check_a_game_in_a_lift(rng, count)


@pytest.mark.parametrize("seed", [4348, 5400, 7211, 9616, 11576, 11932, 23257, 28571, 56528, 61032, 73243, 117900])
def test_rare_games_in_a_lift(seed):
    """In each, one is shoved just as far as the lift moves, or drops into a gap that then closes."""
    rng = random.Random(seed)
    check_a_game_in_a_lift(rng, rng.choice([2, 3, 3, 5, 5]))


@pytest.mark.parametrize("seed", [57, 399, 440, 488, 640, 897])
def test_characters_wedged_on_each_other_rise_apart_in_a_narrow_lift(seed):
    """To rise by the same amount would leave them wedged."""
    rng = random.Random(seed)
    check_a_game_in_a_lift(rng, 5, width=rng.uniform(22, 34))


def wedged_under_a_ball(*others):
    """A ball on a floor, against a wall, with another in the air that leans on it."""
    floor, wall = box(0, 0, 40, 4, blocks=True), box(-4, -40, 4, 40, blocks=True)
    balls = [Collider(Circle(5), place, blocks=True) for place in [(5, -5), (13, -11)]]
    world = World([floor, wall, *balls, *others])
    characters = [Character(world, ball) for ball in balls]
    for character in characters:
        character.move((0, 0))
    return world, floor, characters


def test_a_rising_floor_lifts_the_one_that_leans_on_it_too():
    world, floor, (lower, upper) = wedged_under_a_ball()
    floor.y -= 1
    assert not lower.move((0, 0.5)).stuck
    assert (lower.collider.position, lower.floor) == (near((5, -6)), floor)
    assert not world.blocked(upper.collider)


def test_a_heap_with_no_room_is_left_as_it_was():
    _, floor, (lower, upper) = wedged_under_a_ball(box(0, -20, 40, 4, blocks=True), box(18, -40, 4, 39, blocks=True))
    floor.y -= 1
    assert lower.move((0, 0.5)).stuck_in == (floor,)
    assert (lower.collider.position, upper.collider.position) == (near((5, -5)), (13, -11))


@pytest.mark.parametrize("order", [1, -1])
def test_two_between_closing_walls_do_not_shove_each_other_into_them(order):
    walls = [box(x, -30, 1, 30, blocks=True) for x in (-1, 16)]
    bodies = [box(x, -8, 8, 8, blocks=True) for x in (0, 8)]
    world = World([*walls, *bodies, box(-20, 0, 60, 4, blocks=True)])
    characters = [Character(world, body) for body in bodies]
    for _ in range(5):
        walls[0].x += 0.5
        walls[1].x -= 0.5
        assert all(character.move((0, 0.5)).stuck for character in characters[::order])
        assert [body.position for body in bodies] == [(0, -8), (8, -8)]


@pytest.mark.parametrize("thickness", [0.01, 2])
@pytest.mark.parametrize("motion", [(0, -1), (1, 0), (2, -2)])
def test_a_blocker_that_turns_a_push_aside_does_not_send_it_through_its_lift(thickness, motion):
    for degrees in range(5, 90, 5):
        lift = [box(0, 0, 40, thickness, blocks=True), box(-thickness, -40, thickness, 40, blocks=True)]
        ball = Collider(Circle(4), (4, -4))
        rock = Collider(Circle(4), add(ball.position, heading(-degrees), 8.1), blocks=True)
        hero = Character(World([*lift, rock, ball]), ball)
        hero.move((0, 0))
        shift(lift, motion)
        hero.move((0, 0.5))
        assert ball.x > lift[0].x and ball.y < lift[0].y, degrees


def full_lift(width, *bodies):
    """Each body is a character that has made one move."""
    lift = [box(*place, blocks=True) for place in [(0, 0, width, 2), (-2, -40, 2, 40), (width, -40, 2, 40)]]
    world = World([*lift, *bodies])
    characters = [Character(world, body) for body in bodies]
    for character in characters:
        character.move((0, 0))
    return world, lift, characters


def test_a_box_that_a_lift_has_left_behind_beside_a_full_row_is_carried_back_over_it():
    bodies = [box(x, y, 8, 8, blocks=True) for x, y in [(7, -8), (15, -8), (0, -16.5)]]
    world, lift, characters = full_lift(23, *bodies)
    shift(lift, (2, -2))
    assert not any(character.move((-1, 0.5)).stuck for character in characters)
    assert not any(map(world.blocked, bodies))
    assert bodies[2].x >= 2 - 1e-6 and bodies[2].y <= -18 + 1e-6


def test_a_carrier_that_walks_as_its_lift_has_moved_does_not_take_its_rider_into_the_wall():
    lift = [box(0, 0, 40, 2, blocks=True), box(-2, -40, 2, 40, blocks=True)]
    rider, carrier = box(0, -16, 8, 8, blocks=True), box(7, -8, 8, 8, blocks=True)
    world = World([*lift, rider, carrier])
    upper, lower = Character(world, rider), Character(world, carrier)
    for character in lower, upper:
        character.move((0, 0.5))
    shift(lift, (-6, 0))
    upper.move((0, 0.5))
    lower.move((-6, 0.5))
    assert (rider.position, carrier.position) == ((-6, -16), (-5, -8))


def test_one_that_has_dropped_into_too_narrow_a_gap_is_squeezed_out():
    ball, falling = Collider(Circle(4), (4, -4), blocks=True), box(8, -14, 8, 12, blocks=True)
    row = [box(x, -12, 8, 12, blocks=True) for x in (24, 16)]
    world, lift, characters = full_lift(32, *row, ball, falling)
    lift[2].x -= 0.5
    assert not any(character.move((0, 0.5)).stuck for character in characters[:3])
    assert not any(map(world.blocked, [ball, *row, falling]))
    assert [body.position for body in row] == [near((23.5, -12)), near((15.5, -12))] and -20 <= falling.y < -16

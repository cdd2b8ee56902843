"""`bounce`, and what a move leaves: its velocity, and a character's ceiling."""

import copy
import itertools
import math
import pickle

import numpy as np
import pytest

from abut import Batch, Box, Character, Circle, Collider, Mask, Polygon, World
from support.effort import rounds
from support.painted import any_grid, as_mask, as_polygon, straight
from support.pickles import FIXTURES
from support.report import case
from support.scenes import FAR, RECTANGLES, View, any_view, box, point_in, rectangle
from support.vectors import add, dot, heading, length, mul, near, turn


def folded(place, low, high):
    """Where a straight line is after its reflections in two walls, and the sense in which it is going."""
    laps, rest = divmod(place - low, high - low)
    return (high - rest, -1) if laps % 2 else (low + rest, 1)


def fly(world, ball, velocity, frames, bounce, gravity=(0, 0)):
    for _ in range(frames):
        delta = add(velocity, gravity)
        move = world.move(ball, delta, bounce=bounce)
        velocity = move.velocity
        assert length(velocity) <= length(delta) * (1 + 1e-12)
        yield move


def arena(rng, radius=60, **options):
    y, x = np.indices((2 * radius + 20,) * 2) - radius - 9.5
    wobble = 1 + rng.choice([0, 0.1]) * np.sin(rng.choice([3, 5]) * np.arctan2(y, x))
    solid = np.hypot(x, y) > radius * wobble
    solid |= np.hypot(x - 30, y + 10) < rng.choice([0, 1, 7])
    return Collider(Mask(solid), origin="center", angle=rng.choice([0, rng.uniform(0, 360)]), blocks=True, **options)


@pytest.mark.parametrize("shape", [Circle(4), Box(8, 8), Circle(0)], ids=repr)
def test_a_ball_in_a_room_of_tiles_follows_the_unfolded_line(rng, shape):
    cells = [(x, y) for x in range(-1, 7) for y in range(-1, 5) if not (0 <= x < 6 and 0 <= y < 4)]
    half = Collider(shape, origin="center").bounds[2]
    for _ in rounds(20):
        view, form = any_view(rng), rng.choice(RECTANGLES)
        world = World(view(rectangle(form, 16 * x, 16 * y, 16, 16, blocks=True)) for x, y in cells)
        start = (rng.randint(5, 90), rng.randint(5, 58))
        velocity = rng.choice([(4, 4), (-2, 1), (0, 8), point_in(rng, 9), point_in(rng, 500)])
        ball = view(Collider(shape, start, origin="center"))
        with case(view=view, form=form, start=start, velocity=velocity):
            for frame, move in enumerate(fly(world, ball, view.vector(velocity), 60, 1), 1):
                line = add(start, velocity, frame)
                (x, _), (y, _) = folded(line[0], half, 96 - half), folded(line[1], half, 64 - half)
                assert view.back(move.position) == near((x, y), 1e-3)
                assert length(move.velocity) == near(length(velocity))


@pytest.mark.parametrize("bounce", [0, 0.25, 0.9, 1])
@pytest.mark.parametrize("gap", [0, 0.5, 6])
def test_the_share_of_the_speed_into_the_surface_comes_back(bounce, gap):
    world, ball = World([box(-99, 0, 200, 9, blocks=True)]), Collider(Circle(2))
    for _ in range(4):
        ball.position = (0, -2 - gap)
        tried, move = world.test_move(ball, (3, 10), bounce=bounce), world.move(ball, (3, 10), bounce=bounce)
        assert move == tried and [hit.normal for hit in move.hits] == [(0, -1)] and move.remainder == (0, 0)
        assert (move.position, move.velocity) == (near((3, -2 - bounce * (10 - gap))), near((3, -10 * bounce)))


def test_a_ball_at_rest_that_is_struck_bounces_in_full():
    world, ball = World([box(4, -99, 9, 200, blocks=True)]), Collider(Circle(2))
    list(fly(world, ball, (0, 0), 5, 0.8))
    assert world.move(ball, (20, 0), bounce=0.8).velocity == near((-16, 0))


def test_a_bounce_goes_off_the_drawn_slope(rng):
    for _ in rounds(60):
        degrees, grid, radius = rng.uniform(-80, 80), any_grid(rng), rng.choice([4, 9])
        delta = mul(heading(rng.uniform(20, 160) - degrees), 40)
        start, height = mul(heading(-degrees - 90), radius + 4), straight(degrees)
        grounds = as_polygon(height), as_mask(height, *grid)
        drawn, painted = (World([each]).move(Collider(Circle(radius), start), delta, bounce=1) for each in grounds)
        with case(degrees=degrees, grid=grid, delta=delta):
            assert math.dist(drawn.velocity, painted.velocity) <= 40 * math.radians(6)


@pytest.mark.parametrize("smooth", [None, False, True])
def test_in_a_pixel_arena_no_ball_freezes_escapes_or_gains_speed(rng, smooth):
    for _ in rounds(25):
        world, bounce = World([arena(rng, smooth=smooth)]), rng.choice([1, 1, 0.6, 0.9])
        ball = Collider(rng.choice([Circle(1), Circle(4), Circle(7), Box(9, 9)]), point_in(rng, 10), origin="center")
        velocity = mul(heading(rng.uniform(0, 360)), rng.choice([2, 9, 70]))
        with case(world=world, ball=copy.copy(ball), velocity=velocity, bounce=bounce):
            moves = list(fly(world, ball, velocity, 150, bounce))
            assert all(length(move.position) < 67 and not move.stuck for move in moves) and not world.blocked(ball)
            assert bounce < 1 or length(moves[-1].velocity) == near(length(velocity))
            for before, after in itertools.pairwise(moves):
                assert after.position != before.position and length(after.velocity) > 0


@pytest.mark.parametrize("bounce", [0, 0.3, 0.6, 0.8, 0.95])
@pytest.mark.parametrize("gravity", [0.002, 0.3, 25])
def test_a_ball_comes_to_rest_on_a_floor_under_any_gravity(rng, bounce, gravity):
    for _ in rounds(3):
        world, height = World([box(-99, 0, 200, 9, blocks=True)]), rng.uniform(0, 200) * gravity
        ball = Collider(Circle(4), (0, -4 - height))
        for move in list(fly(world, ball, (0, 0), 900, bounce, (0, gravity)))[-20:]:
            assert (move.position, move.velocity) == (near((0, -4)), near((0, 0)))


@pytest.mark.parametrize("smooth", [None, False])
def test_a_ball_comes_to_rest_in_a_pixel_arena(rng, smooth):
    for _ in rounds(12):
        world, bounce = World([arena(rng, smooth=smooth)]), rng.choice([0.1, 0.3, 0.6, 0.8])
        ball, velocity = Collider(Circle(rng.choice([2, 4, 7])), point_in(rng, 10)), point_in(rng, 6)
        with case(world=world, ball=copy.copy(ball), velocity=velocity, bounce=bounce):
            moves = list(fly(world, ball, velocity, 2500, bounce, (0, 0.4)))[-100:]
            # Nothing slows it on a level tread, so it may still be creeping across one.
            assert all(move.position[1] == near(ball.y, 0.5) and length(move.velocity) < 0.2 for move in moves)


@pytest.mark.parametrize("degrees", [90, 30, 5, 1])
def test_a_ball_comes_back_out_of_a_wedge(degrees):
    jaws = [Collider(Box(3000, 9), angle=a * degrees / 2, scale=(-1, -a), blocks=True) for a in (1, -1)]
    start = (-4 / math.sin(math.radians(degrees / 2)), 0)
    move = World(jaws).move(Collider(Circle(2), start), (1500, 0), bounce=1)
    assert move.velocity[0] < 0 and length(move.velocity) == near(1500) and move.position[0] < start[0]


@pytest.mark.parametrize("play", [0, 1e-5, 1e-3])
def test_a_ball_goes_along_a_slot_that_it_just_fits(play):
    world = World([box(-9, y, 200, 9, blocks=True) for y in (-11, 2 + play)])
    move = world.move(Collider(Circle(2)), (50, 30), bounce=1)
    assert move.position == near((50, 0), 2e-3) and len(move.hits) < 5


@pytest.mark.parametrize("blocks", [False, True])
def test_move_many_bounces_as_move_does(rng, blocks):
    ground = arena(rng)
    places = [(x, y) for x in range(-30, 15, 9) for y in range(-30, 30, 9)]
    world = World([ground, *(Collider(Circle(4), place, blocks=blocks) for place in places)])
    twin = copy.deepcopy(world)
    batch, velocities = Batch(list(world)[1:]), np.array([point_in(rng, 5) for _ in places])
    for _ in range(150):
        deltas = np.add(velocities, (0, 0.4))
        moves = [twin.move(ball, delta, bounce=0.5) for ball, delta in zip(list(twin)[1:], deltas, strict=True)]
        velocities = world.move_many(batch, deltas, bounce=0.5).velocities
        assert velocities.tolist() == [list(move.velocity) for move in moves]
    assert world.checksum() == twin.checksum()


def test_a_bouncing_ball_goes_on_alike_after_restore_copy_or_pickle():
    world = World([box(-99, 0, 200, 9, blocks=True), Collider(Circle(4), (0, -9))])
    velocity = (0, 0)
    for _ in range(40):
        state, twins = world.save(), [world.copy(), pickle.loads(pickle.dumps(world))]
        assert {twin.checksum() for twin in twins} == {world.checksum()}
        paths = [[move.position for move in fly(w, w[1], velocity, 5, 0.7, (0, 0.5))] for w in (world, *twins)]
        world.restore(state)
        (move,) = fly(world, world[1], velocity, 1, 0.7, (0, 0.5))
        velocity = move.velocity
        assert paths[0] == paths[1] == paths[2] and move.position == paths[0][0]


def test_a_bad_bounce_is_refused():
    ball = Collider(Circle(1))
    world = World([ball])
    for call, mover, delta in (world.move, ball, (1, 0)), (world.move_many, Batch([ball]), [(1, 0)]):
        for options in {"bounce": -0.1}, {"bounce": 1.1}, {"bounce": math.nan}, {"bounce": 0, "slide": False}:
            with pytest.raises(ValueError, match="bounce"):
                call(mover, delta, **options)
    assert ball.position == (0, 0)


def test_each_hit_takes_its_part_of_the_velocity():
    world = World([box(-99, 0, 200, 9, blocks=True), box(20, -99, 9, 99, blocks=True)])
    for delta, options, velocity in [
        ((3, -4), {}, (3, -4)),
        ((3, 4), {}, (3, 0)),
        ((30, -4), {}, (0, -4)),
        ((30, 40), {}, (0, 0)),
        ((30, 40), {"slide": False}, (30, 0)),
    ]:
        assert world.test_move(box(0, -6, 4, 4), delta, **options).velocity == velocity
    slid = World([as_polygon(straight(30))]).move(Collider(Circle(1), (0, -2)), (0, 10))
    assert slid.velocity == near(mul(heading(150), 5))
    assert World([box(6, 3, 9, 9, blocks=True)]).move(box(0, 0, 4, 4), (9, 0), slip=2).velocity == (9, 0)


def test_what_a_character_keeps_of_its_velocity(stage):
    stage.slope(30)
    stage.land(-20, -30, step_height=3)
    assert stage.move(2, 3).velocity == near(stage.view.vector((2, 0)))
    assert stage.move(-2, -3).velocity == near(stage.view.vector((-2, -3)))
    stage.put(Collider(Polygon([(-60, -40), (20, -20), (20, -60)])))
    assert stage.move(1, -60).velocity == near(stage.view.vector((1, 0)))


def test_a_step_takes_nothing_and_a_steep_slope_gives_no_rise(stage):
    stage.slab(-50, 0, 200, 9)
    stage.slab(5, -2, 99, 2)
    stage.put(Collider(Polygon([(30, 0), (60, -60), (60, 0)])))
    stage.land(step_height=3)
    assert stage.move(9, 1).velocity == near(stage.view.vector((9, 0)))
    assert stage.move(30, 1).velocity == near((0, 0))
    velocity = turn(stage.move(4, -3).velocity, -stage.view.angle)
    assert dot(velocity, (2, 1)) == near(0) and -3 - 1e-6 <= velocity[1] < 0


@pytest.mark.parametrize("order", [1, -1])
def test_the_ceiling_is_the_one_nearest_the_middle_of_the_head(stage, order):
    blocks = {x: stage.slab(x, -40, 16, 16) for x in (-16, 0, 16)[::order]}
    for x, under in (-1, -16), (1, 0), (15, 0), (17, 16):
        stage.enter(x, 0)
        stage.move(0, -30)
        assert stage.hero.ceiling is blocks[under] and stage.hero.on_ceiling
        assert pickle.loads(pickle.dumps(stage.hero)).ceiling.id == blocks[under].id
        state = stage.world.save()
        stage.move(0, 1)
        assert stage.hero.ceiling is None
        stage.world.restore(state)
        assert stage.hero.ceiling is blocks[under]


def test_the_ceiling_is_judged_where_it_was_hit_and_not_if_it_was_slipped_round():
    first, second, body = box(0, -30, 16, 16, blocks=True), box(16, -30, 16, 16, blocks=True), box(8, -13, 8, 12)
    hero = Character(World([second, first, body]), body, slip=3)
    hero.move((10, -10))
    assert (hero.ceiling, body.x) == (first, 18)
    body.position = (30, -13)
    hero.move((0, -10))
    assert (hero.ceiling, body.x) == (None, 32)


def test_a_move_that_was_stored_with_no_velocity_has_none():
    move, moves = (pickle.loads((FIXTURES / f"format-2/{name}.pickle").read_bytes()) for name in ("move", "moves"))
    assert move.velocity == (0, 0) and moves.velocities.tolist() == [[0, 0]] * len(moves)
    fresh = World().move(box(0, 0, 1, 1), (1, 2))
    assert pickle.loads(pickle.dumps(fresh)).velocity == (1, 2)


@pytest.mark.parametrize("speed", [0.01, 0.3, 5])
def test_a_ball_keeps_its_speed_on_a_level_floor_and_rolls_down_a_slope(speed):
    level, ball = World([box(-9, 0, 900, 9, blocks=True)]), Collider(Circle(4), (0, -4))
    assert list(fly(level, ball, (speed, 0), 100, 0.5, (0, 0.4)))[-1].velocity == near((speed, 0))
    hill, ball = World([as_mask(straight(10))]), Collider(Circle(4), (0, -5))
    assert any(move.position[0] < -50 for move in fly(hill, ball, (min(speed, 1), 0), 100, 0.5, (0, 0.4)))


@pytest.mark.parametrize("bounce", [0.3, 0.8, 0.9])
@pytest.mark.parametrize("gradient", [0.12, 0.3])
def test_a_ball_stops_swinging_in_a_bowl_with_a_flat_bottom(bounce, gradient):
    rim = -60 * gradient
    bowl = Polygon([(-65, rim), (-5, 0), (5, 0), (65, rim), (65, 9), (-65, 9)])
    world, ball = World([Collider(bowl, blocks=True)]), Collider(Circle(4), (-30, -15))
    for move in list(fly(world, ball, (0, 0), 6000, bounce, (0, 0.4)))[-100:]:
        assert length(move.velocity) < 0.02 and move.position[1] == near(-4, 0.01)


def test_a_ball_that_bounces_on_a_seam_goes_straight_back():
    for angle in range(0, 360, 7):
        view = View(angle + 0.5, FAR)
        world = World(view(box(x, y, 16, 16, blocks=True)) for x in (-16, 0) for y in (-40, 24))
        *_, move = fly(world, view(Collider(Circle(4))), view.vector((0, 8)), 200, 1)
        assert view.back(move.position)[0] == near(0, 1e-4)

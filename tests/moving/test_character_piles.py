"""Heaps of characters on lifts, under crushers and before pistons, in any order of moves."""

import itertools
import pickle

import numpy as np
import pytest

from abut import Box, Character, Collider, Mask, Polygon, World
from support.effort import rounds
from support.piles import KINDS, overlapping_pairs, scattered
from support.report import case
from support.scenes import RECTANGLES, View, any_angle, any_view, box, rectangle
from support.stage import BODIES, Stage
from support.vectors import add, length, mul, near, sub

COINS = 4
each_body = pytest.mark.parametrize("name", BODIES)


def shift(colliders, delta):
    for collider in colliders:
        collider.position = add(collider.position, delta)


def ride(rng, world, lift, characters, motion, fall, frames):
    starts = [sub(character.collider.position, lift[0].position) for character in characters]
    for _ in range(frames):
        shift(lift, motion)
        for character in rng.sample(characters, len(characters)):
            assert not character.move(fall).stuck and character.on_floor
        places = [sub(character.collider.position, lift[0].position) for character in characters]
        assert places == [near(start, 1e-5) for start in starts]
    assert overlapping_pairs(world) == [] or all(a in lift and b in lift for a, b in overlapping_pairs(world))


def any_motion(rng):
    return rng.choice([(0, 2), (2, -2), (-3, 1), (0, -20), (rng.uniform(-9, 9), rng.uniform(-9, 9))])


@pytest.mark.parametrize(("count", "games"), [(3, 40), (10, 30), (200, 1)])
def test_flush_crates_on_a_steady_lift_stay_as_they_are(rng, count, games):
    for _ in rounds(games):
        view, bodies, columns = any_view(rng), [], 1 + int(3 * count**0.5)
        lift = [rectangle(rng.choice(RECTANGLES), x, 0, 16, 4, blocks=True) for x in range(-16, 8 * columns + 16, 16)]
        world = World(lift)
        for _ in range(count):
            bodies.append(box(8 * rng.randrange(columns), -9000, 16, 16, blocks=True))
            world.move(bodies[-1], (0, 9000))
            world.add(bodies[-1])
        world.clear()
        world.add(map(view, rng.sample([*lift, *bodies], len(lift) + count)))
        characters, fall = [Character(world, body, up=view.vector((0, -1))) for body in bodies], view.vector((0, 0.5))
        for character in characters:
            character.move(fall)
        motion = view.vector(any_motion(rng))
        with case(world=world, view=view, motion=motion):
            ride(rng, world, lift, characters, motion, fall, 6)


@pytest.mark.parametrize("kind", KINDS)
def test_a_heap_of_any_shapes_that_has_come_to_rest_rides_as_it_is(rng, kind):
    for _ in rounds(3):
        bodies = scattered(rng, kind, 12, (0, -49), rows=4)
        lift = [box(*place, blocks=True) for place in [(-1, 0, 38, 2), (-3, -90, 2, 92), (37, -90, 2, 92)]]
        world = World([*lift, *bodies])
        characters = [Character(world, body, max_slope=89) for body in bodies]
        for character in characters * 30:
            character.move((0, 2))
        motion = any_motion(rng)
        with case(world=world, motion=motion):
            ride(rng, world, lift, characters, motion, (0, 0.5), 6)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("count", "frames"), [(2, 40), (12, 40), (100, 25)])
def test_a_crushed_character_stays_where_it_is_and_none_leaves_the_pit(rng, kind, count, frames):
    bodies = scattered(rng, kind, count)
    width, depth = max(body.x for body in bodies) + 7, max(body.y for body in bodies) + 7
    pit = [box(*place, blocks=True, static=True) for place in [(-1, depth, width + 1, 0.01), (-1.01, -99, 0.01, 400)]]
    pit.append(box(width, -99, 0.01, 400, blocks=True, static=True))
    press = box(-1, -301, width + 1, 300, blocks=True)
    world = World([press, *pit, *bodies])
    characters, crushed, was_stuck = [Character(world, body) for body in bodies], {}, False
    for _ in range(frames):
        press.y += depth / frames
        for character in rng.sample(characters, count):
            body, move = character.collider, character.move((0, 2))
            assert move.stuck == body.overlaps(press) == world.blocked(body)
            assert not move.stuck or crushed.get(body, body.position) == body.position
            crushed[body] = body.position
            if not move.stuck:
                del crushed[body]
        assert all(-1 < body.x < width and body.y < depth for body in bodies)
        assert all(press in pair for pair in overlapping_pairs(world))
        was_stuck = was_stuck or bool(crushed)
    assert was_stuck


@pytest.mark.parametrize("order", [1, -1])
def test_a_crate_that_a_slanting_lift_crushes_never_jumps_out_of_it(order):
    lift, under, crate = (box(*at, blocks=True) for at in [(180, 160, 48, 8), (224, 184, 16, 16), (212, 168, 16, 16)])
    hill = Collider(Polygon([(0, 0), (48, 0), (24, -32)]), (176, 200), blocks=True, static=True)
    world = World([box(0, 200, 400, 10, blocks=True), hill, lift, under, crate])
    characters = [Character(world, under), Character(world, crate)]
    for _ in range(60):
        shift([lift], (0.5, 0.5))
        before = crate.position
        stuck = [character.move((0, 1)).stuck for character in characters[::order]][::order][1]
        assert length(sub(crate.position, before)) <= (0 if stuck else 2)


def test_one_that_is_crushed_does_not_keep_its_neighbour_from_being_pushed():
    bodies, piston = [box(0, y, 8, 8, blocks=True) for y in (-8, -16)], box(-4, -30, 4, 30, blocks=True)
    world = World([*bodies, piston, box(-50, 0, 99, 1, blocks=True), box(8, -7, 30, 7, blocks=True)])
    lower, upper = (Character(world, body) for body in bodies)
    lower.move((0, 1)), upper.move((0, 1))
    piston.x += 3
    assert (lower.move((0, 1)).stuck, upper.move((0, 1)).stuck) == (True, False)
    assert [body.position for body in bodies] == [(0, -8), (3, -16)]


@each_body
@pytest.mark.parametrize("one_way", [False, True])
def test_a_blocker_pushes_however_thin_it_is_unless_its_step_is_a_teleport(rng, name, one_way):
    for _ in rounds(40):
        stage, way = Stage(name, View(any_angle(rng))), rng.choice([(1, 0), (-1, 0), (0, 1), (0, -1)])
        limit, thickness = 2 * (8 + stage.tall), rng.choice([0.001, 1, 4])
        step = rng.choice([limit, rng.uniform(1, limit), limit + 0.01])
        gap, half = rng.uniform(0, 5 if step > limit else step - 0.01), 4 if way[0] else stage.tall / 2
        size = (thickness, 30) if way[0] else (30, thickness)
        middle = add((0, -stage.tall / 2), way, -half - gap - thickness / 2)
        options = {"one_way": way if one_way else None}
        piston = stage.slab(*add(middle, size, -0.5), *size, rng.choice(RECTANGLES), **options)
        stage.enter(0, 0)
        stage.shift(piston, *mul(way, step))
        with case(world=stage.world, way=way, step=step, gap=gap):
            assert not stage.move(0, 0).stuck
            assert stage.at == near(mul(way, 0 if step > limit else step - gap), 1e-5)


@each_body
def test_a_blocker_that_slides_round_its_corner_does_not_nudge_it(name):
    stage = Stage(name, View())
    stage.body.blocks = True
    stage.slab(-50, 0, 100, 4)
    ball = stage.put(BODIES["circle"]())
    ball.position = (1, -20)
    stage.land()
    for _ in range(20):
        stage.world.move(ball, (1, 3))
        assert stage.move(0, 1).position == near((0, 0))


@pytest.mark.parametrize("speed", [0.5, 5])
@pytest.mark.parametrize("height", [1, 2])
def test_a_pushed_character_climbs_its_steps_with_its_riders(speed, height):
    bodies = [box(0, -8 - 8 * level, 8, 8, blocks=True) for level in range(height)]
    ground, piston = [box(-50, 0, 150, 4, blocks=True), box(12, -2, 88, 2, blocks=True)], box(-4, -8, 4, 4, blocks=True)
    world = World([*bodies, *ground, piston])
    characters = [Character(world, body, step_height=2) for body in bodies]
    for frame in range(round(20 / speed) + 1):
        piston.x += speed * (frame > 0)
        assert not any(character.move((0, 1)).stuck for character in characters)
    assert [body.position for body in bodies] == [near((20, -10 - 8 * level), 1e-5) for level in range(height)]


@pytest.mark.parametrize("order", list(itertools.permutations(range(2))), ids=str)
def test_it_senses_the_rides_that_it_took_in_the_moves_of_others(order):
    lift, bodies = box(-40, 0, 200, 4, blocks=True), [box(0, y, 8, 8, blocks=True) for y in (-8, -16)]
    coins = [box(x, y, 0.1, 0.1, layer=COINS) for x, y in [(4, -30), (2, -44), (20, -44), (20, -25)]]
    world = World([*bodies, lift, *coins])
    lower, upper = (Character(world, body) for body in bodies)
    for index in order:
        (lower, upper)[index].move((0, 1))
    lift.y -= 30
    lower.move((30, 1))
    for hero in pickle.loads(pickle.dumps(upper)), upper:
        crossed = hero.move((0, 1), sense=COINS).crossed
        assert [(hit.collider.id, hit.fraction) for hit in crossed] == [(coin.id, 0) for coin in coins[:3]]
        assert hero.carried == (30, -30) and hero.move((0, 1), sense=COINS).crossed[1:] == ()


@each_body
def test_carried_is_what_its_floor_really_took_it(name):
    stage = Stage(name, View())
    lift = stage.slab(-60, 0, 120, 4)
    stage.slab(10, -30, 4, 20)
    stage.land()
    for motion, delta, carried in ((2, -3), (1, 1), (2, -3)), ((0, 0), (0, 1), (0, 0)), ((-4, 1), (0, -3), (-4, 1)):
        stage.shift(lift, *motion)
        stage.move(*delta)
        assert stage.hero.carried == near(carried)
    stage.shift(lift, 5, 0)
    stage.move(0, -1)
    assert stage.hero.carried == (0, 0)


@each_body
@pytest.mark.parametrize("ground", ["slope", "stairs", "bump"])
def test_it_senses_the_ground_that_a_step_or_a_snap_took_it_over(name, ground):
    outlines = {
        "slope": [(-20, 0), (5, 0), (65, 30)],
        "stairs": [(-20, 0), (5, 0), (5, 6), (25, 6), (25, 12), (45, 12), (45, 18), (65, 18)],
        "bump": [(-20, 0), (20, 0), (20, -5), (22, -5), (22, 0), (65, 0)],
    }
    stage = Stage(name, View())
    stage.put(Collider(Polygon([*outlines[ground], (65, 40), (-20, 40)])))
    stage.land(step_height=6, snap=30)
    places = {"slope": [(20, 5), (35, 13)], "stairs": [(16, 4), (36, 10)], "bump": [(21, -stage.tall - 4)]}[ground]
    coins = [Collider(Box(0.1, 0.1), place, layer=COINS) for place in places]
    stage.world.add(coins)
    assert [hit.collider for hit in stage.move(56, 0.5, sense=COINS).crossed] == coins


@pytest.mark.parametrize("gradient", [0.125, 0.5, -0.3])
@pytest.mark.parametrize("walks", [False, True])
@pytest.mark.parametrize("speed", [0.7, 6])
def test_crates_are_pushed_along_the_slope_that_pixels_draw(gradient, walks, speed):
    y, x = np.mgrid[-100:60, -40:200]
    ground = Collider(Mask(y >= -np.floor(gradient * np.maximum(x - 30, 0))), origin=(40, 100), blocks=True)
    crates = [box(x, -16, 12, 16, layer=2, blocks=True) for x in (0, 12)]
    world, piston = World([ground, *crates]), box(-4, -200, 4, 400, collides_with=0)
    characters = [Character(world, crate) for crate in crates * walks]
    for frame in range(1, int(100 / speed)):
        assert all(character.move((0, 1)) and character.on_floor for character in characters)
        assert world.move(piston, (speed, 0), push=2).position[0] == near(frame * speed - 4)
        assert not any(map(world.blocked, crates))
    assert all(crate.distance(ground) <= 1 for crate in crates) or (gradient < 0 and not walks)


@each_body
@pytest.mark.parametrize("degrees", [10, 40])
def test_a_slope_that_rises_into_a_falling_character_lifts_it_straight_up(name, degrees):
    stage = Stage(name, View())
    slope = stage.slope(degrees)
    stage.enter(0, -6)
    stage.move(0, 0)
    stage.shift(slope, 0, -9)
    stage.move(0, 0.5)
    assert stage.at[0] == near(0) and stage.hero.floor is slope


@each_body
@pytest.mark.parametrize("drift", [0, 0.1, -0.1])
@pytest.mark.parametrize("speed", [1, 3])
def test_any_foot_is_pushed_up_a_kerb(name, drift, speed):
    stage = Stage(name, View())
    stage.slab(-50, 0, 150, 8)
    stage.slab(10, -2, 90, 2)
    piston = stage.slab(-12, -100, 8, 200)
    stage.land(step_height=3, snap=3)
    for _ in range(30 // speed):
        stage.shift(piston, speed, drift)
        assert not stage.move(0, 1).stuck
    assert stage.at == near((30, -2), 1e-5)


@pytest.mark.parametrize("motion", [(1, 0.36), (3, 0.2), (0.4, 0.1)])
def test_a_round_sprite_pushes_it_along_as_a_circle_does(motion):
    y, x = np.mgrid[:20, :20]
    boulder, body = Collider(Mask(np.hypot(x - 9.5, y - 9.5) <= 10), (-21, -23), blocks=True), box(0, -8, 8, 8)
    hero = Character(World([box(-100, 0, 400, 8, blocks=True), body, boulder]), body)
    for _ in range(20):
        shift([boulder], motion)
        assert not hero.move((0, 0.5)).stuck
    assert body.position == near((20 * motion[0] - 1, -8), 1.01)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("tilt", [0.05, -1])
def test_crates_that_stand_apart_ride_a_plank_that_tilts_as_it_goes(order, tilt):
    plank, crates = (
        Collider(Box(96, 8), origin=(48, 0), blocks=True),
        [box(x, -8, 8, 8, blocks=True) for x in (-30, -18)],
    )
    world = World([plank, *crates])
    characters = [Character(world, crate) for crate in crates]
    for motion, angle in ((0, 0), 0), ((-5, -8), tilt):
        plank.position, plank.angle = motion, angle
        assert not any(character.move((0, 0.5)).stuck for character in characters[::order])
    assert [crate.position for crate in crates] == [near((x, -16), 0.6) for x in (-35, -23)]


def test_it_stays_where_it_stood_rather_than_be_carried_into_a_crush():
    plank = Collider(Box(32, 2), (98.41, -61.51), angle=-19.73, origin="center", blocks=True)
    body = box(102.245, -79.9, 12, 12)
    hero = Character(World([box(0, -81, 128, 1, blocks=True), plank, body]), body)
    hero.move((0, 1))
    plank.x, plank.angle = plank.x + 3, plank.angle - 1.79
    assert not hero.move((0, 2)).stuck and body.x == near(102.245)


def test_a_lift_of_solid_parts_that_pushes_carries_once():
    hub, deck, body = box(0, 3, 1, 1), box(0, 0, 32, 8, blocks=True), box(12, -8, 8, 8, layer=2, blocks=True)
    deck.attach(hub, (0, -3), solid=True)
    world = World([hub, deck, body])
    hero = Character(world, body)
    hero.move((0, 1))
    world.move(hub, (1, -3), push=2)
    assert (hero.move((0, 0.5)).position, hero.floor, hero.carried) == ((13, -11), deck, (1, -3))


def test_a_rider_that_stands_on_a_solid_part_goes_with_its_carrier():
    crate, torso, legs = box(0, -8, 16, 8, blocks=True), box(0, -40, 8, 8, blocks=True), box(0, 0, 8, 24, blocks=True)
    legs.attach(torso, (0, 8), solid=True)
    world = World([box(-50, 0, 150, 8, blocks=True), crate, torso, legs])
    carrier, rider = Character(world, crate), Character(world, torso)
    carrier.move((0, 1)), rider.move((0, 1))
    assert (carrier.move((5, -3)).position, torso.position) == ((5, -11), (5, -43))

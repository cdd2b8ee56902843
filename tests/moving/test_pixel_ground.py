"""A smooth mask acts on a mover as the slope that it draws. The oracle is the same ground as a polygon."""

import math

import numpy as np
import pytest

from abut import Box, Character, Circle, Collider, Mask, World
from support.effort import rounds
from support.painted import any_grid, as_mask, as_polygon, cut_up, straight
from support.report import case
from support.rooms import Room
from support.scenes import SHAPES, box, pixels
from support.stage import BODIES
from support.vectors import add, dot, heading, length, mul, near, sub

each_body = pytest.mark.parametrize("name", BODIES)


def degrees_between(a, b):
    return math.degrees(math.acos(min(dot(a, b), 1)))


def hero_on(grounds, name, x=0, **settings):
    """It is dropped from above the origin, and comes to lie on the ground."""
    body = BODIES[name]()
    body.position = (x, -140)
    world = World([*grounds, body])
    world.move(body, (0, 280), slide=False)
    return Character(world, body, **settings)


def flags(hero):
    return hero.on_floor, hero.on_wall, hero.on_ceiling


def floor_then(degrees):
    return lambda x: np.minimum(straight(degrees)(x), 0)


def gentle_curve(rng):
    size, length, phase = rng.uniform(3, 12), rng.uniform(25, 50), rng.uniform(0, 7)
    return lambda x: size * np.sin(x / length + phase)


@each_body
def test_a_slide_keeps_to_its_path_on_the_polygon(rng, name):
    for _ in rounds(25):
        degrees, grid = rng.uniform(-80, 80), any_grid(rng)
        height = straight(degrees) if rng.random() < 0.7 else gentle_curve(rng)
        speed = rng.choice([0.3, 1, 2.5, 7])
        along = math.degrees(math.atan2(height(1) - height(-1), 2))
        delta = mul(heading(along + rng.choice([rng.uniform(25, 60), rng.uniform(120, 155)])), speed)
        drawn, painted = (hero_on([ground], name) for ground in (as_polygon(height), as_mask(height, *grid)))
        painted.collider.position = add(drawn.collider.position, heading(along - 90), 1.5)
        drawn.collider.position = painted.collider.position
        with case(degrees=degrees, grid=grid, delta=delta):
            for _ in range(round(70 / speed)):
                paths = [hero.world.move(hero.collider, delta).position for hero in (drawn, painted)]
                assert math.dist(*paths) <= 2
                assert not painted.world.blocked(painted.collider)


def check_one_long_slide(name, degrees, grid, way):
    height, delta = straight(degrees), mul(heading(way - degrees), 150)
    heroes = [hero_on([ground], name) for ground in (as_polygon(height), as_mask(height, *grid))]
    heroes[0].collider.position = heroes[1].collider.position = add(heroes[0].collider.position, (0, -3))
    with case(degrees=degrees, grid=grid, delta=delta):
        assert math.dist(*(hero.world.move(hero.collider, delta).position for hero in heroes)) <= 2


@each_body
def test_one_long_slide_follows_a_straight_slope(rng, name):
    for _ in rounds(10):
        check_one_long_slide(name, rng.uniform(-60, 60), any_grid(rng), rng.choice([45, 135]))


@each_body
@pytest.mark.parametrize("way", [45, 135])
def test_long_treads_of_oblong_pixels_are_read_as_a_slope(name, way):
    check_one_long_slide(name, -48.189, (136.911, (1, -0.7), (0.057, 0.34)), way)
    check_one_long_slide(name, 1.341, (90, (1, -0.7), (0.89, 0.573)), way)


@each_body
def test_a_character_walks_a_drawn_floor_at_full_speed(rng, name):
    for _ in rounds(25):
        limit = rng.choice([45, 45, 30, 60])
        degrees, grid = rng.choice([limit, rng.uniform(0, limit), rng.uniform(0, 8)]), any_grid(rng)
        if degrees > limit - 1:  # on a turned grid, a long tread may itself be a little too steep
            grid = (0, *grid[1:])
        is_straight = rng.random() < 0.7
        height, speed = straight(degrees) if is_straight else gentle_curve(rng), rng.choice([0.25, 1, 2, 5.5])
        delta, snap = rng.choice([((speed, 2 * speed), 0), ((-speed, 2 * speed), 0), ((-speed, 0.5), 2 * speed)])
        settings = {"max_slope": limit, "snap": snap, "step_height": rng.choice([0, 0, 3])}
        heroes = [hero_on([ground], name, **settings) for ground in (as_polygon(height), as_mask(height, *grid))]
        drawn, painted = heroes
        with case(degrees=degrees, is_straight=is_straight, grid=grid, delta=delta, settings=settings):
            for hero in heroes:
                hero.move((0, 1))
            for frame in range(1, round(50 / speed)):
                (x, y), (painted_x, painted_y) = (hero.move(delta).position for hero in heroes)
                assert x == near(frame * delta[0], 1e-3) and painted_x == near(x, 1e-3)
                assert abs(y - painted_y) * -drawn.floor_normal[1] <= 2
                assert flags(painted) == flags(drawn) == (True, False, False) and painted.wall is None
                assert not is_straight or degrees_between(painted.floor_normal, drawn.floor_normal) <= 5
                assert not painted.world.blocked(painted.collider)


@each_body
def test_a_steeper_slope_is_a_wall_whatever_the_step_height(rng, name):
    for _ in rounds(25):
        grid, speed = any_grid(rng), rng.choice([0.5, 2, 5])
        degrees = rng.uniform(58 if grid[0] % 90 else 51, 89)  # a turned grid may draw a gentler foot on it
        settings = {"step_height": rng.choice([0, 1, 3, 8]), "snap": rng.choice([0, 3])}
        height = floor_then(degrees)
        heroes = [hero_on([ground], name, -20, **settings) for ground in (as_polygon(height), as_mask(height, *grid))]
        drawn, painted = heroes
        with case(degrees=degrees, grid=grid, speed=speed, settings=settings):
            for _ in range(round(24 / speed)):
                for hero in heroes:
                    hero.move((speed, 1))
                assert painted.on_floor
            # That foot is a true floor, and is one tread long.
            tilt = min(grid[0] % 90, -grid[0] % 90)
            reach = max(3, 1 / math.sin(math.radians(degrees - tilt))) if tilt else 2
            for _ in range(20):
                assert math.dist(*(hero.move((speed, 1)).position for hero in heroes)) <= reach
                assert flags(painted) == flags(drawn) == (True, True, False)
            assert grid[0] % 90 or degrees_between(painted.wall_normal, drawn.wall_normal) <= 5


@each_body
def test_a_character_slides_down_a_steep_slope(rng, name):
    for _ in rounds(25):
        degrees, grid = rng.uniform(51, 88), any_grid(rng)
        height, delta = straight(degrees), (rng.choice([0, 0, 1.5]), rng.choice([0.5, 2, 5]))
        heroes = [hero_on([ground], name, step_height=3) for ground in (as_polygon(height), as_mask(height, *grid))]
        drawn, painted = heroes
        for hero in heroes:
            hero.collider.position = add(mul(heading(-degrees), 30), heading(-degrees - 90), 12)
            hero.world.move(hero.collider, mul(heading(90 - degrees), 20), slide=False)
        with case(degrees=degrees, grid=grid, delta=delta):
            for _ in range(round(60 / delta[1])):
                assert math.dist(*(hero.move(delta).position for hero in heroes)) <= 2
                assert flags(drawn) == (False, True, False) and not painted.on_floor
                assert painted.on_wall or (grid[0] % 90 and painted.wall is None)  # it may fall under a turned pixel
                assert painted.wall is None or degrees_between(painted.wall_normal, drawn.wall_normal) <= 5


@each_body
def test_a_drawn_ceiling_turns_a_rise_aside(rng, name):
    for _ in rounds(10):
        degrees, grid = rng.uniform(5, 40), any_grid(rng)
        height = straight(degrees)
        heroes = [hero_on([ground], name, up=(0, 1)) for ground in (as_polygon(height), as_mask(height, *grid))]
        with case(degrees=degrees, grid=grid):
            for _ in range(20):
                assert math.dist(*(hero.move((0, 2)).position for hero in heroes)) <= 2
                assert flags(heroes[1]) == flags(heroes[0]) == (False, False, True)


@each_body
@pytest.mark.parametrize("degrees", [10, 26.6, 45, 63])
def test_a_slope_that_is_cut_into_tiles_is_one_slope(name, degrees):
    whole = as_mask(floor_then(degrees))
    heroes = [hero_on(grounds, name, -20) for grounds in ([whole], cut_up(whole, 16))]
    for _ in range(50):
        first, second = (hero.move((1.5, 1)).position for hero in heroes)
        assert second == near(first, 0.1) and flags(heroes[0]) == flags(heroes[1])


@each_body
@pytest.mark.parametrize("one_way", [None, (0, -1)])
def test_a_painted_ramp_may_stand_on_a_floor_of_another_shape(name, one_way):
    y, x = np.indices((20, 60))
    ramp = Collider(Mask(y >= 19 - x // 3), (10, -20), blocks=True, one_way=one_way)
    hero = hero_on([ramp, box(-50, 0, 200, 9, blocks=True)], name)
    for _ in range(30):
        hero.move((2, 1))
    assert hero.collider.position == near((60, -18), 2) and hero.collider.x == near(60)


@each_body
def test_a_one_way_slope_stops_a_move_by_its_drawn_normal(rng, name):
    for _ in rounds(10):
        degrees, grid, lean = rng.uniform(-80, 80), any_grid(rng), rng.choice([-1, 1]) * rng.choice([0, 80, 100, 170])
        ground = as_mask(straight(degrees), *grid, one_way=heading(lean - degrees - 90))
        body, delta = BODIES[name](), mul(heading(90 - degrees + rng.uniform(-40, 40)), 40)
        body.position = mul(heading(-degrees - 90), 16)
        with case(degrees=degrees, grid=grid, lean=lean, delta=delta):
            assert bool(World([ground]).move(body, delta, slide=False).hits) == (abs(lean) < 90)


@pytest.mark.parametrize(
    ("scale", "size", "smooth", "climbs"),
    [(1, 8, None, True), (1, 7.9, None, False), (2, 15, None, False), (16, 8, True, True), (1, 20, False, False)],
)
def test_which_masks_are_smooth(scale, size, smooth, climbs):
    ground = pixels("......######/############", 0, -scale, scale=scale, blocks=True, smooth=smooth)
    body = box(6 * scale - 3, -size, 2, size)
    hero = Character(World([ground, body]), body)
    hero.move((3, 1))
    assert (body.y + size, hero.on_wall) == (-scale if climbs else 0, not climbs)


@each_body
@pytest.mark.parametrize("degrees", [0, 20])
def test_a_true_step_on_a_drawn_slope_still_needs_a_step_height(name, degrees):
    ground = as_mask(lambda x: straight(degrees)(x) - 5 * (x > 20))
    for step_height, passes in (0, False), (7, True):
        hero = hero_on([ground], name, step_height=step_height)
        for _ in range(25):
            hero.move((2, 1))
        assert (hero.collider.x > 20, hero.on_wall) == (passes, not passes)
        ground.world.remove(ground)


def test_a_step_of_two_pixels_is_true_and_its_normals_are_the_pixels():
    world = World([pixels("...." * 5 + "#" * 20 + "/" + "...." * 5 + "#" * 20 + "/" + "#" * 40, blocks=True)])
    move = world.move(box(0, -6, 8, 8), (30, 1))
    assert (move.position, [hit.normal for hit in move.hits]) == ((12, -6), [(0, -1), (-1, 0)])
    hits = World([as_mask(straight(30))]).move(box(-8, -10, 8, 8), (30, 10)).hits
    assert hits and {hit.normal for hit in hits} <= {(0, -1), (-1, 0)}


@pytest.mark.parametrize("text", ["#", ".#./.#./###/###", "..#../.###./#####"])
@pytest.mark.parametrize("shape", [Box(12, 12), Circle(6)], ids=repr)
def test_a_peak_or_a_lone_pixel_carries_a_character(text, shape):
    peak = pixels(text, blocks=True)
    body = Collider(shape, (peak.shape.width / 2, -20), origin="center")
    hero = Character(World([peak, body]), body)
    for _ in range(30):
        hero.move((0, 1))
    assert (body.position, hero.floor_normal) == (near((peak.shape.width / 2, -6)), near((0, -1)))


def is_gliding(path):
    """Whether it has lately moved, and only one way across, as it does over a valley's nearly level bottom."""
    xs = [x for x, _ in path]
    return abs(xs[-1] - xs[0]) > 0.005 and xs in (sorted(xs), sorted(xs, reverse=True))


@each_body
@pytest.mark.parametrize("as_character", [False, True])
def test_nothing_shakes_in_a_drawn_valley(rng, name, as_character):
    for _ in rounds(25):
        left, right = (straight(rng.uniform(52 if as_character else 15, 75) * sense) for sense in (-1, 1))
        grid, speed = any_grid(rng), rng.choice([0.3, 1, 4])
        hero = hero_on([as_mask(lambda x: np.minimum(left(x), right(x)), *grid)], name, rng.uniform(-3, 3))  # noqa: B023
        move = hero.move if as_character else lambda delta: hero.world.move(hero.collider, delta)  # noqa: B023
        with case(left=left(1), right=right(1), grid=grid, speed=speed):
            path = [move((0, speed)).position for _ in range(round(60 / speed) + 10)]
            while len(path) < round(60 / speed) + 200 and is_gliding(path[-10:]):
                path.append(move((0, speed)).position)
            assert all(place == near(path[-1], 0.01) for place in path[-10:])
            assert hero.on_floor == as_character


@pytest.mark.parametrize("name", SHAPES)
def test_among_smooth_rocks_a_move_strays_by_no_more_than_their_stairs(rng, name):
    for _ in rounds(6):
        room = Room(rng, name, (0, 0), smooth=True)
        for _ in range(150):
            delta, start = mul(heading(rng.uniform(0, 360)), 10 ** rng.uniform(-1, 2.5)), room.mover.position
            with case(world=room.world, start=start, delta=delta):
                move = room.world.move(room.mover, delta, slip=rng.choice([0, 0, 3]))
                room.check_place()
                assert length(sub(move.position, start)) <= length(delta) + 5 and len(move.hits) < 200


@pytest.mark.parametrize("degrees", [3, 10, 45, 80])
def test_slip_does_not_creep_along_a_drawn_wall(degrees):
    world = World([as_mask(straight(degrees))])
    for shape in Box(10, 10), Circle(5):
        ball, delta = Collider(shape, mul(heading(-degrees - 90), 12), origin="center"), heading(90 - degrees)
        for _ in range(40):
            world.move(ball, delta, slip=6)
        assert abs(dot(ball.position, heading(-degrees))) < 2


def test_slip_takes_a_box_into_a_painted_door_with_rounded_posts():
    solid = np.ones((60, 8), bool)
    solid[24:36] = solid[23:37, 0] = False
    world = World([Collider(Mask(solid), (20, -24), blocks=True)])
    mover = box(0, -3, 10, 10)
    for _ in range(40):
        world.move(mover, (1, 0), slip=4)
    assert mover.x > 30


@pytest.mark.parametrize(
    ("degrees", "grid"),
    [(74.869, (251.7148, (1, 1), (0.7274, 0.3159))), (69.073, (250.7871, (1, 1), (0.2872, 0.4388)))],
)
@each_body
def test_a_character_does_not_shake_on_the_lowest_stair_of_a_wall(name, degrees, grid):
    hero = hero_on([as_mask(floor_then(degrees), *grid)], name, -20, step_height=3, snap=3)
    path = [hero.move((0.5, 1)).position for _ in range(60)]
    assert path[-2] == near(path[-1]) and flags(hero) == (True, True, False)


@each_body
def test_a_long_slide_does_not_leave_a_nearly_level_slope(name):
    ground, body = as_mask(straight(-0.9)), BODIES[name]()
    body.position = (-140, -6)
    World([ground]).move(body, (280, 280))
    assert body.x > 135 and body.distance(ground) < 1


@each_body
def test_a_character_comes_to_rest_where_a_hill_gets_too_steep(rng, name):
    for _ in rounds(10):
        size, length, grid = rng.uniform(40, 70), rng.uniform(25, 32), any_grid(rng)
        hero = hero_on([as_mask(lambda x: size * np.cos(x / length), *grid)], name)  # noqa: B023
        speed = rng.choice([0.5, 1, 2.5])
        with case(size=size, length=length, grid=grid, speed=speed):
            path = [hero.move((speed, 1)).position for _ in range(round(40 / speed) + 10)]
            assert path[-2] == near(path[-1], 0.01) and hero.on_floor and hero.on_wall


def test_what_does_not_block_is_no_part_of_the_slope_for_a_character_that_pushes():
    ground = Collider(Mask([[y >= 30 - x // 3 for x in range(90)] for y in range(31)]), blocks=True)
    grass = [box(x, 27 - x // 3, 2, 3) for x in range(10, 80, 7)]
    hero = hero_on([ground, *grass], "box", 4)
    for _ in range(60):
        hero.move((1, 1), push=2)
    assert hero.collider.x == near(64)

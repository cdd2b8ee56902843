"""A parent and its solid children are one body, which acts as one polygon of the same outline does."""

import copy
import pickle

import numpy as np
import pytest

from abut import Batch, Box, Capsule, Character, Circle, Collider, Mask, Polygon, World
from support.bodies import twin_bodies
from support.effort import rounds
from support.scenes import box, pixels, point_in, random_collider, twin

WALLS, GHOSTS, COINS = 2, 4, 8


def close(first, second, within=1e-5):
    return np.allclose(first, second, rtol=0, atol=within)


def tiled_room(rng):
    """Flush tiles on the grid of the bodies' cells, so that corners meet corners. Some are one-way."""
    inside = {(rng.randint(-8, 7), rng.randint(-8, 7)) for _ in range(14)}
    tiles = [box(8 * x - 2, 8 * y - 2, 8, 8, blocks=True) for x, y in sorted(inside) if max(abs(x), abs(y)) > 2]
    for tile in tiles[::4]:
        tile.one_way = (0, -1)
    tiles.append(pixels("#####/...../#####/...../#####", 22, -10, scale=4, blocks=True, one_way=(0, -1), smooth=False))
    rim = [(x, y) for x in range(-9, 9) for y in range(-9, 9) if {x, y} & {-9, 8}]
    return tiles + [box(8 * x - 2, 8 * y - 2, 8, 8, blocks=True) for x, y in rim]


def littered_room(rng):
    return [random_collider(rng, reach=50, thin=False, blocks=True, smooth=False) for _ in range(14)]


def twin_worlds(rng, room):
    """Two worlds of the same blockers under the same ids: one for a body of parts, and one for its polygon."""
    parts, polygon = twin_bodies(rng, upright=room is tiled_room)
    world = World(blocker for blocker in room(rng) if not blocker.intersects(polygon))
    other = world.copy()
    world.add(part for part in parts if rng.random() < 0.8)
    return world, parts, other, polygon


def any_delta(rng, room):
    return (4 * rng.randint(-8, 8), 4 * rng.randint(-8, 8)) if room is tiled_room else point_in(rng, 30)


def ids(colliders):
    return [collider.id for collider in colliders]


ROOMS = pytest.mark.parametrize("room", [tiled_room, littered_room])


@ROOMS
@pytest.mark.parametrize("slip", [0, 3])
def test_a_body_moves_as_its_outline_does(rng, room, slip):
    hits = 0
    for _ in rounds(25):
        world, parts, other, polygon = twin_worlds(rng, room)
        for _ in range(8):
            delta = any_delta(rng, room)
            tried = world.test_move(parts[0], delta, slip=slip, sense=1)
            move, expected = (
                world.move(parts[0], delta, slip=slip, sense=1),
                other.move(polygon, delta, slip=slip, sense=1),
            )
            assert move.position == tried.position and close(move.position, expected.position, 1e-3)
            assert ids(hit.collider for hit in move.crossed) == ids(hit.collider for hit in expected.crossed)
            assert not any(world.blocked(part) for part in parts)
            polygon.position = move.position
            other.move(polygon, (0, 0))
            hits += len(move.hits)
    assert hits > 20


@ROOMS
def test_a_body_turns_as_its_outline_does(rng, room):
    stopped = 0
    for _ in rounds(30):
        world, parts, other, polygon = twin_worlds(rng, room)
        for _ in range(4):
            polygon.position = world.move(parts[0], any_delta(rng, room), slide=False).position
            degrees = rng.uniform(-200, 200)
            turned = world.rotate(parts[0], degrees)
            assert turned == pytest.approx(other.rotate(polygon, degrees), abs=0.05)
            assert not any(world.blocked(part) for part in parts)
            polygon.angle = parts[0].angle
            stopped += turned != degrees
            world.rotate(parts[0], degrees, slip=2)
            assert not any(world.blocked(part) for part in parts)
            polygon.angle, polygon.position = parts[0].angle, parts[0].position
    assert stopped > 10


@ROOMS
def test_a_body_asks_as_its_outline_does(rng, room):
    met = 0
    for _ in rounds(25):
        world, parts, other, polygon = twin_worlds(rng, room)
        root, places = parts[0], [np.multiply(any_delta(rng, room), 1.5) for _ in range(6)]
        assert world.blocked_many(root, places).tolist() == other.blocked_many(polygon, places).tolist()
        for place in places:
            root.position = polygon.position = place
            assert ids(world.colliding(root)) == ids(other.colliding(polygon))
            assert ids(world.overlapping(root)) == ids(other.overlapping(polygon))
            assert world.blocked(root) == other.blocked(polygon)
            delta, turn = any_delta(rng, room), rng.choice([0, 0, rng.uniform(-200, 200)])
            hits = {hit.collider.id: hit.fraction for hit in world.sweep_all(root, delta, turn=turn)}
            expected = {hit.collider.id: hit.fraction for hit in other.sweep_all(polygon, delta, turn=turn)}
            assert hits == pytest.approx(expected, abs=1e-3 if turn else 1e-6)
            first = world.sweep(root, delta, turn=turn)
            assert (first.fraction if first else 2) == pytest.approx(min(hits.values(), default=2), abs=1e-6)
            met += len(hits)
    assert met > 50


def test_a_body_is_pushed_out_as_far_as_its_outline(rng):
    for _ in rounds(60):
        (root, *parts), polygon = twin_bodies(rng)
        world = World([random_collider(rng, rng.choice(["box", "polygon", "mask"]), thin=False, blocks=True)])
        move, expected = world.move(root, (0, 0)), world.move(polygon, (0, 0))
        assert move.stuck == expected.stuck and close(np.hypot(*move.position), np.hypot(*expected.position))
        assert move.stuck or not any(world.blocked(part) for part in (root, *parts))


def test_a_body_of_any_shapes_stops_where_its_first_part_would(rng):
    for _ in rounds(60):
        parts = [random_collider(rng, thin=False)]
        for _ in range(3):
            parts.append(random_collider(rng, thin=False))
            parts[-1].attach(rng.choice(parts[:-1]), point_in(rng, 6), angle=rng.uniform(0, 360), solid=True)
        world = World(each for each in littered_room(rng) if not any(each.intersects(part) for part in parts))
        delta = point_in(rng, 60)
        fractions = [hit.fraction for part in parts if (hit := world.sweep(twin(part), delta))]
        expected = np.add(parts[0].position, np.multiply(delta, min(fractions, default=1)))
        assert close(world.move(parts[0], delta, slide=False).position, expected)
        world.rotate(parts[0], rng.uniform(-360, 360))
        assert not any(world.blocked(twin(part)) for part in parts)


def test_a_character_walks_as_its_outline_does(rng):
    for _ in rounds(15):
        parts, polygon = twin_bodies(rng, (0, -60), upright=True)
        ground = [box(x, -rng.choice([0, 0, 2, 3, 30]), 16, 40, blocks=True) for x in range(-96, 96, 16)]
        ground.append(Collider(Polygon([(20, 0), (90, -30), (90, 0)]), blocks=True))
        world = World(ground)
        heroes = [Character(world, body, step_height=3, snap=3) for body in (parts[0], polygon)]
        for _ in range(8):
            sideways = rng.choice([-3, -1.5, 2, 4])
            for _ in range(6):
                move, expected = (hero.move((sideways, 5)) for hero in heroes)
                assert close(move.position, expected.position)
                found = [(hero.on_floor, hero.on_wall, hero.floors, hero.wall) for hero in heroes]
                assert found[0] == found[1]


def ell(x=0, y=0, **options):
    """An 8 x 8 root, with an arm that reaches 8 farther to the right."""
    root, arm = box(x, y, 8, 8, **options), box(0, 0, 8, 2, **options)
    arm.attach(root, (8, 0), solid=True)
    return root, arm


def test_each_part_meets_others_by_its_own_layers():
    root, arm = ell()
    root.collides_with, arm.collides_with = WALLS, GHOSTS
    wall, ghost = box(40, -20, 4, 40, layer=WALLS, blocks=True), box(-40, -20, 4, 40, layer=GHOSTS, blocks=True)
    world = World([wall, ghost, root, arm])
    assert world.move(root, (100, 0)).position == (32, 0) and arm.overlaps(wall)
    assert not world.blocked(root) and world.overlapping(root) == [] and world.colliding(root) == [wall]
    assert world.overlapping(root, layers=WALLS) == [wall]
    assert world.move(root, (-200, 0)).position == (-44, 0) and root.overlaps(ghost)
    assert world.sweep(root, (100, 0)).fraction == 0.76 and world.sweep(root, (100, 0), layers=WALLS).fraction == 0.68
    ghost.collides_with = 0
    assert world.move(root, (-100, 0)).position == (-144, 0)


def test_only_enabled_solid_parts_count():
    root, arm = ell()
    hand, flag, tip = box(0, 0, 2, 2), box(0, 0, 30, 2), box(0, 0, 30, 2)
    hand.attach(arm, (8, 0), solid=True)
    flag.attach(root)
    tip.attach(flag, (5, 0), solid=True)
    world = World([box(40, -20, 4, 40, blocks=True), box(-44, -20, 4, 40, blocks=True)])

    def reach():
        return [world.test_move(root, (way, 0)).position[0] for way in (-100, 100)]

    assert reach() == [-40, 22]
    arm.enabled = False
    assert reach() == [-40, 22]
    root.enabled = False
    assert reach() == [-56, 22]
    hand.enabled = False
    assert reach() == [-40, 32]


def test_a_part_that_asks_brings_only_its_own_parts():
    root, arm = ell()
    wall = box(-1, 4, 2, 2, blocks=True)
    world = World([wall, root, arm])
    assert world.colliding(root) == [wall] and world.colliding(arm) == []
    assert not root.intersects(twin(wall, position=(12, 0))) and [(a, b) for a, b, _ in world.pairs()] == [(wall, root)]


def test_every_part_senses():
    root, arm = ell()
    arm.collides_with = 0
    coin = Collider(Circle(1), (12, 30), layer=COINS)
    (hit,) = World([coin]).move(root, (0, 54), sense=COINS).crossed
    assert (hit.collider, hit.fraction) == (coin, 0.5)


def test_a_wheel_at_the_pivot_turns_on_the_floor_until_its_handle_hits():
    wheel, handle = Collider(Circle(5), (0, -5)), Collider(Capsule((0, 0), (8, 0), 1))
    handle.attach(wheel, solid=True)
    assert World([box(-50, 0, 100, 5, blocks=True)]).rotate(wheel, 90) == pytest.approx(30, abs=1e-4)


def test_an_empty_mask_can_hold_parts():
    holder, part = Collider(Mask(np.zeros((4, 4), bool)), (0, 20)), box(0, 0, 4, 4)
    part.attach(holder, (0, -30), solid=True)
    hero = Character(World([box(-50, 0, 100, 50, blocks=True), box(10, -2, 20, 2, blocks=True)]), holder, step_height=2)
    hero.move((0, 10))
    assert hero.move((12, 1)).position == (12, 24) and hero.on_floor


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("blocks", [False, True])
def test_a_batch_of_bodies_moves_and_sweeps_as_each_does(rng, threads, blocks):
    bodies = [twin_bodies(rng, point_in(rng, 200), blocks=blocks, layer=GHOSTS)[0] for _ in range(70)]
    for root, *_ in bodies:
        root.collides_with = GHOSTS
    walls = [random_collider(rng, reach=200, blocks=True) for _ in range(60)]
    world = World([*walls, *(part for parts in bodies for part in parts)], threads=threads)
    other, roots = world.copy(), [parts[0] for parts in bodies]
    deltas = [point_in(rng, 30) for _ in roots]
    hits = [world.sweep(root, delta) for root, delta in zip(roots, deltas, strict=True)]
    assert world.sweep_many(Batch(roots), deltas).ids.tolist() == [hit.collider.id if hit else -1 for hit in hits]
    moved = [other.move(other[root.id], delta).position for root, delta in zip(roots, deltas, strict=True)]
    assert list(map(tuple, world.move_many(Batch(roots), deltas).positions)) == moved


def test_parts_are_under_way_with_their_bodies():
    (left, left_arm), (right, right_arm) = ell(), ell(100)
    right.scale = (-1, 1)
    world = World([left, left_arm, right, right_arm])
    hits = world.sweep_many(Batch([left, right]), [(68, 0), (-68, 0)], together=True)
    assert hits.fractions.tolist() == [0.5, 0.5] and hits.ids.tolist() == [right_arm.id, left_arm.id]
    assert world.sweep_many(Batch([left, right]), [(200, 0), (200, 0)], together=True).ids.tolist() == [-1, -1]


@pytest.mark.parametrize("listed", ["roots", "parts", "all"])
def test_separate_pushes_whole_bodies(listed):
    (left, left_arm), (right, right_arm) = ell(blocks=True), ell(31, blocks=True)
    right.scale = (-1, 1)
    world = World([left, left_arm, right, right_arm])
    members = {"roots": [left, right], "parts": [left_arm, right_arm], "all": list(world)}[listed]
    assert world.separate(Batch(members)) == 0
    assert [each.position for each in world] == [(-0.5, 0), (7.5, 0), (31.5, 0), (23.5, 0)]


def test_separate_leaves_no_part_in_a_wall_and_reports_the_depth_left(rng):
    for _ in rounds(10):
        walls = [box(x, -200, 1, 400, blocks=True) for x in (-61, 60)]
        twins = [twin_bodies(rng, point_in(rng, 20)) for _ in range(6)]
        world = World([*walls, *(part for parts, _ in twins for part in parts)])
        batch = Batch(parts[0] for parts, _ in twins)
        depth = world.separate(batch, iterations=rng.choice([1, 40]))
        for parts, polygon in twins:
            polygon.position = parts[0].position
            assert not any(world.blocked(part) for part in parts) and abs(polygon.x) < 60
        contacts = [a.contact(b) for _, a in twins for _, b in twins if a is not b]
        assert close(depth, max((contact.depth for contact in contacts if contact), default=0))


def test_separate_heeds_each_parts_layers():
    (left, left_arm), (right, right_arm) = ell(), ell(13, -3)
    left_arm.collides_with = 0
    world = World([left, left_arm, right, right_arm])
    assert world.separate(Batch([left, right])) == 0 and left.position == (0, 0)


def test_ties_between_parts_fall_alike_in_copies_and_after_a_restore():
    root = box(0, 0, 2, 2)
    parts = [Collider(Circle(1)) for _ in range(4)]
    for place in (2, 0, 3, 1):
        parts[place].attach(root, (4 * place, 4), solid=True)
    world = World([root, *parts, box(-50, 20, 100, 5, blocks=True)])
    state = world.save()

    def point_hit(world):
        return world.test_move(world[0], (0, 30)).hits[0].point

    points = [
        point_hit(each) for each in (world, world.copy(), copy.deepcopy(world), pickle.loads(pickle.dumps(world)))
    ]
    for part in parts[1:]:
        part.attach(root, (1, 1), solid=True)
    world.restore(state)
    assert {*points, point_hit(world)} == {(8, 20)}


@pytest.mark.parametrize("scale", [1e-300, 1e-9, 1e9])
def test_extreme_scales_end_in_finite_results(scale):
    root, part = Collider(Box(4, 4), scale=scale), Collider(Mask.from_text("#.\n##"))
    part.attach(root, solid=True)
    part.position, part.scale = (1e6, 3), 1e-300
    world = World([box(20, -50, 5, 100, blocks=True), root, part])
    results = [*world.move(root, (30, 1)).position, world.rotate(root, 90), len(world.colliding(root))]
    assert np.isfinite(results).all()

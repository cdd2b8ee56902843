"""A push-out takes a body through nothing, and one whose shape has changed stays on its side of the walls."""

import copy
import itertools
import pickle

import numpy as np
import pytest

from abut import Batch, Box, Capsule, Character, Circle, Collider, Mask, Polygon, World
from support.effort import rounds
from support.scenes import RECTANGLES, any_view, box, point_in, random_collider, rectangle, twin
from support.vectors import add, near

WAYS = ["move", "move_many", "separate", "Character"]


def nudge(way, world, body):
    """Asks for a move that is next to nothing. Gives whether it was stuck, if the call tells."""
    if way == "move":
        return world.move(body, (0, 0)).stuck
    if way == "Character":
        return Character(world, body).move((0, 0)).stuck
    if way == "move_many":
        return bool(world.move_many(Batch([body]), [(0, 0)]).stuck[0])
    post = Collider(Circle(0.01), static=True)
    post.position = next(point for point in body.outline(1e-3)[0] if post.distance(body) >= 0)
    world.add(post)
    world.separate(Batch([body, post]), iterations=1)
    world.remove(post)
    return None


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("form", RECTANGLES)
def test_a_body_that_is_clipped_against_a_wall_does_not_jump_it(way, form):
    body = box(-12, 0, 12, 32)
    wall, block = rectangle(form, 0, -100, 16, 200, blocks=True), box(-43.99, -40, 32, 112, blocks=True)
    assert nudge(way, World([wall, block, body]), body) is not False and body.position == (-12, 0)


@pytest.mark.parametrize("way", WAYS)
def test_it_takes_a_longer_way_out_that_crosses_nothing(way):
    body = box(-12, 0, 12, 32)
    world = World([box(0, -100, 1, 200, blocks=True), box(-43, -40, 32, 60, blocks=True), body])
    assert not nudge(way, world, body) and body.position == near((-12, 20), 0.02)


@pytest.mark.parametrize("way", WAYS)
def test_a_push_out_enters_no_blocker_that_the_body_was_clear_of(rng, way):
    freed = 0
    for _ in rounds(120):
        body = random_collider(rng, reach=0, thin=False)
        walls = [random_collider(rng, reach=14, blocks=True) for _ in range(12)]
        walls = [wall for wall in walls if not wall.overlaps(body)]
        walls += [Collider(Capsule((0, -90), (0, 90), 0), (body.bounds[2], 0), blocks=True)]
        world, before = World([*walls, random_collider(rng, thin=False, blocks=True), body]), twin(body)
        stuck = nudge(way, world, body)
        push = add(body.position, before.position, -1)
        assert body.bounds[2] <= before.bounds[2] + 1e-5 and not (stuck and any(push))
        if way != "separate":
            assert stuck == world.blocked(body) and not any(before.sweep(push, wall) for wall in walls)
        freed += any(push) and not world.blocked(body)
    assert freed > 20


def swordsman(sword):
    pixels = np.zeros((24, 64), bool)
    pixels[:, 26:38] = pixels[10:12, 38 : 38 + sword] = True
    return Mask(pixels)


def wall_of(form, thickness):
    """Its face is at x = 100, and it reaches far both ways."""
    if form == "segment":
        return [Collider(Capsule((0, -400), (0, 400), 0), (100, 0), blocks=True)]
    if form == "tiles":
        return [box(100, y, thickness, 12, blocks=True) for y in range(-396, 400, 12)]
    return [rectangle(form, 100, -400, thickness, 800, blocks=True)]


WALLS = [*RECTANGLES, "segment", "tiles"]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("form", WALLS)
def test_a_sword_drawn_at_a_wall_pushes_the_body_back(way, form):
    body = Collider(swordsman(0), (0, -12), origin="center")
    world = World([*wall_of(form, 8), body])
    world.move(body, (200, 0))
    body.shape = swordsman(22)
    assert not nudge(way, world, body) and body.position == near((72, -12), 0.02 if way == "separate" else 1e-9)


def change_anything(rng, body):
    other = random_collider(rng, thin=False)
    for name in rng.sample(["shape", "scale", "angle", "origin"], rng.randint(1, 4)):
        if name == "shape":
            body.scale = abs(body.scale[0])
            body.shape = other.shape
        elif name == "scale":
            body.scale = np.multiply([rng.choice([1, -1]), rng.choice([1, -1])], rng.uniform(0.5, 4))
        else:
            setattr(body, name, other.angle if name == "angle" else point_in(rng, 12))


def through_a_restore(world, body):
    state = world.save()
    world.move(body, (-50, 0))
    body.angle += 30
    world.restore(state)
    return world, body


def through_a_copy(clone):
    return lambda world, body: (other := clone(world), other[body.id])


JOURNEYS = {
    "at once": lambda world, body: (world, body),
    "restore": through_a_restore,
    "copy": through_a_copy(World.copy),
    "deepcopy": through_a_copy(copy.deepcopy),
    "pickle": through_a_copy(lambda world: pickle.loads(pickle.dumps(world))),
}


@pytest.mark.parametrize("journey", JOURNEYS)
@pytest.mark.parametrize("way", ["move", "move_many", "Character"])
def test_a_changed_body_ends_on_the_side_that_it_was_on(rng, way, journey):
    pushed = 0
    for _ in rounds(40):
        view, body = any_view(rng), random_collider(rng, thin=False)
        world = World(view(each) for each in [*wall_of(rng.choice(WALLS), rng.choice([1, 3])), body])
        world.move(body, view.vector((200, 0)), slide=False)
        if is_early := rng.random() < 0.5:
            world, body = JOURNEYS[journey](world, body)
        change_anything(rng, body)
        if not is_early:
            world, body = JOURNEYS[journey](world, body)
        before = body.position
        assert not nudge(way, world, body) and not world.blocked(body)
        assert max(view.back(point)[0] for ring in body.outline() for point in ring) < 100 + 1e-4
        pushed += body.position != before
    assert pushed > 8


@pytest.mark.parametrize("way", ["move", "move_many", "Character"])
@pytest.mark.parametrize("width", [0.1, 0.3, 1, 3])
def test_a_sliver_that_appears_just_behind_a_segment_comes_back(way, width):
    body = box(0, 0, 10, 4)
    world = World([*wall_of("segment", 0), body])
    world.move(body, (200, 0))
    body.shape = Polygon([(10, 4), (10, -5), (10 + width, -3)])
    assert not nudge(way, world, body) and body.bounds[2] == near(100, 1e-5)


@pytest.mark.parametrize("way", ["move", "move_many", "Character"])
def test_it_is_stuck_while_its_side_has_no_room(way):
    body, behind = Collider(swordsman(0), (90, -12), origin="center"), box(76, -400, 2, 800, blocks=True)
    world = World([*wall_of("box", 2), behind, body])
    world.move(body, (200, 0))
    body.shape = swordsman(22)
    assert nudge(way, world, body) and nudge(way, world, body) and body.position == (94, -12)
    behind.x -= 20
    assert not nudge(way, world, body) and body.position == (72, -12)


@pytest.mark.parametrize("form", WALLS)
@pytest.mark.parametrize("count", [1, 300])
def test_a_body_that_is_mirrored_clean_across_a_wall_comes_back(form, count):
    bodies = [Collider(Box(8, 8), (0, 0), origin=(20, 0)) for _ in range(count)]
    world, batch = World([*wall_of(form, 2), *bodies]), Batch(bodies)
    world.move_many(batch, [(200, 0)] * count)
    for body in bodies:
        body.scale = (-1, 1)
    assert not world.blocked(bodies[0]) and bodies[0].bounds[0] > 102
    assert np.allclose(world.move_many(batch, np.zeros((count, 2))).positions, (80, 0), rtol=0, atol=1e-9)


@pytest.mark.parametrize("form", WALLS)
def test_a_loose_part_of_a_frame_is_brought_back_from_behind_a_wall(form):
    pixels = swordsman(0).to_array()
    pixels[2:22, 52:54] = True
    body = Collider(swordsman(0), (0, -12), origin="center")
    world = World([*wall_of(form, 8), body])
    world.move(body, (200, 0))
    body.shape = Mask(pixels)
    assert not world.blocked(body) and world.move(body, (0, 0)).position == (78, -12)


def test_a_changed_body_may_stay_round_a_post_or_in_a_bowl():
    post, bowl = (
        box(5, 3, 2, 20, blocks=True),
        Collider(Mask.from_text("#...#/##.##/#####"), (40, 0), scale=4, blocks=True),
    )
    for text, x in ("#.#/#.#", 0), ("###/.#.", 44):
        body = Collider(Mask.from_text(text), (x, -20), scale=4)
        world = World([twin(post, blocks=True), twin(bowl, blocks=True), body])
        world.move(body, (0, 20))
        body.shape = Mask.from_text(text)
        assert world.move(body, (0, 0)).position == (x, 0)


def test_one_mask_that_holds_both_floor_and_wall_keeps_the_side_too():
    level = np.zeros((120, 200), bool)
    level[100:], level[:, 100:102] = True, True
    body = Collider(swordsman(0), (20, 88), origin="center")
    world = World([Collider(Mask(level), blocks=True), body])
    world.move(body, (200, 1))
    body.shape = swordsman(22)
    assert world.move(body, (0, 0)).position == (72, 88)


def test_it_is_pushed_back_over_a_bump():
    body = Collider(swordsman(0), (94, -12), origin="center")
    world = World([*wall_of("box", 8), box(-100, 0, 200, 9, blocks=True), box(0, -1, 86, 1, blocks=True), body])
    world.move(body, (1, 0))
    body.shape = swordsman(22)
    assert world.move(body, (0, 0)).position == (72, -13)


@pytest.mark.parametrize("order", [("shape", "position"), ("position", "shape")])
def test_a_frame_may_come_with_a_shift_but_a_teleport_forgets_the_side(order):
    for x, expected in (103, 72), (503, 514):
        body = Collider(swordsman(0), (0, -12), origin="center")
        world = World([*wall_of("box", 8), box(500, -400, 8, 800, blocks=True), body])
        world.move(body, (200, 0))
        for name in order:
            setattr(body, name, {"shape": swordsman(22), "position": (x + 6, -12)}[name])
        assert world.move(body, (0, 0)).position == (expected, -12)


def test_a_body_that_is_teleported_and_turned_to_a_free_place_stays_there():
    body = Collider(Box(8, 8), origin=(-10, 0))
    world = World([*wall_of("box", 2), body])
    world.move(body, (1, 0))
    body.position, body.angle = (99, 0), 180
    assert world.move(body, (0, 0)).position == (99, 0)


def test_a_body_that_is_only_placed_takes_the_shortest_way_out():
    body = box(0, 0, 12, 12)
    world = World([*wall_of("box", 2), body])
    world.move(body, (200, 0))
    body.x, body.angle, body.shape = 97, 0, body.shape
    assert world.move(body, (0, 0)).position == (102, 0)


def test_a_batch_that_turns_its_members_keeps_their_sides():
    body = Collider(Polygon([(-2, -2), (2, -2), (2, 30), (-2, 30)]))
    world = World([*wall_of("box", 2), body])
    world.move(body, (200, 0))
    Batch([body]).place(angles=[-90])
    assert world.move(body, (0, 0)).position == near((70, 0), 1e-9)


@pytest.mark.parametrize("change", ["attach", "enabled", "shape", "position", "angle"])
def test_a_change_to_a_part_is_a_change_to_its_body(change):
    body, sword = box(0, 0, 12, 24), Collider(Box(22, 2))
    world = World([*wall_of("box", 2), body, sword])
    drawn = {"enabled": True, "shape": sword.shape, "position": (100, 10), "angle": 0}
    sheathed = {"enabled": False, "shape": Box(0, 2), "position": (-20, 10), "angle": 180}
    if change != "attach":
        sword.attach(body, (12, 10), solid=True)
        setattr(sword, change, sheathed[change])
    assert world.move(body, (200, 0)).position == near((88, 0), 1e-9)
    state = world.save()
    for _ in range(2):
        sword.attach(body, (12, 10), solid=True) if change == "attach" else setattr(sword, change, drawn[change])
        assert world.move(body, (0, 0)).position == near((66, 0), 1e-9)
        world.restore(state)


def one_way_floor(form, gradient):
    edge = [(x, gradient * x) for x in range(-48, 49, 6)]
    pieces = itertools.pairwise(edge) if form == "segments" else [(edge[0], edge[-1])]
    return [Collider(Capsule(start, end, 0), blocks=True, one_way=(0, -1)) for start, end in pieces]


@pytest.mark.parametrize("form", ["whole", "segments"])
@pytest.mark.parametrize("in_batch", [False, True])
def test_an_animated_body_stays_on_a_one_way_floor(rng, form, in_batch):
    for _ in rounds(10):
        gradient, body = rng.choice([0, rng.uniform(-0.3, 0.3)]), Collider(Box(8, 12), (0, -30), origin="center")
        world = World([*one_way_floor(form, gradient), body])
        world.move(body, (0, 40), slide=False)
        for _ in range(25):
            body.shape, body.angle = Box(rng.uniform(7, 10), rng.uniform(11, 15)), rng.choice([0, rng.uniform(-9, 9)])
            world.move_many(Batch([body]), [(0, 6)]) if in_batch else world.move(body, (0, 6))
            assert body.y < gradient * body.x and not world.overlapping(body)


@pytest.mark.parametrize("through", ["move", "pickle", "restore"])
def test_an_animated_body_that_is_passing_a_one_way_floor_is_not_lifted_onto_it(through):
    (floor,), body = one_way_floor("whole", 0), Collider(Box(8, 12), (0, 20), origin="center")
    world = World([floor, body])
    for delta, ignore in [((0, -24), ()), ((0, -2), ()), ((0, 1), floor)]:
        world.move(body, delta, ignore=ignore)
        if through == "restore":
            state = world.save()
            world.move(body, (0, -50))
            world.restore(state)
        copied = pickle.loads(pickle.dumps(world))[body.id] if through == "pickle" else body
        copied.shape = Box(8, 12)
        assert copied.world.test_move(copied, (0, 0)).position == body.position


@pytest.mark.parametrize("one_way", [None, (0, -1)])
def test_a_wider_frame_does_not_hang_from_a_ledge(one_way):
    body = Collider(Box(8, 32), origin="midbottom")
    world = World([box(10, -8, 99, 2, blocks=True, one_way=(0, -1)), box(-99, 0, 200, 4, blocks=True, one_way=one_way)])
    world.move(body, (0, 1))
    body.shape = Box(44, 32)
    assert world.move(body, (0, 0)).position == (0, 0)


@pytest.mark.parametrize("journey", JOURNEYS)
def test_a_body_remembers_its_one_way_floor_with_its_head_in_another(journey):
    body = Collider(Box(8, 12), (0, -6), origin="center")
    world = World([*(box(-50, y, 100, 2, blocks=True, one_way=(0, -1)) for y in (0, -13)), body])
    for delta in (0, 1), (0, 0):
        world.move(body, delta)
    world, body = JOURNEYS[journey](world, body)
    body.shape = Box(8, 13)
    assert world.move(body, (0, 1)).position == (0, -6.5)


@pytest.mark.parametrize("count", [1, 100])
def test_a_batch_that_drops_through_a_one_way_floor_is_not_lifted_back(count):
    (floor,), bodies = one_way_floor("whole", 0), [Collider(Box(8, 12), (0, -6), origin="center") for _ in range(count)]
    world = World([floor, box(0, 300, 4, 4, blocks=True), *bodies])
    for ignore in (), floor:
        world.move_many(Batch(bodies), [(0, 1)] * count, ignore=ignore)
    bodies[0].shape = Box(8, 12)
    assert world.move(bodies[0], (0, 1)).position == (0, -4)


def test_a_sliver_that_is_drawn_through_a_wall_comes_back():
    body = Collider(Circle(3), (90, 0))
    world = World([*wall_of("segment", 0), body])
    world.move(body, (20, 0))
    body.shape = Polygon([(-5.5, -8), (25.5, -39), (19, -31.4)])
    assert not world.move(body, (0, 0)).stuck and body.bounds[2] == near(100)

"""Attached colliders follow their parents."""

import copy
import gc
import itertools
import math
import pickle
import weakref

import numpy as np
import pytest

from abut import Batch, Box, Character, Circle, Collider, World
from support.effort import rounds
from support.scenes import any_angle, box, pixels, point_in, random_collider, twin
from support.vectors import near


def pose(collider):
    return collider.position, collider.angle, collider.scale


def chain(links):
    colliders = [box(0, 0, 1, 1)]
    for _ in range(links):
        colliders.append(box(0, 0, 1, 1))
        colliders[-1].attach(colliders[-2], (1, 0))
    return colliders


def even_scale(rng):
    size = rng.uniform(0.5, 2)
    return size * rng.choice([1, -1]), size * rng.choice([1, -1])


def test_a_child_is_its_own_pose_seen_through_its_parents(rng):
    for _ in rounds(200):
        family, offsets = [random_collider(rng)], []
        family[0].scale = even_scale(rng)
        for _ in range(3):
            child = random_collider(rng)
            child.scale = even_scale(rng)
            offsets.append(twin(child))
            child.attach(family[-1], child.position, angle=child.angle, scale=child.scale)
            family.append(child)
        changes = {"position": point_in(rng, 99), "x": 7, "y": -3, "angle": any_angle(rng), "scale": even_scale(rng)}
        changes |= {"origin": point_in(rng, 5), "shape": Box(7, 3)}
        for name in rng.sample(sorted(changes), 3):
            setattr(family[0], name, changes[name])
        point = expected = point_in(rng, 9)
        for step in [*reversed(offsets), family[0]]:
            expected = step.to_world(expected)
        assert family[-1].to_world(point) == near(expected, 1e-9)


def test_a_centred_parents_new_shape_moves_its_children():
    parent, child = box(10, 10, 2, 2, origin="center"), box(0, 0, 1, 1)
    child.attach(parent, (2, 0))
    assert child.position == (11, 9)
    parent.shape = Box(4, 8)
    assert child.position == (10, 6)


def test_under_an_uneven_scale_a_round_child_takes_the_smaller_factor():
    parent, square, ball = box(0, 0, 1, 1, scale=(-3, 2)), box(0, 0, 1, 1), Collider(Circle(1))
    square.attach(parent, (1, 1), angle=30, scale=(2, 5))
    ball.attach(parent, (1, 1), scale=4)
    assert (pose(square), pose(ball)) == (((-3, 2), -30, (-6, 10)), ((-3, 2), 0, (-8, 8)))
    with pytest.raises(ValueError, match="scale"):
        ball.attach(parent, scale=(1, 2))


def test_a_child_that_becomes_round_is_never_stretched():
    parent, child = box(0, 0, 1, 1, scale=(1, 2)), box(0, 0, 1, 1)
    child.attach(parent, scale=(2, 1))
    child.shape = Circle(1)
    parent.scale = 3
    assert child.scale == (6, 6)


def test_after_an_assignment_a_child_follows_from_there():
    parent, child, grandchild = chain(2)
    parent.angle, parent.scale = 90, (-2, 2)
    child.position, child.angle, child.scale = (0, 10), 180, 1
    assert (pose(child), pose(grandchild)) == (((0, 10), 180, (1, 1)), ((-1, 10), 180, (1, 1)))
    parent.angle, parent.scale = 0, (-4, 4)
    assert (pose(child), pose(grandchild)) == (((20, 0), 90, (2, 2)), ((20, 2), 90, (2, 2)))


def test_turning_a_child_every_frame_does_not_make_it_drift(rng):
    parent, child = random_collider(rng), box(0, 0, 1, 1)
    child.attach(parent, (0.1, 0.7))
    for _ in range(300):
        parent.position, parent.angle = point_in(rng, 1e6), any_angle(rng)
        child.angle += 1.1
    assert child.position == parent.to_world((0.1, 0.7))


def test_detaching_leaves_a_child_where_it_is_with_its_own_children():
    parent, child, grandchild = chain(2)
    child.detach()
    child.detach()
    parent.x = 50
    assert (child.position, child.parent, parent.children, child.children) == ((1, 0), None, (), (grandchild,))


def test_children_are_in_the_order_of_attaching():
    parent, other, a, b, c = (box(0, 0, 1, 1) for _ in range(5))
    for child in a, b, c, a:
        child.attach(parent)
    assert parent.children == (b, c, a)
    c.attach(other)
    assert (parent.children, other.children, c.parent) == ((b, a), (c,), other)


def test_a_cycle_or_too_deep_a_chain_is_refused():
    long, short = chain(64), chain(1)
    for child, parent in (long[0], long[0]), (long[0], long[9]), (short[1], long[64]), (short[0], long[63]):
        with pytest.raises(ValueError, match="parent"):
            child.attach(parent, (5, 5))
    with pytest.raises(TypeError, match="parent"):
        short[1].attach(None)
    assert (short[1].parent, short[0].parent, long[0].parent, long[64].position) == (short[0], None, None, (64, 0))
    short[0].attach(long[62])
    assert short[1].position == (63, 0)


@pytest.mark.parametrize("factor", [1e9, 1e-300])
def test_a_followed_pose_stays_one_that_could_be_assigned(factor):
    family = chain(40)
    for parent, child in itertools.pairwise(family):
        child.attach(parent, (1e9, 1), angle=1e308, scale=factor)
    family[20].position, family[20].scale = (3, 4), 1e9
    family[0].angle = 1
    for member in family:
        assert all(map(math.isfinite, (*member.position, member.angle, *member.scale)))
        assert pose(twin(member)) == pose(member)


def test_colliders_with_one_root_never_meet_in_a_world():
    root, left, right, stranger = (box(0, 0, 4, 4, blocks=True) for _ in range(4))
    left.attach(root)
    right.attach(root, (1, 0))
    world = World([left, right, stranger])
    assert [(pair.a, pair.b) for pair in world.pairs()] == [(left, stranger), (right, stranger)]
    world.remove(stranger)
    assert (list(world.colliding(root)), list(world.colliding(left, layers=1)), world.blocked(left)) == ([], [], False)
    assert (world.sweep(left, (9, 0)), left.overlaps(right)) == (None, True)
    right.detach()
    assert [event.began for event in world.events()] == [True]


def test_children_in_any_world_or_none_are_found_where_they_have_gone():
    parent, near_child, far_child, loose = (box(0, 0, 1, 1) for _ in range(4))
    home, away = World([parent, near_child]), World([far_child])
    near_child.attach(parent, (2, 0))
    loose.attach(parent, (4, 0))
    far_child.attach(loose, (2, 0))
    assert (list(home.at_point((2.5, 0.5))), list(away.at_point((6.5, 0.5)))) == ([near_child], [far_child])
    parent.y = 100
    assert (list(home.at_point((2.5, 100.5))), list(away.at_point((6.5, 100.5)))) == ([near_child], [far_child])
    home.remove(parent)
    assert (near_child.world, near_child.parent) == (home, parent)


MOVES = {
    "move": lambda world, parent: world.move(parent, (30, 5)),
    "rotate": lambda world, parent: world.rotate(parent, 40),
    "character": lambda world, parent: Character(world, parent).move((30, 5)),
    "place": lambda world, parent: Batch([parent]).place([(30, 5)], [40]),
    "move_many": lambda world, parent: world.move_many(Batch([parent]), [(30, 5)]),
    "separate": lambda world, parent: world.separate(Batch([parent, world[2]])),
    "push": lambda world, parent: world.move(box(-5, 0, 2, 1), (9, 0), push=1),
    "push by a character": lambda world, parent: Character(world, box(-5, 0, 2, 1)).move((9, 0), push=1),
    "resize": lambda world, parent: Character(world, parent).resize(Box(2, 5)),
}


@pytest.mark.parametrize("how", MOVES)
@pytest.mark.parametrize("home", ["same", "other"])
def test_children_follow_every_call_that_moves_a_collider(how, home):
    parent, child = box(0, 0, 2, 2), box(0, 0, 2, 2, blocks=True)
    world = World([parent, box(0, 50, 2, 2, blocks=True), box(-1, 1, 2, 2, layer=2)])
    child.attach(parent, (-1, 50) if how == "move" else (20, 1))
    (world if home == "same" else World()).add(child)
    before, local = child.position, parent.to_local(child.position)
    child.world.pairs()
    MOVES[how](world, parent)
    assert before != child.position == parent.to_world(local)
    assert child in child.world.at_point(child.to_world((1, 1)))


@pytest.mark.parametrize("threads", [1, 2])
def test_a_large_batch_puts_each_row_where_it_says_and_the_rest_follow(threads):
    colliders = [box(0, 0, 1, 1) for _ in range(9000)]
    world, sword = World(colliders, threads=threads), box(0, 0, 1, 1)
    for child, parent in zip(colliders[:3000], colliders[3000:], strict=False):
        child.attach(parent)
    sword.attach(colliders[5], (0, 3))
    batch, positions = Batch(colliders), np.arange(18_000.0).reshape(-1, 2) * 3
    batch.place(positions)
    assert np.array_equal(batch.positions(), positions)
    assert (sword.position, list(world.at_point((30.5, 33.5)))) == ((30, 36), [colliders[5]])
    colliders[3005].x += 1
    assert sword.position == (31, 36)


def test_a_parent_with_blocking_children_is_a_moving_platform():
    pivot, left, right, body = box(0, 0, 1, 1), *(box(0, 0, 10, 2, blocks=True) for _ in range(2)), box(4, -3, 2, 3)
    left.attach(pivot)
    right.attach(pivot, (10, 0))
    hero = Character(World([left, right, body]), body)
    hero.move((0, 0.5))
    for _ in range(20):
        pivot.position = (pivot.x + 2, pivot.y - 1)
        hero.move((0.5, 0.5))
    assert (body.position, hero.floor) == (near((54, -23)), right)


@pytest.mark.parametrize("clone", [lambda world: pickle.loads(pickle.dumps(world)), copy.deepcopy, World.copy])
def test_attachments_survive_copies(clone):
    pivot, ship, gun, flame, loose = box(1, 2, 1, 1, angle=10), pixels("##/##"), *(box(0, 0, 1, 1) for _ in range(3))
    ship.attach(pivot, (3, 1), angle=7)
    for child in flame, loose, gun:
        child.attach(ship, (1, 1), scale=(2, -1))
    gun.x += 0.3
    world = World([gun, ship, flame])
    copied = clone(world)
    assert copied[1].children == (copied[2], copied[1].children[1], copied[0])
    assert (len(copied.pairs()), ship.children, pivot.children) == (0, (flame, loose, gun), (ship,))
    for each in world, copied:
        each[1].parent.angle = 33
    assert [pose(child) for child in copied[1].children] == [pose(child) for child in ship.children]


@pytest.mark.parametrize("clone", [lambda leaf: pickle.loads(pickle.dumps(leaf)), copy.deepcopy])
def test_the_deepest_family_is_copied_whole_from_any_member(clone):
    member = clone(chain(64)[-1])
    for _ in range(64):
        member = member.parent
    assert (member.parent, member.position) == (None, (0, 0))


def test_a_shallow_copy_has_no_relatives():
    family = chain(2)
    for member in family:
        copied = copy.copy(member)
        assert (copied.parent, copied.children, pose(copied)) == (None, (), pose(member))
    assert [member.parent for member in family] == [None, *family[:2]]


def test_a_family_lives_and_is_freed_together():
    parent = box(0, 0, 1, 1)
    for _ in range(50_000):
        Collider(parent.shape).attach(parent)
    child, watched = parent.children[9], weakref.ref(parent)
    del parent
    gc.collect()
    assert len(child.parent.children) == 50_000
    del child
    gc.collect()
    assert watched() is None


def test_a_child_is_solid_only_while_it_is_attached_so():
    parent, child = Collider(Box(4, 4)), Collider(Box(2, 2))
    seen = [child.solid]
    for change in (lambda: child.attach(parent, solid=True), child.detach, lambda: child.attach(parent)):
        change()
        seen.append(child.solid)
    assert seen == [False, True, False, False] and not parent.solid


def flagged_family():
    parent, *children = [Collider(Box(2, 2), smooth=smooth) for smooth in (None, True, False, None, True)]
    for child, solid in zip(reversed(children), (True, False, True, True), strict=True):
        child.attach(parent, (3, 0), solid=solid)
    return World([parent, *children])


def flags_in(world):
    return [(each.smooth, each.solid, [child.id for child in each.children]) for each in world]


@pytest.mark.parametrize("clone", [World.copy, copy.deepcopy, lambda world: pickle.loads(pickle.dumps(world))])
def test_solid_and_smooth_are_copied(clone):
    world = flagged_family()
    assert flags_in(clone(world)) == flags_in(world) and clone(world).checksum() == world.checksum()


@pytest.mark.parametrize(
    "change",
    [
        lambda world: world[1].attach(world[0], (3, 0)),
        lambda world: world[3].attach(world[0], (3, 0), solid=True),
        lambda world: setattr(world[0], "smooth", True),
        lambda world: setattr(world[0], "smooth", False),
        lambda world: setattr(world[1], "smooth", False),
    ],
)
def test_solid_and_smooth_are_saved_and_summed(change):
    world = flagged_family()
    state, before = world.save(), (flags_in(world), world.checksum())
    change(world)
    assert world.checksum() != before[1]
    world.restore(state)
    assert (flags_in(world), world.checksum()) == before

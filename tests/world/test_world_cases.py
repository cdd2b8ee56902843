"""Membership, filters, events and the order of results."""

import math

import numpy as np
import pytest

from abut import Batch, Box, Capsule, Circle, Collider, Mask, World
from support.oracle import OVERLAPPING, SEPARATED, TOUCHING
from support.scenes import RECTANGLES, VIEWS, box, rectangle
from support.vectors import near


def changes(world):
    return [(event.a, event.b, event.before, event.after) for event in world.events()]


def test_ids_count_up_and_are_never_reused():
    a, b, c = (box(0, 0, 1, 1) for _ in range(3))
    world = World(iter([a, b]))
    world.remove(a)
    assert (a.world, a.id, a in world, len(world)) == (None, None, False, 1)
    world.add(c, a)
    assert [(member, member.id, member.world) for member in world] == [(b, 1, world), (c, 2, world), (a, 3, world)]
    assert world[3] is a
    for missing in (0, 4, -1):
        with pytest.raises(LookupError):
            world[missing]


def test_a_refused_add_or_remove_changes_nothing():
    mine, theirs, free = (box(0, 0, 1, 1) for _ in range(3))
    world, other = World([mine]), World([theirs])
    with pytest.raises(ValueError, match="world"):
        world.add(free, theirs)
    with pytest.raises(ValueError, match="world"):
        World([free, theirs])
    with pytest.raises((ValueError, KeyError)):
        world.remove(mine, theirs)
    world.discard(free, theirs)
    assert (list(world), list(other), free.world) == ([mine], [theirs], None)
    world.add(free)
    assert free.id == 1
    world.discard(mine, mine)
    assert list(world) == [free]


@pytest.mark.parametrize(
    "report",
    [
        lambda world, player: world.colliding(player),
        lambda world, player: (pair.b for pair in world.pairs() if pair.a is player),
        lambda world, player: (event.b for event in world.events() if event.began),
        lambda world, player: (hit.collider for hit in world.raycast_all((0, 2), (9, 2), ignore=[player])),
        lambda world, player: (hit.collider for hit in world.sweep_all(player, (0, 1))),
        lambda world, player: (member for member in world if member is not player),
    ],
    ids=["colliding", "pairs", "events", "raycast_all", "sweep_all", "iteration"],
)
def test_coins_can_be_removed_as_they_are_reported(report):
    player, coins = box(0, 0, 10, 10), [box(x, 1, 2, 2) for x in (1, 4, 7)]
    world, picked = World([player, *coins]), []
    for coin in report(world, player):
        world.remove(coin)
        world.add(box(100, 100 * len(picked), 1, 1))
        picked.append(coin)
        if len(picked) == len(coins):
            break
    assert picked == coins
    assert not world.colliding(player)


def test_pairs_are_a_snapshot_and_a_sequence():
    a, b, c = box(0, 0, 2, 2), box(1, 0, 2, 2), box(3, 0, 2, 2)
    world = World([a, b, c])
    found = world.pairs()
    world.remove(a, b)
    world.add(box(0, 0, 9, 9))
    assert len(world.pairs()) == 1
    assert (found.ids.tolist(), found.kinds.tolist()) == ([[0, 1], [1, 2]], [2, 1])
    assert list(found) == [found[0], found[-1]] == list(found[:]) == [(a, b, OVERLAPPING), (b, c, TOUCHING)]
    with pytest.raises(IndexError):
        found[2]


WAYS_OUT = {
    "removed": lambda inner, outer: inner.world.remove(inner),
    "disabled": lambda inner, outer: setattr(inner, "enabled", False),
    "off its layer": lambda inner, outer: setattr(inner, "layer", 0),
    "filtered out": lambda inner, outer: setattr(inner, "collides_with", ~1),
    "teleported": lambda inner, outer: setattr(inner, "position", (1e7, -1e7)),
    "placed away": lambda inner, outer: Batch([inner]).place(np.array([[1e7, 0]])),
    "both static": lambda inner, outer: [setattr(each, "static", True) for each in (inner, outer)],
    "both removed": lambda inner, outer: inner.world.remove(inner, outer),
}


@pytest.mark.parametrize("way", WAYS_OUT)
@pytest.mark.parametrize("leaver", [0, 1])
def test_every_began_has_exactly_one_ended(way, leaver):
    pair = [box(0, 0, 10, 10), box(4, 4, 2, 2)]
    world = World(pair)
    assert [(event.began, event.ended) for event in world.events()] == [(True, False)]
    WAYS_OUT[way](pair[leaver], pair[1 - leaver])
    assert changes(world) == [(*pair, OVERLAPPING, SEPARATED)]
    assert changes(world) == []


def test_only_a_change_of_kind_is_an_event():
    outer, inner = box(0, 0, 10, 10), box(4, 4, 2, 2)
    world = World([outer, inner])
    world.events()
    outer.shape, outer.scale, outer.static = Box(20, 20), 2, True
    inner.enabled = False
    assert not world.pairs()
    inner.enabled = True
    assert changes(world) == []
    inner.x = 40
    (event,) = world.events()
    assert (event.before, event.after, event.began, event.ended) == (OVERLAPPING, TOUCHING, False, False)


def test_a_newcomer_does_not_inherit_the_contacts_of_one_removed():
    outer, old, new = box(0, 0, 10, 10), box(4, 4, 2, 2), box(4, 4, 2, 2)
    world = World([outer, old])
    world.events()
    world.remove(old)
    world.add(new)
    assert changes(world) == [(outer, old, OVERLAPPING, SEPARATED), (outer, new, SEPARATED, OVERLAPPING)]


def test_a_huge_collider_and_a_small_one():
    huge, small = box(0, 0, 1e8, 1e8), box(5, 5, 1, 1)
    assert list(World([huge, small]).pairs()) == [(huge, small, OVERLAPPING)]


def test_static_tiles_pair_only_with_movers():
    tile = Box(16, 16)
    world = World(Collider(tile, (16 * x, 16 * y), static=True) for y in range(100) for x in range(100))
    world.add(box(31, 31, 2, 2))
    assert world.pairs().ids.tolist() == [[tile_id, 10_000] for tile_id in (101, 102, 201, 202)]
    assert [other.id for other in world.colliding(world[0])] == [1, 100, 101]


@pytest.mark.parametrize("bit", [0, 1, 31, 32, 63])
def test_layers_must_agree_both_ways(bit):
    a, b = box(0, 0, 2, 2, layer=1 << bit), box(1, 1, 2, 2, layer=4, blocks=True)
    world = World([a, b])
    for a.collides_with, b.collides_with, meets in (4, 1 << bit, True), (~4, -1, False), (-1, ~(1 << bit), False):
        assert bool(world.pairs()) is bool(world.colliding(a)) is bool(world.colliding(b)) is world.blocked(a) is meets
        assert list(world.colliding(b, layers=1 << bit)) == [a]
        assert not world.colliding(b, layers=~(1 << bit))


def test_ties_go_by_id():
    stack = [box(5, -1, 2, 2) for _ in range(40)]
    world = World(stack)
    for collider in reversed(stack):
        collider.static = collider.id % 2 == 0
    assert list(world.at_point((5, 0))) == list(world.colliding(box(5, 0, 1, 1))) == stack
    assert [hit.collider for hit in world.raycast_all((0, 0), (9, 0))] == stack
    assert [hit.collider for hit in world.sweep_all(box(0, 0, 1, 1), (9, 0))] == stack
    assert world.raycast((0, 0), (9, 0)).collider is world.sweep(box(0, 0, 1, 1), (9, 0)).collider is stack[0]
    assert world.nearest((0, 0), 5) == (stack[0], 5)
    assert world.nearest((0, 0), 4.999) is None


@pytest.mark.parametrize("view", VIEWS, ids=repr)
@pytest.mark.parametrize("form", RECTANGLES)
@pytest.mark.parametrize("order", [1, -1])
def test_the_hit_that_would_be_penetrated_first_leads(view, form, order):
    floor, wall = view(rectangle(form, -20, 2, 40, 4)), view(rectangle(form, 2, -20, 4, 22))
    world, mover = World([floor, wall][::order]), view(box(0, 0, 2, 2))
    for delta, expected in ((1, 5), [floor, wall]), ((5, 1), [wall, floor]):
        assert [hit.collider for hit in world.sweep_all(mover, view.vector(delta))] == expected
        assert world.sweep(mover, view.vector(delta)).collider is expected[0]


@pytest.mark.parametrize("x", [0, 0.1, 16_777_217, 99_999_990.3, -99_999_990.3])
def test_the_index_keeps_pairs_that_touch_within_the_tolerance(x):
    a, b = box(x, x, 1, 1), Collider(Circle(1), (x + 2 + 8e-7, x + 0.5))
    world = World([a, b, *(box(x - 3 * i, x - 5, 1, 1) for i in range(100))])
    assert list(world.pairs()) == [(a, b, TOUCHING)]
    assert list(world.at_point((x - 8e-7, x))) == [a]
    assert world.raycast((x - 1, x + 1), (x + 0.5, x + 1)).fraction == near(2 / 3)


def test_an_empty_world():
    world, visitor = World(), box(0, 0, 1, 1)
    assert world.pairs().ids.shape == (0, 2)
    assert not any([world.events(), world.colliding(visitor), world.at_point((0, 0)), world.blocked(visitor)])
    assert world.raycast((0, 0), (1, 1)) is world.sweep(visitor, (1, 1)) is world.nearest((0, 0), 9) is None
    assert [len(array) for array in world.raycast_many(np.zeros((0, 2)), np.zeros((0, 2)))] == [0, 0]
    assert world.move(visitor, (3, 4)).position == (3, 4)


def test_a_batch_places_colliders_of_any_world_or_none():
    colliders = [box(0, 0, 1, 1) for _ in range(3)]
    worlds, batch = [World(colliders[:1]), World(colliders[1:2])], Batch(colliders)
    batch.place(np.arange(12, dtype=np.int32).reshape(2, 6).T[::2], np.array([0, 90, 180], np.float32))
    batch.positions()[:] = batch.angles()[:] = 0
    assert [(each.position, each.angle) for each in colliders] == [((0, 6), 0), ((2, 8), 90), ((4, 10), 180)]
    assert list(worlds[1].at_point((1.5, 8.5))) == [colliders[1]]
    batch.place(enabled=np.array([True, False, True]))
    assert not worlds[1].at_point((1.5, 8.5))
    worlds[0].remove(colliders[0])
    worlds[1].add(colliders[2])
    colliders[0].x = 7
    batch.place(angles=np.zeros(3))
    assert batch.positions().tolist() == [[7, 6], [2, 8], [4, 10]]
    assert list(worlds[1].at_point((4.5, 10.5))) == [colliders[2]]


@pytest.mark.parametrize("bad", [np.nan, np.inf, 1e10])
def test_one_bad_row_places_nothing(bad):
    batch = Batch([box(0, 0, 1, 1) for _ in range(3)])
    with pytest.raises(ValueError, match="positions"):
        batch.place(np.array([[1, 1], [2, 2], [3, bad]]), np.ones(3))
    with pytest.raises(ValueError, match="angles"):
        batch.place(np.ones((3, 2)), np.array([1, 2, np.nan]))
    assert not batch.positions().any()
    assert not batch.angles().any()


@pytest.mark.parametrize("shape", [Box(0, 0), Circle(0), Mask.blank(1, 1, solid=True)])
def test_nearest_takes_infinity_for_no_limit(shape):
    empty = Collider(Mask.blank(3, 3))
    assert World().nearest((0, 0), math.inf) is None
    assert World([empty]).nearest((0, 0), math.inf) is None
    world = World([Collider(shape, (1e9, 1e9 - 50 * index)) for index in range(30)])
    assert world.nearest((-1e9, 1e9), 1e9) is None
    found, distance = world.nearest((-1e9, -1e9), math.inf)
    assert found is world[29] and distance == pytest.approx(math.hypot(2e9, 2e9 - 50 * 29), abs=1e-3)


def test_nearest_finds_a_collider_at_exactly_max_distance():
    slanted = Collider(Capsule((0, 0), (3, 4), 0), (-2, -2))
    assert World([slanted]).nearest((-2, 3), 3) == (slanted, 3)


def test_hits_at_one_fraction_go_by_id_though_their_distances_differ_in_the_last_bit():
    ties = 0
    for length in range(3, 60):
        farther, nearer = (Collider(Circle(0), (x, 0)) for x in (math.nextafter(1.9, 2), 1.9))
        world, ray = World([farther, nearer]), ((0, 0), (length, 0))
        tied = farther.raycast(*ray).fraction == nearer.raycast(*ray).fraction
        expected = [farther, nearer] if tied else [nearer, farther]
        assert [hit.collider for hit in world.raycast_all(*ray)] == expected
        assert world.raycast(*ray).collider is expected[0]
        ties += tied
    assert 0 < ties < 57

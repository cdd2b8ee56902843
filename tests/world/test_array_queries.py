"""Each array call gives the bits of the loop of single calls, on any number of threads."""

import copy
import itertools
import pickle

import numpy as np
import pytest

from abut import Batch, Circle, Collider, World
from support import brute
from support.effort import rounds
from support.oracle import SEPARATED
from support.scenes import FAR, box, lattice_collider, lattice_point, point_in, random_collider, random_shape

MISS = (1, -1, (0, 0), (0, 0))


def flagged_world(rng, count, center=(0, 0), reach=40):
    return World(random_collider(rng, None, center, reach, **brute.random_flags(rng)) for _ in range(count))


def lattice_world(rng, count):
    return World(lattice_collider(rng, reach=12, thin=False) for _ in range(count))


def rows_of(hits):
    columns = hits.fractions.tolist(), hits.ids.tolist(), map(tuple, hits.points.tolist())
    return list(zip(*columns, map(tuple, hits.normals.tolist()), strict=True))


def row_of(hit):
    return (hit.fraction, hit.collider.id, hit.point, hit.normal) if hit else MISS


def bits(rows):
    """Unlike `==`, this tells 0.0 from -0.0."""
    return [np.hstack(row).astype(float).tobytes() for row in rows]


# Pairs


def pairs_between(world, first, second):
    def fits(a, b):
        return a.layer & first and b.layer & second and (a.id < b.id or not (b.layer & first and a.layer & second))

    live = brute.selected(world, None)
    candidates = [(a, b) for a, b in itertools.permutations(live, 2) if fits(a, b) and not (a.static and b.static)]
    return [(a, b, kind) for a, b in candidates if (kind := a.collision_kind(b)) is not SEPARATED]


def test_pairs_between_two_sets_of_layers(rng):
    for _ in rounds(40):
        world, between = flagged_world(rng, 40, reach=25), tuple(rng.choices(brute.LAYER_SETS, k=2))
        found, expected = world.pairs(between=between), pairs_between(world, *between)
        assert list(found) == expected
        assert found.ids.tolist() == [[a.id, b.id] for a, b, _ in expected]


def test_between_ignores_what_each_collides_with_and_leaves_events_alone():
    enemy, bullet = box(0, 0, 2, 2, layer=2, collides_with=0), box(1, 1, 2, 2, layer=4, collides_with=0)
    world = World([enemy, bullet])
    assert [pair[:2] for pair in world.pairs(between=(4, 2))] == [(bullet, enemy)]
    assert [pair[:2] for pair in world.pairs(between=[6, 6])] == [(enemy, bullet)]
    assert (world.pairs(), world.pairs(between=(2, 2)), world.events()) == ([], [], [])


@pytest.mark.parametrize("between", [None, (2, 1)])
def test_contacts_are_those_of_each_pair(rng, between):
    for _ in rounds(6):
        for world in flagged_world(rng, 60, rng.choice([(0, 0), FAR]), 25), lattice_world(rng, 40):
            pairs = world.pairs(between=between, contacts=True)
            assert pairs == world.pairs(between=between)
            contacts = [a.contact(b) for a, b, _ in pairs]
            expected = [(contact.point, contact.normal, contact.depth) for contact in contacts]
            assert bits(zip(pairs.points, pairs.normals, pairs.depths, strict=True)) == bits(expected)


def test_pairs_have_contacts_only_on_request():
    assert not hasattr(World().pairs(), "normals")
    empty = World().pairs(contacts=True)
    assert (empty.points.shape, empty.normals.shape, empty.depths.shape) == ((0, 2), (0, 2), (0,))


@pytest.mark.parametrize("between", [3, (1,), (1, 2, 3), "ab", b"ab", {1, 2}, (1.5, 2), (1, None), (1, 1 << 64)])
def test_a_bad_between_is_refused(between):
    with pytest.raises((TypeError, ValueError), match="between"):
        World().pairs(between=between)


# Sweeps


def test_sweep_many_is_the_sweep_of_each(rng):
    for _ in rounds(12):
        world = flagged_world(rng, 50, rng.choice([(0, 0), FAR]), 60)
        members = rng.sample(list(world), 35)
        deltas = [point_in(rng, rng.choice([0, 5, 60, 2000])) for _ in members]
        options = {"layers": rng.choice([None, None, 1, ~1]), "ignore": rng.sample(list(world), rng.choice([0, 9]))}
        expected = [row_of(m.enabled and world.sweep(m, d, **options)) for m, d in zip(members, deltas, strict=True)]
        assert bits(rows_of(world.sweep_many(Batch(members), deltas, **options))) == bits(expected)
        world._validate()


def test_sweep_many_of_short_paths_in_a_wide_world(rng):
    """Neighbours share a small index here, and the latecomers are in a tree of their own."""
    for _ in rounds(3):
        world = flagged_world(rng, 700, rng.choice([(0, 0), FAR]), 900)
        world.pairs()
        world.add(Collider(Circle(3), member.position) for member in rng.sample(list(world), 20))
        deltas = [point_in(rng, 40) for _ in world]
        expected = [row_of(m.enabled and world.sweep(m, d)) for m, d in zip(world, deltas, strict=True)]
        assert bits(rows_of(world.sweep_many(Batch(world), deltas))) == bits(expected)
        assert 0 < expected.count(MISS) < len(world)
        world._validate()


def test_sweep_many_where_ties_abound(rng):
    for _ in rounds(15):
        world = lattice_world(rng, 12)
        deltas = [lattice_point(rng, 12) for _ in world]
        expected = [row_of(world.sweep(member, delta)) for member, delta in zip(world, deltas, strict=True)]
        assert bits(rows_of(world.sweep_many(Batch(world), deltas))) == bits(expected)


def first_meeting(world, member, deltas, layers, ignore):
    """By sweeping past each other collider that moves along the difference of their deltas."""
    if not member.enabled:
        return MISS
    moving = [other for other, delta in deltas.items() if any(delta)]
    standing = world.sweep(member, deltas[member], layers=layers, ignore=[*ignore, *moving])
    found = [row_of(standing)] if standing else []
    for other in set(brute.selected(world, layers, member)).intersection(moving).difference(ignore):
        if hit := member.sweep(np.subtract(deltas[member], deltas[other]), other):
            point = tuple(np.add(hit.point, np.multiply(deltas[other], hit.fraction)).tolist())
            found.append((hit.fraction, other.id, point, hit.normal))
    return min(found, key=lambda row: (row[0], not member.overlaps(world[row[1]]), row[1]), default=MISS)


@pytest.mark.parametrize(("reach", "travel"), [(50, 20), (150, 600), (400, 5000)])
def test_together_agrees_with_brute_force_on_relative_motion(rng, reach, travel):
    met_movers = 0
    for _ in rounds(4):
        world, drift = flagged_world(rng, 70, rng.choice([(0, 0), FAR]), reach), point_in(rng, rng.choice([0, 9000]))
        deltas = {member: point_in(rng, travel, drift) for member in rng.sample(list(world), 60)}
        deltas |= dict.fromkeys(rng.sample(list(deltas), 5), (0, 0))
        options = {"layers": rng.choice([None, -1]), "ignore": rng.sample(list(world), rng.choice([0, 9]))}
        hits = world.sweep_many(Batch(deltas), list(deltas.values()), together=True, **options)
        assert rows_of(hits) == [first_meeting(world, member, deltas, **options) for member in deltas]
        world._validate()
        met_movers += np.count_nonzero((Batch(deltas).rows(hits.ids) >= 0) & (hits.fractions > 0))
    assert met_movers > 0


def test_together_where_ties_abound(rng):
    for _ in rounds(20):
        world = lattice_world(rng, 10)
        deltas = {member: rng.choice([(0, 0), (8, 0), (0, -8), lattice_point(rng, 12)]) for member in world}
        hits = world.sweep_many(Batch(deltas), list(deltas.values()), together=True)
        assert rows_of(hits) == [first_meeting(world, member, deltas, None, ()) for member in deltas]


def test_two_that_cross_in_mid_frame_meet_only_together():
    world = World([Collider(Circle(1), (-10, 0)), Collider(Circle(1), (10, 0))])
    batch, deltas = Batch(world), [(20, 40), (-20, 40)]
    assert rows_of(world.sweep_many(batch, deltas)) == [MISS, MISS]
    hits = world.sweep_many(batch, deltas, together=True)
    assert rows_of(hits) == [(0.45, 1, (0, 18), (-1, 0)), (0.45, 0, (0, 18), (1, 0))]
    assert batch.positions().tolist() == [[-10, 0], [10, 0]]


def test_one_that_runs_away_is_not_hit_together():
    world = World([box(0, 0, 2, 2), box(5, 0, 2, 2)])
    assert world.sweep_many(Batch(world), [(9, 0), (9, 0)]).ids.tolist() == [1, -1]
    assert world.sweep_many(Batch(world), [(9, 0), (9, 0)], together=True).ids.tolist() == [-1, -1]


@pytest.mark.parametrize("together", [False, True])
def test_a_family_never_meets_itself(together):
    parent, child, stranger = box(0, 0, 4, 4, layer=1), box(0, 0, 4, 4, layer=2), box(9, 0, 4, 4, layer=2)
    child.attach(parent, (1, 0))
    world = World([parent, child, stranger])
    assert world.sweep_many(Batch([parent, child]), [(9, 0), (-1, 0)], together=together).ids.tolist() == [2, -1]
    assert world.pairs() == world.pairs(between=(1, 2)) == world.colliding(child, layers=1) == []


def test_an_empty_batch_has_no_rows():
    hits = World().sweep_many(Batch([]), [], together=True)
    assert (len(hits), hits.fractions.shape, hits.ids.shape, hits.points.shape) == (0, (0,), (0,), (0, 2))


@pytest.mark.parametrize(
    "deltas", [[(1, 2)], [1, 2], [(1, 2), (np.nan, 0)], [(1, 2), (2e9, 0)], [("a", "b")] * 2, None]
)
def test_bad_deltas_are_refused(deltas):
    world = World([box(0, 0, 1, 1), box(5, 0, 1, 1)])
    with pytest.raises((TypeError, ValueError), match="deltas"):
        world.sweep_many(Batch(world), deltas)


def test_a_batch_that_is_not_all_in_the_world_is_refused():
    world, other = World([box(0, 0, 1, 1), box(5, 0, 1, 1)]), World([box(0, 0, 1, 1), box(5, 0, 1, 1)])
    batch, deltas = Batch(world), np.ones((2, 2))
    world.sweep_many(batch, deltas)
    world.remove(world[1])
    for strangers in batch, Batch(other), Batch([world[0], other[0]]), Batch([box(0, 0, 1, 1), world[0]]):
        with pytest.raises(ValueError, match="batch must be in this world"):
            world.sweep_many(strangers, deltas)
    with pytest.raises(TypeError, match="batch must be a Batch"):
        world.sweep_many(list(other), deltas)


def test_any_thread_count_gives_the_same_arrays(rng):
    shapes = [random_shape(rng) for _ in range(30)]
    poses = [(rng.choice(shapes), point_in(rng, 1500), rng.choice([1, 2, 3])) for _ in range(9000)]
    deltas, results = [point_in(rng, 200) for _ in range(2001)], []
    for threads in 1, 2, 5:
        world = World((Collider(shape, at, layer=layer) for shape, at, layer in poses), threads=threads)
        batch, pairs = Batch(list(world)[:2001]), world.pairs(between=(3, 3), contacts=True)
        arrays = [array.tobytes() for array in (pairs.ids, pairs.points, pairs.normals, pairs.depths)]
        results.append([*arrays, world.sweep_many(batch, deltas), world.sweep_many(batch, deltas, together=True)])
    assert results[0] == results[1] == results[2]


# Results


def overlapping_three():
    return World([box(0, 0, 4, 4, layer=1), box(3, 1, 4, 4, layer=2), Collider(Circle(2), (8, 2), layer=1)])


def test_results_cannot_be_changed():
    world = overlapping_three()
    pairs, hits = world.pairs(contacts=True), world.sweep_many(Batch(world), np.ones((3, 2)))
    for result, names in (pairs, "points normals depths"), (hits, "fractions ids points normals"):
        for name in names.split():
            with pytest.raises(ValueError, match="read-only"):
                getattr(result, name)[0] = 0
            with pytest.raises(ValueError, match="WRITEABLE"):
                getattr(result, name).setflags(write=True)
            with pytest.raises(AttributeError):
                setattr(result, name, None)
        with pytest.raises(TypeError, match="cannot be changed"):
            result.__setstate__(result.__reduce__()[2])


@pytest.mark.parametrize("again", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_results_are_stored_whole(again):
    world = overlapping_three()
    pairs, hits = world.pairs(between=(2, 1), contacts=True), world.sweep_many(Batch(world), np.ones((3, 2)))
    assert pairs.ids.tolist() == [[1, 0], [1, 2]]
    stored = again(pairs)
    for name in "ids", "kinds", "points", "normals", "depths":
        assert np.array_equal(getattr(stored, name), getattr(pairs, name))
    assert again(hits) == hits != world.sweep_many(Batch(world), np.ones((3, 2)), layers=0)
    assert rows_of(again(hits)) == rows_of(hits)


def test_a_stored_column_of_the_wrong_length_is_refused():
    world = overlapping_three()
    for result in world.pairs(contacts=True), world.sweep_many(Batch(world), np.ones((3, 2))):
        restore, arguments, state = result.__reduce__()
        with pytest.raises(ValueError, match="normals"):
            restore(*arguments).__setstate__(state | {"normals": state["normals"][:-1]})


# Rays and rows


def test_one_point_stands_for_all_the_starts_or_all_the_ends(rng):
    world, point = flagged_world(rng, 40), point_in(rng, 60)
    for count in 0, 1, 2, 50:
        others = np.reshape([point_in(rng, 60) for _ in range(count)], (count, 2))
        repeated = np.tile(point, (count, 1))
        assert np.array_equal(world.raycast_many(point, others), world.raycast_many(repeated, others))
        assert np.array_equal(world.raycast_many(others, point), world.raycast_many(others, repeated))
    with pytest.raises(ValueError, match="ends"):
        world.raycast_many(point, point)
    with pytest.raises(ValueError, match="starts"):
        world.raycast_many((np.nan, 0), [point])


def test_rows_finds_each_id_in_any_shape(rng):
    world = World(box(0, 0, 1, 1) for _ in range(3000))
    members = rng.sample(list(world), 1000)
    batch = Batch(members)
    world.remove(*members[:200])
    world.add(*members[:100])
    row_by_id = {member.id: row for row, member in enumerate(members) if member.id is not None}
    ids = np.array([*range(-3, 3195), -(2**63), 2**63 - 1])
    expected = np.array([row_by_id.get(id, -1) for id in ids.tolist()])
    assert np.array_equal(batch.rows(ids), expected)
    assert np.array_equal(batch.rows(ids.reshape(4, -1, 2).T), expected.reshape(4, -1, 2).T)
    assert batch.rows(members[500].id).tolist() == 500
    assert batch.rows(np.array([members[500].id], np.uint16)).tolist() == [500]
    assert (batch.rows([]).shape, batch.rows(World().pairs().ids).shape) == ((0,), (0, 2))
    assert Batch([]).rows([0, -1]).tolist() == Batch([box(0, 0, 1, 1)]).rows([0, -1]).tolist() == [-1, -1]


@pytest.mark.parametrize("ids", [[0.5], [True], "0", None, [[0], [0, 1]], [2**70]])
def test_rows_refuses_what_are_not_ids(ids):
    with pytest.raises((TypeError, ValueError), match="ids"):
        Batch([]).rows(ids)


def test_rows_refuses_members_of_several_worlds():
    worlds = [World([box(0, 0, 1, 1)]) for _ in range(2)]
    with pytest.raises(ValueError, match="several worlds"):
        Batch([world[0] for world in worlds]).rows([0])


@pytest.mark.parametrize("bystanders", [0, 9000], ids=["few", "many"])
def test_place_puts_each_row_where_it_was_told_and_children_follow(bystanders):
    grandchild, child, root, follower, outsider = family = [box(0, 0, 1, 1) for _ in range(5)]
    for member, parent in (child, root), (grandchild, child), (follower, child), (outsider, root):
        member.attach(parent, (10, 0))
    others = [box(3 * index, 900, 1, 1) for index in range(bystanders)]
    world, batch = World(family[:4] + others, threads=2), Batch(family[:3] + others)
    world.pairs()
    positions, angles = batch.positions(), batch.angles()
    positions[:3], angles[:3] = [(7, 7), (50, 0), (100, 0)], [5, 90, 180]
    batch.place(positions, angles)
    assert (batch.positions().tolist(), batch.angles().tolist()) == (positions.tolist(), angles.tolist())
    assert (follower.position, follower.angle, outsider.position) == ((50, 10), 90, (90, 0))
    assert world.at_point((49.5, 10.5)) == [follower]
    root.y += 1
    assert child.position == (50, 1)
    world._validate()

"""`move_many` and `blocked_many` against the loops of single calls."""

import copy
import itertools
import pickle

import numpy as np
import pytest

from abut import Batch, Circle, Collider, World
from support.effort import rounds
from support.scenes import any_anchor, box, point_in, random_collider


def scene(rng, count, threads=1, *, blocking=0.0, attached=0.0):
    """A world of walls and members, and the members, in no order of id."""
    anchor, reach = any_anchor(rng), 12 * count**0.5
    walls = [
        random_collider(rng, None, anchor, reach, blocks=True, static=rng.random() < 0.7, layer=rng.choice([1, 1, 2]))
        for _ in range(count // 8)
    ]
    for wall in walls[::5]:
        wall.one_way = (0, -1)
    members = [
        random_collider(
            rng, None, anchor, reach, thin=False, enabled=rng.random() < 0.9, blocks=rng.random() < blocking
        )
        for _ in range(count)
    ]
    for member in members[::7]:
        member.collides_with = ~2
    children = []
    for index, member in enumerate(members):
        if rng.random() < attached:
            children.append(random_collider(rng, blocks=rng.random() < blocking))
            children[-1].attach(member, point_in(rng, 5))
        elif index and rng.random() < attached * blocking:
            member.attach(rng.choice(members[:index]), point_in(rng, 20))
    world = World(walls + members + children, threads=threads)
    rng.shuffle(members)
    return world, members


def poses(world):
    return [(collider.position, collider.angle, collider.scale) for collider in world]


def single_moves(world, members, deltas, **options):
    rows = []
    for member, delta in zip(members, deltas, strict=True):
        move = world.move(member, delta, **options) if member.enabled else None
        hit = move.hits[0] if move and move.hits else None
        first = (hit.collider.id, hit.normal) if hit else (-1, (0.0, 0.0))
        rows.append((member.position, bool(move and move.stuck), *first))
    types = float, bool, np.int64, float
    return [np.array(column, dtype) for column, dtype in zip(zip(*rows, strict=True), types, strict=True)]


@pytest.mark.parametrize(
    ("count", "threads", "blocking", "attached"),
    [(2100, 2, 0, 0.1), *itertools.product([9, 150], [1], [0, 0.5], [0, 0.3])],
)
def test_move_many_is_the_loop_of_moves(rng, count, threads, blocking, attached):
    for _ in rounds(max(1, 150 // count)):
        world, members = scene(rng, count, threads, blocking=blocking, attached=attached)
        twin_world, twins = copy.deepcopy((world, members))
        batch = Batch(members)
        for _ in range(2):
            deltas = [point_in(rng, rng.choice([0, 3, 3, 20, 200])) for _ in members]
            ignored = [collider.id for collider in rng.sample(list(world), rng.choice([0, 4]))]
            options = {"slide": rng.random() < 0.7, "slip": rng.choice([0, 0, 2])}
            moves = world.move_many(batch, deltas, ignore=[world[id] for id in ignored], **options)
            expected = single_moves(twin_world, twins, deltas, ignore=[twin_world[id] for id in ignored], **options)
            for got, wanted in zip([moves.positions, moves.stuck, moves.ids, moves.normals], expected, strict=True):
                assert (got.shape, got.tobytes()) == (wanted.shape, wanted.tobytes())
            assert poses(world) == poses(twin_world)
        assert world.pairs().ids.tolist() == twin_world.pairs().ids.tolist()


def test_a_row_meets_the_rows_before_it_where_they_have_gone():
    first, second = box(0, 0, 2, 2, blocks=True), box(10, 0, 2, 2, blocks=True)
    moves = World([first, second]).move_many(Batch([first, second]), [(6, 0), (-6, 0)])
    assert moves.positions.tolist() == [[6, 0], [8, 0]]
    assert moves.ids.tolist() == [-1, first.id]
    assert moves.normals.tolist() == [[0, 0], [1, 0]]


def test_the_result_is_a_value():
    member = box(0, 0, 2, 2)
    moves = World([member, box(5, -9, 1, 18, blocks=True)]).move_many(Batch([member]), [(9, 1)])
    assert pickle.loads(pickle.dumps(moves)) == moves
    assert (len(moves), moves.stuck.dtype, moves.ids.dtype) == (1, bool, np.int64)
    with pytest.raises(ValueError, match="read-only"):
        moves.positions[0] = 0


def test_nothing_asked_gives_empty_arrays():
    world = World([box(0, 0, 1, 1, blocks=True)])
    assert world.move_many(Batch([]), []).positions.shape == (0, 2)
    assert world.blocked_many(box(0, 0, 1, 1), []).shape == (0,)
    assert world.separate(Batch([])) == 0


@pytest.mark.parametrize("blocks", [False, True])
def test_a_refused_call_moves_no_member(blocks):
    members = [Collider(Circle(1), (9e8, 10 * row), blocks=blocks) for row in range(3)]
    child, outsider = Collider(Circle(1)), Collider(Circle(1))
    child.attach(members[0], (0.1, 3))
    world, batch = World([*members, child]), Batch(members)
    before, checksum, fine = poses(world), world.checksum(), [(1, 1)] * 3
    refusals = [
        (ValueError, "deltas", batch, fine[:2], {}),
        (ValueError, r"deltas\[2\]", batch, [*fine[:2], (np.nan, 0)], {}),
        (TypeError, "deltas", batch, [("a", "b")] * 3, {}),
        (ValueError, "deltas must keep", batch, [*fine[:2], (2e8, 0)], {}),
        (ValueError, "slip", batch, fine, {"slip": -1}),
        (TypeError, "ignore", batch, fine, {"ignore": [1]}),
        (TypeError, "batch", members, fine, {}),
        (ValueError, "batch", Batch([*members[:2], outsider]), fine, {}),
    ]
    for error, words, given, deltas, options in refusals:
        with pytest.raises(error, match=words):
            world.move_many(given, deltas, **options)
        assert (poses(world), world.checksum()) == (before, checksum)
    with pytest.raises(ValueError, match="batch"):
        World().move_many(batch, fine)
    assert world.at_point(before[3][0]) == [child]


@pytest.mark.parametrize(("count", "threads"), [(20, 1), (2500, 2)])
def test_blocked_many_is_the_loop_of_blocked(rng, count, threads):
    for _ in rounds(4):
        world, members = scene(rng, 100, threads, blocking=0.5, attached=0.2)
        asker = rng.choice([rng.choice(members), random_collider(rng), random_collider(rng, "mask")])
        places = [point_in(rng, 100, members[0].position) for _ in range(count)]
        ignored, before = rng.sample(list(world), 5), asker.position
        flags = world.blocked_many(asker, places, ignore=ignored)
        assert asker.position == before
        expected = []
        for asker.position in places:
            expected.append(world.blocked(asker, ignore=ignored))
        assert flags.dtype == bool
        assert flags.tolist() == expected

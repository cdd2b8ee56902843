"""What the broad phase does only in large or awkward scenes: rebuilds that are spread out, and further pruning."""

import numpy as np
import pytest

from abut import Batch, Box, Capsule, Circle, Collider, Mask, Polygon, World
from support import brute
from support.effort import rounds
from support.processes import run_module
from support.scenes import FAR, any_angle, box, point_in, twin
from support.world_strain import COUNT, SIDE, boxes_meeting, fresh_pairs, spawn


@pytest.mark.parametrize("threads", [1, 2])
def test_frames_of_a_drifting_crowd(rng, threads):
    world = World((spawn(rng) for _ in range(COUNT)), threads=threads)
    batch, noise = Batch(world), np.random.RandomState(rng.getrandbits(32))
    positions, velocities = batch.positions(), noise.randint(-2, 3, (COUNT, 2))
    for frame in rounds(45):
        positions += velocities
        positions[noise.randint(COUNT, size=10)] = noise.randint(SIDE, size=(10, 2))
        batch.place(positions, enabled=noise.rand(COUNT) > 0.001)
        found = world.pairs().ids
        world._validate()
        if frame % 8 == 0:
            assert np.array_equal(found, fresh_pairs(world))


@pytest.mark.parametrize(
    ("static_share", "removals"), [(0, 1), (0.99, 1), (0.01, 3)], ids=["moving", "static", "shrinking"]
)
def test_single_changes_between_single_queries(rng, static_share, removals):
    members = [spawn(rng, static=rng.random() < static_share) for _ in range(COUNT)]
    world = World(members)
    for step in range(COUNT // 2 - 100 if removals > 1 else COUNT + 2000):
        for _ in range(removals):
            place = rng.randrange(len(members))
            members[place], members[-1] = members[-1], members[place]
            world.remove(members.pop())
        members.append(spawn(rng, static=rng.random() < static_share))
        world.add(members[-1])
        changed = rng.choice(members)
        changed.x += rng.choice([1, 300])
        changed.static ^= step % 50 == 0
        found = world.colliding(changed)
        if step % 1000 == 0:
            world._validate()
            assert found == boxes_meeting(world, changed)
        if step % 14_000 == 0:
            assert np.array_equal(world.pairs().ids, fresh_pairs(world))


@pytest.mark.parametrize("steps", [1, 2, 3, 4])
@pytest.mark.parametrize("leavers", ["first", "last", "any"])
def test_a_store_that_is_partly_compacted(rng, steps, leavers):
    """Compaction starts once over half of the slots are empty, and takes a step at each removal from then on."""
    members = [spawn(rng) for _ in range(COUNT)]
    world = World(members)
    state, checksum = world.save(), world.checksum()
    order = {"first": members, "last": members[::-1], "any": rng.sample(members, COUNT)}[leavers]
    ids = [member.id for member in order]
    gone = COUNT // 2 + 4 + steps
    world.pairs()
    for member in members[::7]:
        member.x += 300
    world.remove(order[:gone])
    world._validate()
    assert [world[id] for id in ids[gone:]] == order[gone:]
    for id in ids[:gone:5]:
        with pytest.raises(KeyError):
            world[id]
    assert list(world) == sorted(order[gone:], key=lambda member: member.id)
    if steps % 2:
        world.add(spawn(rng) for _ in range(100))
    pairs = world.pairs()
    assert np.array_equal(pairs.ids, fresh_pairs(world))
    assert [[pair.a.id, pair.b.id] for pair in pairs] == pairs.ids.tolist()
    world.restore(state)
    world._validate()
    assert list(world) == members and world.checksum() == checksum


SPRAWLING = {
    "capsule": lambda: Capsule((-150, -150), (150, 150), 1),
    "segment": lambda: Capsule((0, -150), (0, 150), 0),
    "box": lambda: Box(400, 5),
    "circle": lambda: Circle(100),
    "sliver": lambda: Polygon([(-150, -150), (150, 150), (10, 0)]),
    "hook": lambda: Polygon([(-99, -99), (99, -99), (99, 99), (95, 99), (95, -95)]),
    "cross": lambda: Mask(np.eye(250, dtype=bool) | np.eye(250, dtype=bool)[::-1]),
}


@pytest.mark.parametrize("center", [(0, 0), FAR], ids=["near", "far"])
@pytest.mark.parametrize("name", SPRAWLING)
def test_a_shape_that_fills_little_of_its_box_misses_no_tile(rng, name, center):
    corners = np.indices((50, 50)).reshape(2, -1).T * 5 - 125 + center
    tiles = [box(x, y, 5, 5, static=True) for x, y in corners.tolist()]
    world = World(tiles)
    for angle in 0, 90, 45, any_angle(rng):
        asker = Collider(SPRAWLING[name](), center, angle=angle, origin="center", scale=rng.choice([1, -1]))
        asker.x += rng.choice([0, 9e-7, 2.5, rng.uniform(-30, 30)])
        expected = list(filter(asker.intersects, tiles))
        assert world.colliding(asker) == expected != []
        assert world.overlapping(asker) == list(filter(asker.overlaps, expected))
        world.add(asker)
        assert [pair.a for pair in world.pairs()] == expected
        world.remove(asker)
    movers = World([asker, *(twin(tile, scale=0.9) for tile in tiles)])
    assert [pair.b for pair in movers.pairs()] == list(filter(asker.intersects, list(movers)[1:]))


@pytest.mark.parametrize("static_share", [0, 0.3])
def test_a_heap_that_mostly_does_not_meet_itself(rng, static_share):
    def member():
        flags = brute.random_flags(rng) if rng.random() < 0.02 else {"layer": 1, "collides_with": 2}
        return Collider(Circle(3), point_in(rng, 5), **flags | {"static": rng.random() < static_share})

    world = World([*(member() for _ in range(600)), Collider(Circle(2), layer=2)])
    for _ in range(2):
        brute.check_pairs(world)
        on_two = [member for member in brute.selected(world, 2) if not member.layer & 1]
        found = {(a, b) for a, b, _ in world.pairs(between=(2, 1)) if a in on_two}
        expected = {(a, b) for a in on_two for b in world.colliding(a, layers=1) if not (a.static and b.static)}
        assert found == expected != set()
        world.add(*(member() for _ in range(40)))


def test_a_rebuild_and_a_search_by_layers_can_be_tried_again_when_memory_runs_out(rng):
    pytest.importorskip("_testcapi")
    assert int(run_module("support.world_strain", "rebuilds", str(rng.random()))) > 14

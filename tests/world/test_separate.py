"""Pushing a crowd apart."""

import copy

import numpy as np
import pytest

from abut import Batch, Box, Capsule, Circle, Collider, Mask, Polygon, World
from support.effort import rounds
from support.oracle import TOUCHING
from support.processes import run_module
from support.report import case
from support.scenes import FAR, PAIRS, any_anchor, box, point_in, random_collider, twin
from support.vectors import add, near

SHAPES = {
    "circle": Circle(8),
    "box": Box(14, 14),
    "tall box": Box(8, 30),
    "capsule": Capsule((0, -8), (0, 8), 5),
    "polygon": Polygon([(0, 0), (16, 0), (16, 14), (8, 6), (0, 14)]),
    "mask": Mask.from_text("..####../.######./##.##.##/########/.#.##.#./#......#"),
}
each_shape = pytest.mark.parametrize("name", SHAPES)


def member(name, position, **options):
    return Collider(SHAPES[name], position, origin="center", scale=2 if name == "mask" else 1, **options)


def greatest_depth(world, members):
    members = set(members)
    return max((a.contact(b).depth for a, b, _ in world.pairs() if a in members and b in members), default=0)


@each_shape
@pytest.mark.parametrize("spread", [0, 10])
def test_a_heap_comes_apart(rng, name, spread):
    members = [member(name, point_in(rng, spread, (500, 500))) for _ in range(200)]
    world, batch = World(members), Batch(members)
    for _ in range(200 if name == "tall box" else 120):  # long parallel sides push each other along one axis
        depth = world.separate(batch)
    assert depth == near(greatest_depth(world, members), 1e-9)
    assert depth < 0.5
    assert np.ptp(batch.positions(), axis=0).max() < 600, "it flew apart, or spread in a row"


@pytest.mark.parametrize(("first", "second"), PAIRS)
def test_two_part_by_their_contact_and_the_lighter_goes_farther(rng, first, second):
    for _ in rounds(20):
        a, b = random_collider(rng, first, reach=3), random_collider(rng, second, reach=3)
        contact, starts = a.contact(b), (a.position, b.position)
        with case(a=twin(a), b=twin(b)):
            assert World([a, b]).separate(Batch([a, b]), weights=[1, 3]) == 0
            if contact is None or contact.kind is TOUCHING:
                assert (a.position, b.position) == starts
            else:
                assert a.position == near(add(starts[0], contact.normal, 0.75 * contact.depth))
                assert b.position == near(add(starts[1], contact.normal, -0.25 * contact.depth))


@each_shape
@pytest.mark.parametrize("spot", [(0, 0), FAR])
@pytest.mark.parametrize("count", [2, 3, 7])
def test_members_on_one_spot_part(name, spot, count):
    members = [member(name, spot) for _ in range(count)]
    assert World(members).separate(Batch(members), iterations=200) < 1e-3


@each_shape
@pytest.mark.parametrize("blocks", [False, True])
def test_no_member_is_squeezed_through_a_hair(rng, name, blocks):
    corners = [(-40, -40), (40, -40), (40, 40), (-40, 40)]
    pen = [Collider(Capsule(corners[side - 1], corners[side], 0), blocks=True, static=side < 2) for side in range(4)]
    members = [member(name, point_in(rng, 20), blocks=blocks) for _ in range(70)]
    world, batch = World(pen + members), Batch(members)
    weights = [rng.choice([1, 1e-3, 1e6]) for _ in members]
    for _ in range(15):
        assert world.separate(batch, weights=weights) > 0
        assert np.abs(batch.positions()).max() < 40
        assert not any(one.overlaps(wall) for one in members for wall in pen)


def sprite_crowd(rng, mask):
    poses = [(point_in(rng, 70), rng.uniform(0, 360), rng.choice([2, -2, (2, -2), 3])) for _ in range(80)]
    return [Collider(mask, position, origin="center", angle=angle, scale=scale) for position, angle, scale in poses]


def test_a_crowd_of_turned_and_mirrored_sprites_parts_without_flying_apart(rng):
    members = sprite_crowd(rng, SHAPES["mask"])
    alone = [one for one in members if not any(one.overlaps(other) for other in members if other is not one)]
    world, batch, places = World(members), Batch(members), [one.position for one in alone]
    world.separate(batch)
    assert [one.position for one in alone] == places != []
    assert world.separate(batch, iterations=400) < 1e-3
    assert np.abs(batch.positions()).max() < 140


def test_a_crowd_of_edited_sprites_parts_as_one_of_new_ones(rng):
    edited = SHAPES["mask"].copy()
    edited[0, 0] = edited[7, 0] = True
    edited[0, 0] = edited[7, 0] = False
    members = sprite_crowd(rng, edited)
    crowds = members, [twin(one, shape=SHAPES["mask"]) for one in members]
    depths = [World(crowd).separate(Batch(crowd), iterations=8) for crowd in crowds]
    assert depths[0] == depths[1]
    assert [one.position for one in crowds[0]] == [one.position for one in crowds[1]]


def test_a_member_against_a_wall_makes_the_other_give_way():
    near_wall, other = Collider(Circle(5), (5, 0)), Collider(Circle(5), (9, 0))
    world = World([box(-1, -50, 1, 100, blocks=True), near_wall, other])
    assert world.separate(Batch([near_wall, other]), iterations=40) < 1e-5
    assert (*near_wall.position, *other.position) == near((5, 0, 15, 0), 1e-5)


def test_only_members_that_would_be_a_pair_are_pushed():
    def moved(first, second, prepare=lambda a, b: None):
        a, b, bystander = box(0, 0, 4, 4, **first), box(3, 0, 4, 4, **second), box(1, 1, 4, 4)
        prepare(a, b)
        assert World([a, b, bystander]).separate(Batch([a, b])) == 0
        assert bystander.position == (1, 1)
        return a.x, b.x - 3

    assert moved({}, {}) == moved({"blocks": True}, {"blocks": True}) == (-0.5, 0.5)
    assert moved({"static": True}, {}) == (0, 1)
    assert moved({"static": True}, {"static": True}) == moved({"enabled": False}, {}) == (0, 0)
    assert moved({"layer": 2}, {"collides_with": 1}) == moved({}, {}, lambda a, b: b.attach(a, (3, 0))) == (0, 0)


def test_children_follow_and_a_member_that_is_a_child_takes_its_own_push():
    parent, pusher, hat, arm, far_pusher = (box(x, 0, 4, 4) for x in (0, 3, 0, 0, 53))
    hat.attach(parent, (0, -20))
    arm.attach(parent, (50, 0))
    world = World([parent, pusher, hat, arm, far_pusher])
    assert world.separate(Batch([parent, arm, pusher, far_pusher])) == 0
    assert (parent.x, hat.position, arm.x) == (-0.5, (-0.5, -20), 49)
    assert world.at_point((-0.4, -19)) == [hat]


def test_the_depth_left_is_the_greatest_contact_among_any_sizes_and_shapes(rng):
    for _ in rounds(25):
        anchor = any_anchor(rng)
        members = [random_collider(rng, None, anchor, 90, layer=rng.choice([1, 1, 2])) for _ in range(80)]
        for one in members:
            factor, one.collides_with = rng.choice([1, 1, 1, 0.01, 0.3, 5]), rng.choice([1, 3, 3])
            one.scale = (one.scale[0] * factor, one.scale[1] * factor)
        world, batch = World(members), Batch(members)
        for iterations in (0, 1, 6):
            assert world.separate(batch, iterations=iterations) == near(greatest_depth(world, members), 1e-9)


def test_every_overlap_is_found_whatever_the_sizes(rng):
    """A lone pair among scattered members: a miss would leave it Overlapping."""
    for _ in rounds(150):
        members = [
            Collider(Circle(2 ** rng.uniform(-8, 6)), (300 * row - 3000, rng.uniform(-9e3, 9e3))) for row in range(20)
        ]
        a, b = members[:2]
        reach = 0.7 * (a.shape.radius + b.shape.radius)
        b.position = add(a.position, (rng.choice([-1, 1]), rng.choice([-1, 1])), reach)
        rng.shuffle(members)
        assert World(members).separate(Batch(members)) == 0
        assert a.collision_kind(b) is TOUCHING


def test_the_bits_do_not_depend_on_threads(rng):
    members = [member(rng.choice(["circle", "circle", "box", "mask"]), point_in(rng, 1000)) for _ in range(8200)]
    walls = [box(*point_in(rng, 1000), 60, 1, blocks=True) for _ in range(50)]
    outcomes = []
    for threads in (1, 3):
        own_walls, own = copy.deepcopy(walls), [twin(one) for one in members]
        world, batch = World(own_walls + own, threads=threads), Batch(own)
        outcomes.append((world.separate(batch), batch.positions().tobytes()))
    assert outcomes[0] == outcomes[1]


def test_a_refused_call_moves_no_member():
    members = [Collider(Circle(9), (1e9 - row, 0)) for row in range(2)]
    world, batch = World(members), Batch(members)
    refusals = [(ValueError, "within ±1e9", {}), (TypeError, "iterations", {"iterations": 1.5})]
    refusals += [(ValueError, "iterations", {"iterations": count}) for count in (-1, 10**30)]
    refusals += [(ValueError, "weights", {"weights": bad}) for bad in ([1], [1, 0], [1, -1], [1, np.nan], [np.inf, 1])]
    for error, words, options in refusals:
        with pytest.raises(error, match=words):
            world.separate(batch, **options)
        assert batch.positions().tolist() == [[1e9, 0], [1e9 - 1, 0]]
    with pytest.raises(ValueError, match="batch"):
        World().separate(batch)


def test_a_failed_allocation_moves_no_member(rng):
    pytest.importorskip("_testcapi")
    assert int(run_module("support.world_strain", "crowds", str(rng.random()))) > 3

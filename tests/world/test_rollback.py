"""Saving, restoring and checksums: the cases that the state machine is unlikely to reach."""

import copy
import gc
import pickle
import tracemalloc
import weakref

import numpy as np
import pytest

from abut import Batch, Box, Capsule, Character, Circle, Collider, Mask, Polygon, World
from support import brute
from support.effort import rounds
from support.game import described
from support.scenes import box, pixels, point_in, random_collider

CHANGES = {
    "shape": Box(2, 3),
    "position": (1, 2),
    "x": 1e-300,
    "y": 1,
    "angle": 360,
    "scale": (1, -1),
    "origin": "center",
    "layer": 1 | 1 << 63,
    "collides_with": 1,
    "blocks": True,
    "one_way": (0, -1),
    "static": True,
    "enabled": False,
}


def description(world):
    return [described(member) for member in world]


@pytest.mark.parametrize("name", CHANGES)
def test_each_attribute_is_restored_and_counts_in_the_checksum(name):
    world = World([member := box(0, 0, 2, 2)])
    before, shape, checksum, state = description(world), member.shape, world.checksum(), world.save()
    setattr(member, name, CHANGES[name])
    changed, later = description(world), world.save()
    assert world.checksum() != checksum
    world.restore(state)
    assert (description(world), world.checksum(), world[0], member.shape) == (before, checksum, member, shape)
    world.restore(later)
    assert description(world) == changed


def test_whether_the_origin_follows_the_centre_is_restored():
    world = World([member := box(0, 0, 2, 2, origin="center")])
    state = world.save()
    member.origin = (1, 1)
    world.restore(state)
    member.shape = Box(4, 4)
    assert member.origin == (2, 2)


def test_data_is_the_same_object_again_and_is_not_in_the_checksum():
    world = World([member := box(0, 0, 2, 2, data=(inventory := []))])
    checksum, state = world.checksum(), world.save()
    inventory.append("key")
    member.data = "gone"
    assert world.checksum() == checksum
    world.restore(state)
    assert (member.data is inventory, inventory) == (True, ["key"])


def test_members_ids_and_events_go_back():
    world = World([first := box(0, 0, 2, 2), second := box(1, 1, 2, 2)])
    state = world.save()
    assert len(world.events()) == 1
    world.remove(first, second)
    world.add(late := box(0, 0, 1, 1), first)
    world.restore(state)
    assert (list(world), first.id, second.id, late.world, late.id) == ([first, second], 0, 1, None, None)
    assert [(event.a, event.b, event.began) for event in world.events()] == [(first, second, True)]
    world.add(late)
    assert late.id == 2


def test_a_state_outlives_its_colliders_and_lets_them_go():
    world = World([pixels("##", data="kept")])
    state, watched = world.save(), weakref.ref(world[0])
    world.clear()
    gc.collect()
    world.restore(state)
    assert (world[0].data, world[0].shape.count) == ("kept", 2)
    world.clear()
    world.save()
    del state
    assert watched() is None


def test_a_state_that_its_own_collider_holds_is_freed():
    world = World([box(0, 0, 1, 1)])
    world[0].data = world.save()
    world.save()
    watched = weakref.ref(world)
    del world
    gc.collect()
    assert watched() is None


def test_what_cannot_be_restored_is_refused_and_changes_nothing():
    world = World([ground := pixels("####"), traveller := box(0, 0, 1, 1)])
    state = world.save()
    world.remove(traveller)
    ground.x, ground.shape[0, 0] = 5, False
    other, before = World([traveller]), description(world)
    for wrong, error in (state, ValueError), (other.save(), ValueError), (None, TypeError), (world, TypeError):
        with pytest.raises(error, match="state"):
            world.restore(wrong)
    with pytest.raises(ValueError, match="another world"):
        world.copy().restore(state)
    assert (description(world), traveller.world) == (before, other)
    other.clear()
    world.restore(state)
    assert (list(world), ground.x, ground.shape.count) == ([ground, traveller], 0, 4)


@pytest.mark.parametrize("store", [pickle.dumps, copy.deepcopy])
def test_a_state_does_not_pickle(store):
    with pytest.raises(TypeError, match="pickle the world"):
        store(World().save())


def test_pixels_go_back_and_forth_in_any_order(rng):
    for width, height in (1, 1), (64, 64), (65, 129), (1100, 700):
        ground = Collider(Mask(np.tri(height, width, dtype=bool)))
        world, saves = World([ground]), []
        for _ in rounds(25):
            brush = Collider(Circle(rng.choice([1, 9, 150])), (rng.uniform(0, width), rng.uniform(0, height)))
            rng.choice([ground.erase, ground.fill])(brush)
            if rng.random() < 0.5 or not saves:
                saves.append((world.save(), ground.shape.to_array()))
                continue
            state, expected = rng.choice(saves)
            world.restore(state)
            fresh = Collider(Mask(expected))
            assert np.array_equal(ground.shape.to_array(), expected)
            assert (ground.shape.count, ground.bounds) == (fresh.shape.count, fresh.bounds)
            assert world.checksum() == World([fresh]).checksum()
            probe = random_collider(rng, "mask", brush.position)
            assert (probe.contact(ground), probe.distance(ground)) == (probe.contact(fresh), probe.distance(fresh))


def test_a_mask_that_was_edited_while_no_member_had_it_goes_back():
    world = World([member := pixels("####")])
    mask, state = member.shape, world.save()
    member.shape = Box(1, 1)
    world.save()
    mask[1, 0] = False
    world.restore(state)
    assert (member.shape, mask.count) == (mask, 4)


def test_each_world_that_shares_a_mask_sees_the_others_edits_and_restores():
    mask = Mask.from_text("####")
    first, second = World([Collider(mask)]), World([Collider(mask), Collider(mask)])
    whole, checksum = first.save(), second.checksum()
    mask[0, 0] = False
    first.save()
    dug = second.save()
    first.restore(whole)
    assert second.checksum() == checksum
    second.restore(dug)
    assert mask.count == 3
    first.restore(whole)
    assert mask.count == 4


def test_a_large_world_with_turnover_goes_back_in_any_order(rng):
    shape = Box(3, 3)
    world, saves = World((Collider(shape, point_in(rng, 300)) for _ in range(3000)), threads=2), []
    for _ in rounds(16):
        world.remove(rng.sample(list(world), int(len(world) * rng.choice([0.001, 0.7]))))
        world.add(Collider(shape, point_in(rng, 300)) for _ in range(rng.choice([0, 5, 3000])))
        batch = Batch(world)
        batch.place(batch.positions() + 1)
        saves.append((world.save(), batch, batch.positions(), [member.id for member in world], world.pairs().ids))
        batch.place(batch.positions() + 1)
        state, batch, positions, ids, pairs = rng.choice(saves)
        world.restore(state)
        assert [member.id for member in world] == ids
        assert np.array_equal(batch.positions(), positions)
        assert np.array_equal(world.pairs().ids, pairs)
        world._validate()
    brute.check_pairs(world)


def test_a_character_on_a_lift_replays_the_same_moves():
    lift, body = box(-20, 3, 40, 2, blocks=True, one_way=(0, -1)), box(0, 0, 2, 3)
    world = World([lift, body])
    hero = Character(world, body, snap=1)

    def play():
        path = []
        for frame in range(12):
            lift.position, lift.angle = (lift.x + 0.3, lift.y - 0.7), lift.angle + 0.4
            path.append((hero.move((0.1, 0.5), drop_through=frame == 9), hero.floor, hero.floor_normal))
        return path

    hero.move((0, 1))
    state, path = world.save(), play()
    body.position = (99, 99)
    world.restore(state)
    assert (hero.floor, play()) == (lift, path)


def test_a_character_whose_collider_is_in_no_world_goes_back():
    world, body = World([box(-20, 3, 40, 2, blocks=True)]), box(0, -9, 2, 3)
    hero = Character(world, body)
    state = world.save()
    hero.move((1, 20))
    world.restore(state)
    assert (body.position, hero.on_floor) == ((0, -9), False)


def test_a_character_made_since_forgets_its_floor_and_a_state_keeps_none_alive():
    world = World([box(-20, 3, 40, 2, blocks=True), body := box(0, -9, 2, 3)])
    early = Character(world, body)
    state, watched, late = world.save(), weakref.ref(early), Character(world, body)
    del early
    late.move((0, 20))
    world.restore(state)
    assert (watched(), late.on_floor) == (None, False)


def test_attachments_go_back_however_they_were_rearranged(rng):
    for _ in rounds(40):
        family = [box(*point_in(rng, 9), 1, 1) for _ in range(9)]
        world, saves = World(family[:5]), []
        family[5].attach(family[0])
        for _ in range(30):
            child, parent = rng.sample(family, 2)
            if brute.root_of(parent) is not brute.root_of(child):
                child.attach(parent, point_in(rng, 3), angle=30)
            rng.choice(family).angle += 10
            rng.choice(family).detach() if rng.random() < 0.4 else None
            if rng.random() < 0.2:
                (world.remove if parent in world else world.add)(parent)
            roots = {brute.root_of(member) for member in world}
            held = {each: described(each) for each in family if brute.root_of(each) in roots}
            saves.append((world.save(), held, world.checksum()))
            assert world.checksum() == world.copy().checksum()
            if rng.random() < 0.3:
                state, held, checksum = rng.choice(saves)
                world.restore(state)
                assert ({each: described(each) for each in held}, world.checksum()) == (held, checksum)
                brute.check_pairs(world)


@pytest.mark.parametrize("order", [1, -1])
def test_two_worlds_of_one_family_go_back_in_either_order(order):
    parent, child = box(0, 0, 1, 1, angle=17), box(0, 0, 1, 1)
    child.attach(parent)
    child.position = (0.1, 0.7)
    saves = [(world, world.save(), description(world)) for world in (World([parent]), World([child]))]
    parent.x += 5
    child.detach()
    for world, state, _ in saves[::order]:
        world.restore(state)
    assert [description(world) for world, _, _ in saves] == [before for _, _, before in saves]


def test_a_parent_in_another_world_stays_and_its_restored_child_follows_it_again():
    parent, child = box(0, 0, 1, 1), box(0, 0, 1, 1)
    child.attach(parent, (2, 0))
    _home, world = World([parent]), World([child])
    state = world.save()
    parent.x = 10
    world.restore(state)
    assert (parent.x, child.x) == (10, 2)
    parent.x = 20
    assert child.x == 22


def test_finalisers_run_only_once_a_restore_is_complete():
    class Witness:
        def __del__(self):
            seen.append([member.x for member in world])
            world.clear()

    world, seen = World([box(0, 0, 1, 1), box(1, 0, 1, 1)]), []
    state = world.save()
    world[0].data, world[1].x = Witness(), 9
    world.add(box(5, 5, 1, 1, data=Witness()))
    world.restore(state)
    assert seen == [[0, 1], []]
    world.restore(state)
    assert len(world) == 2


def test_a_ring_of_states_holds_flat_memory(rng):
    ground = Collider(Mask.blank(2048, 1024, solid=True))
    world, ring = World([ground, *(box(x, 0, 1, 1) for x in range(500))]), [None] * 120
    world.save()
    tracemalloc.start()
    try:
        held = []
        for frame in range(960):
            (ground.fill if frame % 2 else ground.erase)(Collider(Circle(20), point_in(rng, 90, (500, 500))))
            world.remove(list(world)[-1])
            world.add(box(frame, 0, 1, 1))
            ring[frame % 120] = world.save()
            if frame % 480 == 479:
                held.append(tracemalloc.get_traced_memory()[0])
    finally:
        tracemalloc.stop()
    assert held[1] < 1.1 * held[0] < 6 * 2048 * 1024 / 8


def test_equal_worlds_have_equal_checksums_however_they_were_reached():
    mask = Mask.from_text("##/#.")
    direct = World([Collider(mask), Collider(mask, (0.0, 3)), box(1, 1, 2, 2)])
    winding = World([pixels("../#."), pixels("##/#.", -0.0, 3, data=5), Collider(Circle(1), one_way=(1, 0))], threads=2)
    winding.checksum()
    winding[0].fill(box(0, 0, 2, 1))
    winding[2].attach(winding[0], (1, 1))
    winding[2].detach()
    winding[2].shape, winding[2].one_way = Box(2, 2), None
    Character(winding, winding[2])
    assert direct.checksum() == winding.checksum() == pickle.loads(pickle.dumps(winding)).checksum()


def test_worlds_that_differ_a_little_have_different_checksums():
    square, hole = [(0, 0), (9, 0), (9, 9), (0, 9)], [(1, 1), (2, 1), (1, 2)]
    shapes = [Box(9, 9), Box(9, 0), Box(0, 9), Circle(9), Circle(0), Polygon(square), Polygon(square, [hole])]
    shapes += [Capsule((0, 0), (9, 9), 1), Capsule((0, 9), (9, 0), 1), Mask.blank(9, 9), Mask.blank(9, 10)]
    shapes += [Mask(np.arange(130 * 70).reshape(70, 130) == pixel) for pixel in (0, 1, 64, 130, 130 * 64)]
    worlds = [World([Collider(shape), Collider(other)]) for shape in shapes for other in shapes]
    worlds += [World(), *(World([box(0, 0, 1, 1), box(0, 0, 1, 1)]) for _ in range(7))]
    worlds[-1].events()
    worlds[-2][0].attach(worlds[-2][1])
    worlds[-3][1].attach(worlds[-3][0])
    worlds[-4].clear()
    worlds[-5].remove(worlds[-5][0])
    box(0, 0, 1, 1).attach(worlds[-6][0])
    checksums = {world.checksum() for world in worlds}
    assert len(checksums) == len(worlds)
    assert all(0 <= checksum < 2**64 for checksum in checksums)


def test_the_checksum_is_the_same_on_every_machine():
    world = World([pixels("##./#.#", 1, 2, angle=30), Collider(Polygon([(0, 0), (4, 0), (0, 3)]), layer=1 << 63 | 1)])
    world.add(Collider(Capsule((0, 0), (1, 2), 0.5)))
    world.events()
    world[2].attach(world[0], (1, 1), angle=5)
    assert world.checksum() == 1610897320359370895

"""Copies, deep copies and pickles, and adding and removing many at once."""

import copy
import pickle

import numpy as np
import pytest

from abut import Batch, Character, World
from support import brute
from support.effort import rounds
from support.report import source
from support.scenes import SHAPES, box, pixels, point_in, random_collider, random_shape, twin


def repickle(thing):
    return pickle.loads(pickle.dumps(thing))


each_deep_copy = pytest.mark.parametrize("clone", [repickle, copy.deepcopy])


def attributes(collider):
    names = ["layer", "collides_with", "static", "enabled", "data", "bounds"]
    return [source(collider), *(getattr(collider, name) for name in names)]


@pytest.mark.parametrize("name", SHAPES)
@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_shapes_pickle_under_every_protocol(rng, name, protocol):
    shape = random_shape(rng, name)
    assert source(pickle.loads(pickle.dumps(shape, protocol))) == source(copy.deepcopy(shape)) == source(shape)


@pytest.mark.parametrize("clone", [repickle, copy.deepcopy, copy.copy])
def test_a_collider_copied_alone_is_outside_any_world(rng, clone):
    for _ in rounds(30):
        original = random_collider(rng, data={"hp": 3}, **brute.random_flags(rng))
        world, copied = World([box(0, 0, 1, 1), original]), clone(original)
        assert (copied.world, copied.id, len(world)) == (None, None, 2)
        assert attributes(copied) == attributes(original)


@each_deep_copy
def test_a_centred_origin_survives(clone):
    copied = clone(box(0, 0, 2, 2, origin="center"))
    copied.shape = pixels("####").shape
    assert copied.bounds == (-2, -0.5, 2, 0.5)


@pytest.mark.parametrize("clone", [repickle, copy.deepcopy, World.copy])
def test_a_copied_world_goes_on_to_give_the_same_results(rng, clone):
    def play(world, seed):
        rng.seed(seed)
        log = []
        for _ in range(6):
            member = rng.choice(list(world))
            world.remove(member)
            world.add(random_collider(rng, reach=20))
            brute.change(rng, rng.choice(list(world)), (0, 0), 20)
            log.append(world.move(rng.choice(list(world)), point_in(rng, 9)).position)
            log += [(attributes(e.a), attributes(e.b), e.a.id, e.b.id, e.before, e.after) for e in world.events()]
        return log, [(member.id, attributes(member)) for member in world]

    for seed in [rng.random() for _ in rounds(10)]:
        world = World(random_collider(rng, reach=20, data=i, **brute.random_flags(rng)) for i in range(25))
        world.events()
        world.remove(world[0], world[7], world[24])
        copied = clone(world)
        assert not set(copied) & set(world)
        assert all(member.world is copied for member in copied)
        assert play(copied, seed) == play(world, seed)


def test_a_snapshot_shares_shapes_and_data():
    original = pixels("##", data=[])
    (copied,) = snapshot = World([original]).copy()
    assert (copied.shape is original.shape, copied.data is original.data) == (True, True)
    original.x = 50
    assert list(snapshot.at_point((1, 0.5))) == [copied]


@each_deep_copy
def test_a_shared_mask_stays_shared_and_leaves_the_original(clone):
    original = pixels("##")
    first, second = clone(World([original, twin(original)]))
    first.shape[0, 0] = False
    assert (second.shape.count, original.shape.count) == (1, 2)


@each_deep_copy
@pytest.mark.parametrize("entry", range(5))
def test_cycles_through_data_from_any_entry_point(clone, entry):
    body, floor = box(0, 0, 2, 2), box(-9, 3, 20, 2, blocks=True)
    world = World([floor, body])
    things = [world, body, floor, Batch([body, floor]), Character(world, body)]
    things[4].move((0, 5))
    world.events()
    body.data = floor.data = things
    floor.x += 1
    copied = clone([things[entry], things])[1]
    world, body, floor, batch, character = copied
    assert (list(world), body.world, body.data is copied) == ([floor, body], world, True)
    assert (character.on_floor, character.floor, character.floor_normal) == (True, floor, (0, -1))
    assert not world.events()
    assert character.move((0, 1)).position == things[4].move((0, 1)).position == (1, 1)
    batch.place(np.array([[50.0, 50], [0, 0]]))
    assert [event.ended for event in world.events()] == [True]
    assert things[1].position == (1, 1)


def test_add_remove_and_discard_take_one_iterable():
    world, boxes = World(), [box(x, 0, 1, 1) for x in range(6)]
    world.add(each for each in boxes)
    world.remove(boxes[:2])
    world.discard({boxes[0], boxes[2]})
    world.add([])
    for call, argument in (world.add, [boxes[0], 5]), (world.remove, [boxes[3], None]), (world.discard, 5):
        with pytest.raises(TypeError, match="colliders"):
            call(argument)
    assert list(world) == boxes[3:]
    world.remove(world)
    assert len(world) == 0


def test_clear_removes_all_and_ids_and_events_go_on():
    boxes = [box(0, 0, 1, 1) for _ in range(30)]
    world = World(boxes)
    began = world.events()
    world.clear()
    assert (len(world), {each.world for each in boxes}, len(world.events())) == (0, {None}, len(began))
    world.add(boxes[0])
    assert (boxes[0].id, list(world.at_point((0, 0)))) == (30, [boxes[0]])

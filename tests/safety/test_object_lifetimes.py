"""Objects made, initialised, restored and freed in ways that the constructors do not expect."""

import contextlib
import copy
import gc
import itertools
import math
import pickle

import numpy as np
import pytest

from abut import Batch, Box, Capsule, Character, Circle, Collider, Mask, Polygon, World
from support.calls.scene import Scene, exercise
from support.calls.table import ARGUMENTS, set_up
from support.pickles import specimens
from support.processes import run_module
from support.scenes import box, pixels

REFUSALS = (TypeError, ValueError, RuntimeError, LookupError, AttributeError, pickle.PickleError)
TAKE_OBJECTS = {"shape", "source", "collider", "colliders", "other", "brush", "ignore", "parent"}
TAKE_OBJECTS |= {"world", "collider_or_world", "batch", "state"}


def one_of_each():
    scene = Scene()
    results = [scene.ship.contact(scene.ship), scene.world.raycast((0, 0), (0, 20)), scene.world.pairs()]
    results += [scene.world.move(scene.ship, (0, 9)), scene.world.events()[0], scene.world.save()]
    results += [scene.world.pairs(contacts=True), scene.world.sweep_many(scene.batch, np.ones((2, 2)))]
    results += [scene.world.move_many(scene.batch, np.ones((2, 2)))]
    return [*specimens().values(), *results]


def poke(thing):
    """Reads every attribute and calls every method with a few likely arguments. Gives the number of calls."""
    arguments = [(), ((1, 1),), (box(0, 0, 2, 2),), ((0, 0), (1, 1)), ((1, 1), 2), ((1, 1), box(0, 0, 2, 2)), (0,)]
    arguments += [(box(0, 0, 2, 2), (1, 1)), (box(0, 0, 2, 2), 9), (np.ones((1, 2)), np.ones((1, 2)))]
    names = [name for name in dir(thing) if not name.startswith(("_", "from_"))]
    names += ["__getitem__", "__setitem__", "__contains__"]
    tries = [lambda n=name, a=given: getattr(thing, n)(*a) for name in names for given in arguments]
    tries += [lambda n=name, a=given: setattr(thing, n, *a) for name in names for given in arguments if len(given) == 1]
    tries += [lambda use=use: use(thing) for use in (repr, len, list, hash, copy.copy, copy.deepcopy, exercise)]
    for attempt in tries:
        with contextlib.suppress(*REFUSALS):
            attempt()
    return len(tries)


def test_objects_made_by_new_alone(record_property):
    calls = 0
    bases = dict.fromkeys(base for thing in one_of_each() for base in type(thing).__mro__)
    for kind in [base for base in bases if base.__module__.startswith("abut")]:
        try:
            calls += poke(kind.__new__(kind))
        except TypeError:
            continue
        for label, name in ARGUMENTS:
            if name in TAKE_OBJECTS:
                (scene, call, arguments), blank = set_up(label), kind.__new__(kind)
                with contextlib.suppress(*REFUSALS):
                    exercise(call(**arguments | {name: [blank] if isinstance(arguments[name], list) else blank}))
                scene.check_sound()
                calls += 1
    record_property("calls", calls)


@pytest.mark.parametrize(
    ("shape", "arguments"),
    [
        (Box(9, 9), (1, 1)),
        (Circle(9), (1,)),
        (Capsule((0, 0), (9, 9), 1), ((0, 0), (1, 1), 0)),
        (Polygon([(0, 0), (9, 0), (5, 6), (9, 9), (0, 9)]), ([(0, 0), (1, 0), (0, 1)],)),
        (Mask(np.ones((90, 90), bool)), ([[1]],)),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_shape_in_use_cannot_be_initialised_again(shape, arguments):
    user, probe = Collider(shape), box(4, 4, 1, 1)
    world, bounds = World([user, probe]), user.bounds
    with contextlib.suppress(*REFUSALS):
        shape.__init__(*arguments)
    assert (user.bounds, Collider(shape).bounds, len(world.pairs())) == (bounds, bounds, 1)


@pytest.mark.parametrize("name", ["ship", "world", "batch", "hero"])
def test_other_objects_initialised_twice_stay_sound(name):
    scene = Scene()
    arguments = {
        "ship": [Circle(40)],
        "world": [[scene.spare]],
        "batch": [[scene.spare]],
        "hero": [World(), scene.rock],
    }
    with contextlib.suppress(*REFUSALS):
        getattr(scene, name).__init__(*arguments[name])
    scene.check_sound()
    assert all((collider.world is scene.world) is (collider in list(scene.world)) for collider in scene.colliders)
    exercise(getattr(scene, name))


class Player(Collider):
    def __init__(self, name):
        super().__init__(Box(2, 2), (1, 1))
        self.name = name


class Level(World):
    pass


def test_subclasses_work_and_keep_their_attributes_in_copies():
    level = Level([Player("ada"), box(0, 0, 2, 2)])
    level.title = "caves"
    for copied in level, copy.deepcopy(level), pickle.loads(pickle.dumps(level)):
        assert (type(copied), copied.title) == (Level, "caves")
        assert [(type(pair.a), pair.a.name) for pair in copied.pairs()] == [(Player, "ada")]
    assert [(type(each), each.name) for each in level.copy().colliding(box(2.5, 2.5, 1, 1))] == [(Player, "ada")]


def test_a_subclass_that_redefines_equality_is_still_told_apart():
    class Sociable(Collider):
        __hash__ = None

        def __eq__(self, other):
            return True

    a, b, stranger = (Sociable(Box(2, 2)) for _ in range(3))
    world = World([a, b])
    assert stranger not in world
    assert world.raycast((-1, 1), (1, 1), ignore=[a]).collider is b
    assert len(world.events()) == 1
    world.remove(b)
    assert [member.id for member in world] == [0]


def test_objects_freed_in_any_order():
    for order in itertools.permutations(range(5)):
        ship = pixels("##/##")
        world = World([ship, box(-9, 2, 20, 1, blocks=True)])
        things = dict(enumerate([ship, world, Batch(world), Character(world, ship), world.pairs()]))
        del ship, world
        for index in order:
            del things[index]
            gc.collect(0)
            for survivor in things.values():
                repr(survivor)
            if 0 in things:
                things[0].x += 0.1
                assert things[0].contains((1, 1))
            if 2 in things:
                exercise(things[2])
            if 3 in things:
                assert things[3].move((0, 1)).position[1] == 0
            if 4 in things:
                assert things[4][0].b.bounds == (-9, 2, 11, 3)


def test_finalisers_that_use_the_world_while_it_is_freed():
    ran = []

    class Farewell:
        def __init__(self, world, collider):
            self.world, self.collider = world, collider

        def __del__(self):
            self.world.add(*(box(0, 0, 1, 1) for _ in range(40)))
            ran.append(len(self.world.pairs()))

    world = World([box(0, 0, 1, 1), box(0, 0, 1, 1)])
    world[0].data = Farewell(world, None)
    world.events()
    world.remove(world[0])
    world.events()
    world[1].data = Farewell(world, world[1])
    del world
    gc.collect()
    assert ran == [math.comb(41, 2), math.comb(81, 2)]


def test_a_long_chain_through_data_is_freed_without_recursion():
    assert run_module("support.strain", "chains") == "freed"


def test_long_chains_through_subclasses_attachments_and_states_are_freed_too():
    assert run_module("support.rollback_strain", "chains") == "freed"


def test_a_save_or_restore_that_runs_out_of_memory_changes_nothing():
    pytest.importorskip("_testcapi")
    assert int(run_module("support.rollback_strain", "failed_allocations")) > 100


@pytest.mark.parametrize("name", specimens())
def test_damaged_pickle_state_is_refused_or_harmless(name, record_property):
    def damaged(value):
        yield from [
            None,
            -1,
            0,
            2**31,
            2**62,
            10**30,
            math.nan,
            1e300,
            "x",
            b"",
            b"\xff" * 64,
            (),
            [],
            {},
            box(0, 0, 1, 1),
        ]
        if isinstance(value, bytes):
            yield from [value[:-1], value + b"\0", b"\xff" * len(value), b"\x7f" * len(value), value[::-1]]
        if type(value) in (tuple, list) and value:
            yield from [value[:-1], value + value[-1:], value[::-1]]
            for index, item in enumerate(value[:20]):
                for other in damaged(item):
                    yield type(value)([*value[:index], other, *value[index + 1 :]])

    def recipe():
        rebuild, arguments, *state = specimens()[name].__reduce_ex__(2)[:3]
        return rebuild, (arguments, state[0] if state else None)

    rebuild, parts = recipe()
    calls = 0
    for broken in damaged(copy.deepcopy(parts)):
        calls += 1
        with contextlib.suppress(*REFUSALS, OverflowError):
            arguments, state = copy.deepcopy(broken)
            thing = rebuild(*arguments)
            try:
                if state is not None:
                    thing.__setstate__(state)
            finally:
                with contextlib.suppress(*REFUSALS):
                    repr(thing)
                    if isinstance(thing, World):
                        thing.events(), thing.copy(), thing.add(box(0, 0, 9, 9)), thing.remove(*thing)
            if isinstance(thing, Mask):
                assert thing.count == thing.to_array().sum()
            exercise(thing)
    assert calls > 20
    record_property("calls", calls)


def test_restoring_state_over_a_live_object_is_refused_or_harmless():
    for name, kind in (
        ("ship", "collider"),
        ("mask", "mask"),
        ("world", "world"),
        ("batch", "batch"),
        ("hero", "character"),
    ):
        scene = Scene()
        with contextlib.suppress(*REFUSALS):
            getattr(scene, name).__setstate__(copy.deepcopy(specimens()[kind].__reduce_ex__(2)[2]))
        scene.check_sound()
        assert all((collider.world is scene.world) is (collider in list(scene.world)) for collider in scene.colliders)


def test_a_stored_hit_whose_pixel_is_out_of_range_is_refused():
    hit = World([Collider(Mask.from_text("#"))]).raycast((-1, 0.5), (2, 0.5))
    rebuild, (*recipe, fields), *_ = hit.__reduce_ex__(2)
    assert rebuild(*recipe, fields).pixel == (0, 0)
    with pytest.raises(ValueError, match="pixel"):
        rebuild(*recipe, fields | {"pixel": (2**64, 0)})

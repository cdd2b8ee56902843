"""Code that runs in the middle of a call, from an argument or the garbage collector, and changes the world."""

import contextlib
import gc
import itertools

import numpy as np
import pytest

from abut import Batch, Box, Collider, Mask, Polygon, World
from support.calls import ARGUMENTS, Scene, labels


class Meddler:
    """A number, or a sequence of things, that runs some code whenever it is looked at."""

    def __init__(self, value, meddle):
        self.value, self.meddle = value, meddle

    def __float__(self):
        self.meddle()
        return float(self.value)

    def __index__(self):
        self.meddle()
        return self.value.__index__()

    def __bool__(self):
        self.meddle()
        return bool(self.value)


class MeddlingSequence(Meddler):
    def __len__(self):
        return len(self.value)

    def __getitem__(self, index):
        self.meddle()
        return self.value[index]

    def __array__(self, dtype=None, copy=None):
        self.meddle()
        return np.asarray(self.value, dtype)


def disguises(value, meddle):
    if isinstance(value, int):
        yield Meddler(value, meddle)
    if isinstance(value, tuple | list | np.ndarray):
        yield MeddlingSequence(value, meddle)
    if isinstance(value, tuple):
        items = [Meddler(item, meddle) for item in value]
        yield tuple(items)
        yield items
        shrinking = []
        shrinking += [Meddler(item, shrinking.clear) for item in value]
        yield shrinking


def reinitialise(scene):
    for thing, arguments in [
        (scene.mask, [[[1]]]),
        (scene.ship, [Box(1, 1)]),
        (scene.world, []),
        (scene.batch, [[scene.rock] * 99]),
        (scene.hero, [scene.world, scene.rock]),
    ]:
        with contextlib.suppress(TypeError, ValueError, RuntimeError):
            thing.__init__(*arguments)


def go_there_and_back(scene):
    state = scene.world.save()
    scene.world.clear()
    scene.world.add(Collider(Box(1, 1)) for _ in range(40))
    scene.world.restore(state)


MEDDLING = {
    "empties the world": lambda scene: scene.world.discard(*scene.colliders),
    "grows the world": lambda scene: scene.world.add(*(Collider(Box(1, 1), (3 * i, 99)) for i in range(40))),
    "changes worlds": lambda scene: move_house(scene.colliders[:3]),
    "swaps shapes": lambda scene: [setattr(each, "shape", Mask([[1] * 70])) for each in scene.colliders],
    "swaps the mask away": lambda scene: setattr(scene.ship, "shape", Polygon([(0, 0), (1, 0), (0, 1)])),
    "clears the mask": lambda scene: Collider(scene.mask).erase(Collider(Box(9, 9))),
    "queries": lambda scene: (scene.world.events(), scene.world.raycast_all((0, -9), (5, 20)), Batch(scene.world)),
    "attaches": lambda scene: [each.attach(scene.spare, (1, 1)) for each in scene.colliders[:4]],
    "saves and restores": go_there_and_back,
    "initialises again": reinitialise,
}


def move_house(colliders):
    for collider in colliders:
        if collider.world is not None:
            collider.world.remove(collider)
    World(colliders)


@pytest.mark.parametrize("meddling", MEDDLING)
def test_arguments_that_change_the_world_in_mid_call(meddling, record_property):
    meddled, holder, calls = [], [], 0

    def meddle():
        if holder:
            meddled.append(MEDDLING[meddling](holder.pop()))

    for label, name in ARGUMENTS:
        for value in disguises(Scene().calls()[label][1][name], meddle):
            scene = Scene()
            call, arguments = scene.calls()[label]
            holder[:] = [scene]
            with contextlib.suppress(TypeError, ValueError, RuntimeError, KeyError):
                call(**arguments | {name: value})
            holder.clear()
            scene.check_sound()
            calls += 1
    assert len(meddled) > len(ARGUMENTS) / 2
    record_property("calls", calls)


@contextlib.contextmanager
def at_collection(nth, action):
    """Collects at every chance, and runs the action in the nth collection, as a finaliser might."""
    count, thresholds, ballast = itertools.count(), gc.get_threshold(), []

    def callback(phase, info):
        if phase == "stop":
            if next(count) == nth:
                with contextlib.suppress(RuntimeError):
                    action()
            ballast.append([set(), set()])  # Brings the next collection forward to the very next allocation.

    # A full collection drops the interpreter's spare tuples, lists and dicts, whose reuse would start none.
    gc.freeze()
    gc.collect()
    gc.unfreeze()
    gc.callbacks.append(callback)
    gc.set_threshold(1, 10**9, 10**9)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
        gc.callbacks.remove(callback)


@pytest.mark.parametrize("meddling", MEDDLING)
def test_finalisers_that_change_the_world_in_mid_call(meddling, record_property):
    calls = 0
    for label in labels():
        for nth in range(120):
            scene, meddled = Scene(), []
            call, arguments = scene.calls()[label]
            with (
                contextlib.suppress(TypeError, ValueError, RuntimeError, KeyError),
                at_collection(nth, lambda scene=scene, log=meddled: log.append(MEDDLING[meddling](scene))),
            ):
                result = call(**arguments)
                if label == "World.pairs":
                    assert all(pair.a is not pair.b for pair in result)
            scene.check_sound()
            if not meddled:
                break
            calls += 1
    assert calls > 0
    record_property("calls", calls)


def test_events_asked_while_a_copy_lists_the_earlier_ones():
    world = World(Collider(Box(1, 1)) for _ in range(90))
    world.events()
    with at_collection(100, world.events):
        twin = world.copy()
    assert len(twin.pairs()) == 90 * 89 // 2
    assert twin.events() == []

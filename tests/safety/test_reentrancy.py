"""Code that runs in the middle of a call, from an argument or the garbage collector, and changes the world."""

import contextlib
import gc
import itertools
import os
import threading
from functools import partial

import numpy as np
import pytest

from abut import Box, Collider, World
from support.calls.table import ROWS, SCENES, labels_of

MEDDLINGS = [pytest.param(kind, name, id=f"{kind.__name__}-{name}") for kind in SCENES for name in kind.MEDDLING]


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

    def __eq__(self, other):
        self.meddle()
        return self.value == other

    __hash__ = object.__hash__


class MeddlingSequence(Meddler):
    def __len__(self):
        return len(self.value)

    def __getitem__(self, index):
        self.meddle()
        return self.value[index]

    def __array__(self, dtype=None, copy=None):
        self.meddle()
        return np.asarray(self.value, dtype)


class MeddlingProxy(Meddler):
    """A sprite, a path or a function."""

    def __getattr__(self, name):
        self.meddle()
        return getattr(self.value, name)

    def __fspath__(self):
        self.meddle()
        return os.fspath(self.value)

    def __call__(self, *arguments):
        self.meddle()
        return self.value(*arguments)


def disguises(value, meddle):
    if isinstance(value, int | float):
        yield Meddler(value, meddle)
    if isinstance(value, os.PathLike) or hasattr(value, "rect") or callable(value):
        yield MeddlingProxy(value, meddle)
    if hasattr(value, "sprites"):
        yield [MeddlingProxy(sprite, meddle) for sprite in value]
    if isinstance(value, tuple | list | np.ndarray):
        yield MeddlingSequence(value, meddle)
    if isinstance(value, tuple):
        items = [Meddler(item, meddle) for item in value]
        yield tuple(items)
        yield items
        shrinking = []
        shrinking += [Meddler(item, shrinking.clear) for item in value]
        yield shrinking


@pytest.mark.parametrize(
    ("kind", "meddling"), [each for each in MEDDLINGS if any(ROWS[label][1] for label in labels_of(each.values[0]))]
)
def test_arguments_that_change_the_world_in_mid_call(kind, meddling, record_property):
    meddled, holder, calls = [], [], 0

    def meddle():
        if holder:
            meddled.append(kind.MEDDLING[meddling](holder.pop()))

    for label in labels_of(kind):
        for name, good in kind.set_up(label)[2].items():
            for nth, _ in enumerate(disguises(good, meddle)):
                scene, call, arguments = kind.set_up(label)
                disguised = list(disguises(arguments[name], meddle))[nth]
                holder[:] = [scene]
                with contextlib.suppress(*scene.refusals(name), RuntimeError):
                    call(**arguments | {name: disguised})
                holder.clear()
                scene.check_sound()
                calls += 1
    assert len(meddled) >= calls / 4
    record_property("calls", calls)


@pytest.fixture(scope="module", autouse=True)
def frozen_heap():
    """Keeps each collection from walking all that the test run has made so far."""
    gc.freeze()
    yield
    gc.unfreeze()


@contextlib.contextmanager
def at_collection(nth, action):
    """Collects at every chance, and runs the action in the nth collection, as a finaliser might."""
    count, thresholds, ballast = itertools.count(), gc.get_threshold(), []
    thread = threading.get_ident()

    def callback(phase, info):
        if phase == "stop" and threading.get_ident() == thread:  # pytest-xdist has another
            if next(count) == nth:
                with contextlib.suppress(RuntimeError):
                    action()
            ballast.append([set(), set()])  # Brings the next collection forward to the very next allocation.

    # A full collection drops the interpreter's spare tuples, lists and dicts, whose reuse would start none.
    gc.collect()
    gc.callbacks.append(callback)
    gc.set_threshold(1, 10**9, 10**9)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
        gc.callbacks.remove(callback)


@pytest.mark.parametrize(("kind", "meddling"), MEDDLINGS)
def test_finalisers_that_change_the_world_in_mid_call(kind, meddling, record_property):
    def meddle(scene, log):
        log.append(kind.MEDDLING[meddling](scene))

    calls = 0
    for label in labels_of(kind):
        for nth in kind.COLLECTIONS:
            (scene, call, arguments), meddled = kind.set_up(label), []
            with (
                contextlib.suppress(TypeError, ValueError, RuntimeError, KeyError),
                at_collection(nth, partial(meddle, scene, meddled)),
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

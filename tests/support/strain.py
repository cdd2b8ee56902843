"""Trials that need a process of their own: `python -m support.strain NAME`."""

import contextlib
import copy
import ctypes
import gc
import itertools
import sys
from types import CodeType, FunctionType

import numpy as np

from abut import Batch, Box, Character, Collider, Mask, Polygon, World
from support.calls import Scene, labels
from support.scenes import box


def chains():
    shape = Box(1, 1)
    links = [
        lambda last: Collider(shape, data=last),
        lambda last: World([Collider(shape, data=last)]),
        lambda last: Batch([Collider(shape, data=last)]),
        lambda last: Character(World(), Collider(shape, data=last)),
        lambda last: Collider(shape, data=last).raycast((0, 0), (1, 1)),
    ]
    for link in links:
        last = None
        for _ in range(60_000):
            last = link(last)
        del last
        gc.collect()
    print("freed")


def _more_calls(scene):
    crowd = [box(3 * i, 40, 4, 4) for i in range(70)]
    return {
        "add a crowd": (lambda: scene.world.add(*crowd), {}),
        "cut a large polygon": (Polygon, {"points": [(x, x % 2) for x in range(200)] + [(199, 9), (0, 9)]}),
        "find many islands": (Mask.from_text("#." * 140).islands, {}),
        "copy a collider": (lambda: copy.copy(scene.ship), {}),
    }


def _keep_nested_code():
    """CPython 3.12 and 3.13 lose a reference to a lambda's or generator's code when making its function fails."""
    functions = [item for item in gc.get_objects() if type(item) is FunctionType]
    nested = [item for function in functions for item in function.__code__.co_consts if type(item) is CodeType]
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(nested * 20))


def failed_allocations():
    """Fails the first allocation of a call, then the second, and so on until the call gets through."""
    import _testcapi

    failures = 0
    for label in sorted({*labels(), *_more_calls(Scene())}):
        survived = 0
        for nth in itertools.count(-1):
            scene = Scene()
            before, (call, arguments) = scene.state(), (scene.calls() | _more_calls(scene))[label]
            print(label, nth, file=sys.stderr)
            if nth == 0:  # the call has run once, and imported what it needs
                _keep_nested_code()
            try:
                if nth >= 0:
                    _testcapi.set_nomemory(nth, nth + 1)
                try:
                    call(**arguments)
                finally:
                    _testcapi.remove_mem_hooks()
            except MemoryError:
                failures, survived = failures + 1, 0
                assert scene.state() == before, f"{label} failed and changed something"
            else:
                survived += 1
            scene.check_sound()
            if survived > 5:
                break
    print(failures)


@contextlib.contextmanager
def _address_space(spare_bytes):
    import resource

    with open("/proc/self/statm") as file:
        used = int(file.read().split()[0]) * resource.getpagesize()
    limits = resource.getrlimit(resource.RLIMIT_AS)
    resource.setrlimit(resource.RLIMIT_AS, (used + spare_bytes, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_AS, limits)


def _outcome(call):
    try:
        with _address_space(48 << 20):
            call()
    except (MemoryError, TypeError, ValueError) as error:
        return "memory" if isinstance(error, MemoryError) else "refused"
    return "done"


def capped():
    largest, shape = Mask(np.broadcast_to(False, (16_000, 40_000))), Box(1, 1)
    piles = [World((Collider(shape) for _ in range(9000)), threads=threads) for threads in (1, 4)]
    assert _outcome(lambda: Mask(np.broadcast_to(True, (40_000, 40_000)))) == "refused"
    assert _outcome(lambda: Mask(np.broadcast_to(1.0, (70_000, 7000)))) == "refused"
    assert _outcome(lambda: Collider(shape, itertools.count())) == "refused"
    assert _outcome(lambda: Batch([]).place(np.broadcast_to(1, (10**9, 2)))) == "refused"
    assert _outcome(lambda: Mask(np.broadcast_to(True, (32_768, 32_768)))) == "memory"
    assert _outcome(largest.copy) == _outcome(largest.to_array) == "memory"
    for pile in piles:
        assert _outcome(pile.pairs) == _outcome(pile.events) == "memory"
        pile.remove(*list(pile)[3:])
        assert len(pile.pairs()) == len(pile.events()) == 3
    print("survived")


if __name__ == "__main__":
    {trial.__name__: trial for trial in (chains, failed_allocations, capped)}[sys.argv[1]]()

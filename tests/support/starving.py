"""Fails each allocation of each call in turn, and prints how many calls failed.

Run it as `python -m support.starving MODULE`, for a module of `support.calls`.

Whatever fails allocations needs a process of its own. The failure strikes any thread, and a worker of pytest-xdist
stops taking tests if it strikes the one that receives them.
"""

import _testcapi
import ctypes
import gc
import itertools
import sys
from importlib import import_module
from operator import length_hint
from types import CodeType, FunctionType

from support.calls.scene import described
from support.effort import scaled

MOST_ALLOCATIONS = 30_000  # in any row
LOADER_TRIALS = scaled(40)  # A loader makes thousands, nearly all in Python, so only some are failed.


def settle():
    """Comes before the trials. Freezing keeps each collection from walking all that has been made so far."""
    keep_nested_code()
    gc.freeze()


def fail_allocation(nth):
    """A full collection drops the interpreter's spare floats, tuples, lists and dicts, whose reuse could never fail.

    It is given spare pairs again, since CPython itself crashes when a loop over a dict's items cannot make its pair.
    """
    gc.collect()
    pairs = [(index, None) for index in range(1000)]
    del pairs
    _testcapi.set_nomemory(nth, nth + 1)


def keep_nested_code():
    """CPython 3.12 and 3.13 lose a reference to a lambda's or generator's code when making its function fails."""
    functions = [item for item in gc.get_objects() if type(item) is FunctionType]
    nested = [item for function in functions for item in function.__code__.co_consts if type(item) is CodeType]
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(nested * 20))


def count_allocations(call, arguments):
    """Sets a far allocation to fail, and sees how many more it takes after the call to reach it."""
    more = itertools.repeat(None, MOST_ALLOCATIONS + 1)
    try:
        fail_allocation(MOST_ALLOCATIONS)
        call(**arguments)
        for _ in more:
            object()
    except MemoryError:
        return length_hint(more)
    finally:
        _testcapi.remove_mem_hooks()
    raise AssertionError("no allocation failed")


def starved(nth, call, arguments):
    try:
        fail_allocation(nth)
        return call(**arguments)
    finally:
        _testcapi.remove_mem_hooks()


def outcome_of(kind, label):
    scene, call, arguments = kind.set_up(label)
    return scene.state(), described(call(**arguments)), scene.state()


def starve(kind, label, most_trials, outcome):
    """A call either gives its usual answer, or fails with nothing changed and then gives it on a second try."""
    (before, answer, after), failures = outcome, 0
    count = count_allocations(*kind.set_up(label)[1:])
    for nth in range(0, count, 1 + count // most_trials):
        print(label, nth, file=sys.stderr)
        scene, call, arguments = kind.set_up(label)
        try:
            result = starved(nth, call, arguments)
        except kind.SHORTAGES:
            failures += 1
            assert label in kind.STEPWISE or scene.state() == before, "it failed and changed something"
            result = call(**arguments)
        assert label in kind.STEPWISE or described(result) == answer, "it gave another answer"
        assert scene.state() == after, "it left another state"
        scene.check_sound()
    return failures


def main(module):
    rows = [(kind, label) for kind in import_module(f"support.calls.{module}").SCENES for label in kind().calls()]
    outcomes = {row: outcome_of(*row) for row in rows}  # This also imports all that the calls need.
    most_trials = LOADER_TRIALS if module == "assets" else MOST_ALLOCATIONS
    settle()
    print(sum(starve(*row, most_trials, outcome) for row, outcome in outcomes.items()))


if __name__ == "__main__":
    main(sys.argv[1])

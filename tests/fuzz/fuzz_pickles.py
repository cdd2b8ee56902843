"""Fuzzes what a pickle hands to abut: damaged arguments and state. Any exception but the documented ones is a finding.

    pip install atheris
    PYTHONPATH=tests python tests/fuzz/fuzz_pickles.py -max_total_time=180 -rss_limit_mb=2048 -timeout=20

It opens the saved pickles of every format. Their bytes are not mutated, since they could then call anything.
"""

import contextlib
import io
import pickle
import sys
from typing import ClassVar

import atheris

with atheris.instrument_imports(include=["abut._stored"]):
    from abut import Batch, Box, Capsule, Character, Circle, Collider, Mask, Polygon, World
    from abut._stored import restore

from support.calls.scene import described
from support.pickles import FIXTURES

SAVED = [path.read_bytes() for path in sorted(FIXTURES.glob("format-*/*.pickle"))]
ODD = [None, True, -1, 0, 2**31, 2**62, 2**64, 1e-320, 1e9, 1e308, float("nan"), "center", b"", (), [], {}, (0, 0)]
REFUSALS = (TypeError, ValueError, KeyError, IndexError)


def damaged(value, source):
    """A copy with one part, at any depth, changed or dropped."""
    if isinstance(value, dict | list | tuple) and value and source.ConsumeIntInRange(0, 5):
        items = dict(value) if isinstance(value, dict) else list(value)
        key = source.PickValueInList(list(items) if isinstance(items, dict) else list(range(len(items))))
        if source.ConsumeIntInRange(0, 7):
            items[key] = damaged(items[key], source)
        else:
            del items[key]
        return tuple(items) if isinstance(value, tuple) else items
    choice = source.ConsumeIntInRange(0, 4)
    if choice == 0:
        return pickle.loads(source.PickValueInList(SAVED))
    if choice == 1:
        return source.ConsumeBytes(source.ConsumeIntInRange(0, 8))
    if choice == 2:
        return source.ConsumeIntInRange(-2, 12)
    return source.ConsumeFloat() if choice == 3 else source.PickValueInList(ODD)


def use(thing):
    if type(thing).__module__.startswith("abut.assets"):  # These only hold what they are given.
        return
    if isinstance(thing, list):
        for item in thing:
            use(item)
        return
    repr(thing)
    pickle.dumps(thing)
    if isinstance(thing, Character):
        thing.move((3, 1), drop_through=True)
    elif isinstance(thing, Batch):
        thing.place(thing.positions(), thing.angles())
    elif isinstance(thing, World):
        thing.copy().events()
        state = thing.save()
        for member in thing:
            thing.move(member, (2, 5))
        thing.restore(state)
    elif isinstance(thing, Collider | Box | Circle | Capsule | Polygon | Mask):
        collider = thing if isinstance(thing, Collider) else Collider(thing)
        collider.contact(Collider(collider.shape, (0.5, 0.25), angle=20))
    else:
        described(thing)


class Damager(pickle._Unpickler):
    """Opens a pickle, and damages some of the arguments and states on their way to abut."""

    def __init__(self, source):
        super().__init__(io.BytesIO(source.PickValueInList(SAVED)))
        self.source = source

    def perhaps_damaged(self, value):
        return damaged(value, self.source) if self.source.ConsumeIntInRange(0, 3) == 3 else value

    def load_reduce(self):
        if self.stack[-2] is restore:
            *recipe, arguments = self.stack[-1]
            self.stack[-1] = (*recipe, self.perhaps_damaged(arguments))
        super().load_reduce()

    def load_build(self):
        if any(base.__module__.startswith("abut") for base in type(self.stack[-2]).__mro__):
            self.stack[-1] = self.perhaps_damaged(self.stack[-1])
        super().load_build()

    dispatch: ClassVar = pickle._Unpickler.dispatch | {pickle.REDUCE[0]: load_reduce, pickle.BUILD[0]: load_build}


def test_one(data):
    with contextlib.suppress(*REFUSALS):
        use(Damager(atheris.FuzzedDataProvider(data)).load())


if __name__ == "__main__":
    atheris.Setup([sys.argv[0], "-max_len=128", "-len_control=0", *sys.argv[1:]], test_one)
    atheris.Fuzz()

"""Fuzzes what a pickle hands to abut: damaged arguments and state. Any exception but the documented ones is a finding.

    pip install atheris
    PYTHONPATH=tests python tests/fuzz/fuzz_pickles.py -max_total_time=180 -rss_limit_mb=2048 -timeout=20

The bytes of a pickle are not mutated, since they can call anything.
"""

import contextlib
import pickle
import sys

import atheris

with atheris.instrument_imports(include=["abut._stored"]):
    from abut import Batch, Character, Collider, World

from support.pickles import family_specimens, specimens

SAVED = [pickle.dumps(thing) for thing in (specimens() | family_specimens()).values()]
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
        return type(value)(items)
    choice = source.ConsumeIntInRange(0, 4)
    if choice == 0:
        return pickle.loads(source.PickValueInList(SAVED))
    if choice == 1:
        return source.ConsumeBytes(source.ConsumeIntInRange(0, 8))
    if choice == 2:
        return source.ConsumeIntInRange(-2, 12)
    return source.ConsumeFloat() if choice == 3 else source.PickValueInList(ODD)


def use(thing):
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
    else:
        collider = thing if isinstance(thing, Collider) else Collider(thing)
        collider.contact(Collider(collider.shape, (0.5, 0.25), angle=20))


def test_one(data):
    source = atheris.FuzzedDataProvider(data)
    original = pickle.loads(source.PickValueInList(SAVED))
    restore, (version, base, kind, arguments), state = original.__reduce__()
    if isinstance(original, World):
        original.remove(*original)
    elif isinstance(original, Collider):
        for child, *_ in state.get("descendants", []):
            child.detach()
    for _ in range(source.ConsumeIntInRange(1, 3)):
        if state is None or (arguments is not None and source.ConsumeBool()):
            arguments = damaged(arguments, source)
        else:
            state = damaged(state, source)
    with contextlib.suppress(*REFUSALS):
        thing = restore(version, base, kind, arguments)
        if state is not None:
            thing.__setstate__(state)
        use(thing)


if __name__ == "__main__":
    atheris.Setup(sys.argv, test_one)
    atheris.Fuzz()

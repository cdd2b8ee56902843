"""What users saved with any release opens whole."""

import pickle
import pickletools
from collections.abc import Mapping, Sequence

import pytest

from abut import Batch, Box, Capsule, Character, Circle, Collider, Contact, Event, Hit, Mask, Move, Polygon, World
from abut.assets import Frame
from support.pickles import FIXTURES, all_specimens
from support.report import source

FIELDS = {
    Contact: ["kind", "point", "normal", "depth"],
    Hit: ["collider", "fraction", "point", "normal"],
    Move: ["position", "hits", "remainder", "stuck"],
    Event: ["a", "b", "before", "after"],
    Frame: ["mask", "origin", "slices", "duration", "region", "offset", "rotated"],
}
SAVED = sorted(FIXTURES.glob("format-*/*.pickle"))


def behaviour(thing):
    """All that can be seen of an object, as plain values: its class, what a subclass added, and what it does."""
    added = [getattr(thing, name, None) for name in ("__dict__", "health", "_Enemy__secret")]
    return type(thing), added, builtin_behaviour(thing)


def builtin_behaviour(thing):
    if isinstance(thing, Character):
        return thing.on_floor, thing.floor.id, thing.floor_normal, thing.move((3, 1)).position
    if isinstance(thing, Batch):
        return thing.positions().tolist(), thing.angles().tolist()
    if isinstance(thing, World):
        thing.add(Collider(thing[1].shape, (0, 9)))
        events = [(source(event.a), source(event.b), event.before, event.after) for event in thing.events()]
        return [behaviour(member) for member in thing], events
    if isinstance(thing, Collider):
        return source(thing), thing.layer, thing.collides_with, thing.static, thing.enabled, thing.data
    if isinstance(thing, Box | Circle | Capsule | Polygon | Mask):
        return source(thing), Collider(thing).bounds
    if type(thing) in FIELDS:
        return [behaviour(getattr(thing, name)) for name in FIELDS[type(thing)]]
    if isinstance(thing, Mapping):
        return [(name, behaviour(item)) for name, item in [*thing.items(), *getattr(thing, "animations", {}).items()]]
    if isinstance(thing, Sequence) and not isinstance(thing, str):
        return [behaviour(item) for item in thing], thing.ids.tolist() if hasattr(thing, "ids") else None
    return thing


@pytest.mark.parametrize("path", SAVED, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_saved_pickle_opens_whole(path):
    saved, fresh = pickle.loads(path.read_bytes()), all_specimens()[path.stem]
    assert behaviour(saved) == behaviour(fresh)
    if isinstance(saved, World):
        assert [member.id for member in saved] == [member.id for member in fresh]


@pytest.mark.parametrize("name", all_specimens())
def test_a_new_pickle_names_no_private_path_but_restore(name):
    stored = pickle.dumps(all_specimens()[name], protocol=2)
    named = {argument for code, argument, _ in pickletools.genops(stored) if code.name == "GLOBAL"}
    assert {name for name in named if name.startswith("abut") and "._" in name} == {"abut._stored restore"}


def test_a_later_format_is_refused_by_number():
    restore, (_, *rest), *_ = Box(1, 2).__reduce__()
    with pytest.raises(ValueError, match="format 3"):
        restore(3, *rest)

"""What users saved with any release opens whole."""

import pickle
import pickletools
from collections.abc import Mapping, Sequence

import pytest

from abut import Batch, Box, Capsule, Character, Circle, Collider, Contact, Event, Hit, Mask, Move, Polygon, Rays, World
from abut._stored import HOMES, ROW_READERS
from abut.assets import Frame
from support.brute import root_of
from support.pickles import FIXTURES, all_specimens
from support.report import source

FIELDS = {
    Contact: ["kind", "point", "normal", "depth"],
    Hit: ["collider", "fraction", "point", "normal", "pixel"],
    Move: ["position", "hits", "remainder", "stuck", "pushed", "crossed", "stuck_in"],
    Event: ["a", "b", "before", "after"],
    Frame: ["mask", "origin", "slices", "duration", "region", "offset", "rotated"],
}
SETTINGS = ["up", "max_slope", "step_height", "snap", "slip", "slide_on_ceiling"]
ARRAYS = ["ids", "kinds", "fractions", "points", "normals", "depths", "positions", "stuck"]
SAVED = sorted(FIXTURES.glob("format-*/*.pickle"))


def behaviour(thing):
    """All that can be seen of an object, as plain values: its class, what a subclass added, and what it does."""
    if isinstance(thing, Rays):
        return [array.tolist() for array in (*thing, thing.points, thing.normals)]
    added = [getattr(thing, name, None) for name in ("__dict__", "health", "_Enemy__secret")]
    return type(thing), added, builtin_behaviour(thing)


def family(collider):
    """Where all its relatives go when their root turns."""
    root = root_of(collider)
    if not root.children:
        return None
    root.angle += 10
    members = [root]
    for member in members:
        members += member.children
    return [(source(member), len(member.children)) for member in members]


def builtin_behaviour(thing):
    if isinstance(thing, Character):
        settings = [getattr(thing, name) for name in SETTINGS]
        touched = [other and other.id for other in (thing.floor, thing.wall, *thing.floors)]
        return settings, touched, thing.on_floor, thing.floor_normal, thing.wall_normal, thing.move((3, 1)).position
    if isinstance(thing, Batch):
        return thing.positions().tolist(), thing.angles().tolist()
    if isinstance(thing, World):
        thing.add(Collider(thing[1].shape, (0, 9)))
        events = [(source(event.a), source(event.b), event.before, event.after) for event in thing.events()]
        return [behaviour(member) for member in thing], events
    if isinstance(thing, Collider):
        flags = thing.static, thing.enabled, thing.smooth, thing.solid
        return source(thing), thing.layer, thing.collides_with, flags, thing.data, family(thing)
    if isinstance(thing, Box | Circle | Capsule | Polygon | Mask):
        return source(thing), Collider(thing).bounds
    if type(thing) in FIELDS:
        return [behaviour(getattr(thing, name)) for name in FIELDS[type(thing)]]
    if isinstance(thing, Mapping):
        return [(name, behaviour(item)) for name, item in [*thing.items(), *getattr(thing, "animations", {}).items()]]
    arrays = {name: getattr(thing, name).tolist() for name in ARRAYS if hasattr(thing, name)}
    if isinstance(thing, Sequence) and not isinstance(thing, str):
        return [behaviour(item) for item in thing], arrays
    return arrays or thing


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


@pytest.mark.parametrize("name", all_specimens())
def test_a_new_pickle_opens_whole(name):
    assert behaviour(pickle.loads(pickle.dumps(all_specimens()[name]))) == behaviour(all_specimens()[name])


def test_every_class_that_can_be_stored_has_a_specimen():
    stored = b"".join(pickle.dumps(thing, protocol=0) for thing in all_specimens().values())
    names = [name.lower() if name.lower() in ROW_READERS else name for name in HOMES]
    assert [name for name in names if f"V{name}\n".encode() not in stored] == []


@pytest.mark.parametrize("value", [Box(1, 2), Collider(Box(1, 2))], ids=repr)
def test_a_later_format_is_refused_by_number(value):
    restore, (_, *rest), *_ = value.__reduce__()
    with pytest.raises(ValueError, match="format 4"):
        restore(4, *rest)

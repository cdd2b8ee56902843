"""A subclass's `__getstate__` and `__setstate__`, in the ways that people write them, under every kind of copy."""

import copy
import pickle
import threading

import pytest

from abut import Batch, Box, Character, Collider, Mask, World
from support.scenes import box


class DropsFromDict:
    def __getstate__(self):
        state = self.__dict__.copy()
        del state["lock"]
        return state


class DropsFromSuper:
    def __getstate__(self):
        state = super().__getstate__()
        del state["lock"]
        return state


class UpdatesDict(DropsFromDict):
    def __setstate__(self, state):
        self.__dict__.update(state)
        self.lock = "new"


class PassesUp(DropsFromSuper):
    def __setstate__(self, state):
        super().__setstate__(state)
        self.lock = "new"


class KeepsATuple:
    def __getstate__(self):
        return self.name, self.me, 3

    def __setstate__(self, state):
        self.name, self.me, _ = state
        self.lock = "new"


def standing(kind):
    world = World([box(-5, 2, 10, 1, blocks=True), body := box(0, 0, 2, 2)])
    character = kind(world, body)
    character.move((0, 1))
    return character


# For each class: how to make one, and whether abut's own part of a copy is whole.
BASES = {
    Box: (lambda kind: kind(2, 3), lambda shape: shape.height == 3),
    Mask: (lambda kind: kind([[1, 0, 1]]), lambda mask: mask.count == 2),
    Collider: (lambda kind: kind(Box(1, 1), (4, 5), data=7), lambda collider: (collider.y, collider.data) == (5, 7)),
    World: (lambda kind: kind([box(4, 5, 1, 1)]), lambda world: world[0].y == 5),
    Batch: (lambda kind: kind([box(4, 5, 1, 1)]), lambda batch: batch.positions().tolist() == [[4, 5]]),
    Character: (standing, lambda character: character.on_floor),
}
CLONES = {"pickle": lambda thing: pickle.loads(pickle.dumps(thing)), "deep": copy.deepcopy, "shallow": copy.copy}
STYLES = [DropsFromDict, DropsFromSuper, UpdatesDict, PassesUp, KeepsATuple]


def subclass(*bases):
    """Named in this module, where pickle looks for it."""
    name = "".join(base.__name__ for base in bases)
    return globals().setdefault(name, type(name, bases, {"__module__": __name__}))


def furnished(kind, base):
    thing = BASES[base][0](kind)
    thing.name, thing.me, thing.lock = "ada", thing, threading.Lock()
    return thing


def check_copy(copied, original, base, style):
    assert (type(copied), copied.name, BASES[base][1](copied)) == (type(original), "ada", True)
    assert getattr(copied, "lock", None) == ("new" if hasattr(style, "__setstate__") else None)
    assert set(vars(copied)) <= {"name", "me", "lock"}
    assert original.lock.acquire()


@pytest.mark.parametrize("base", BASES)
@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("how", CLONES)
def test_getstate_is_obeyed(base, style, how):
    original = furnished(subclass(style, base), base)
    copied = CLONES[how](original)
    check_copy(copied, original, base, style)
    assert copied.me is (original if how == "shallow" else copied)


@pytest.mark.parametrize("base", BASES)
@pytest.mark.parametrize("style", [DropsFromDict, UpdatesDict, KeepsATuple])
@pytest.mark.parametrize("how", CLONES)
def test_a_mix_in_listed_last_is_obeyed(base, style, how):
    original = furnished(subclass(base, style), base)
    check_copy(CLONES[how](original), original, base, style)


@pytest.mark.parametrize("style", STYLES)
def test_the_copy_methods_obey_it_too(style):
    collider, mask = furnished(subclass(style, Collider), Collider), furnished(subclass(style, Mask), Mask)
    check_copy(World([collider]).copy()[0], collider, Collider, style)
    check_copy(mask.copy(), mask, Mask, style)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("how", ["pickle", "deep"])
def test_such_a_subclass_keeps_its_attachments_and_its_place_in_a_world(style, how):
    parent, child = (furnished(subclass(style, Collider), Collider) for _ in range(2))
    child.attach(parent, (1, 0))
    parent.data = World([child, parent])
    copied = CLONES[how](child)
    copied.parent.x = 20
    assert (copied.x, list(copied.parent.data)) == (21, [copied, copied.parent])


class Slotted(DropsFromSuper, Collider):
    __slots__ = ("health", "lock")


class OnlySets(Collider):
    def __setstate__(self, state):
        super().__setstate__(state)
        self.seen = sorted(state)


class Forgetful(Collider):
    def __getstate__(self):
        return None


class Unreadable(Collider):
    def __getstate__(self):
        return 5


@pytest.mark.parametrize("how", CLONES)
def test_slots_no_state_and_a_lone_setstate(how):
    slotted, only_sets, forgetful = (kind(Box(1, 1), data=7) for kind in (Slotted, OnlySets, Forgetful))
    slotted.health, slotted.lock, only_sets.name, forgetful.name = 3, threading.Lock(), "ada", "ada"
    slotted, only_sets, forgetful = map(CLONES[how], (slotted, only_sets, forgetful))
    assert (slotted.health, hasattr(slotted, "lock"), vars(forgetful)) == (3, False, {})
    assert vars(only_sets) == {"name": "ada", "seen": ["data", "extras"]}
    assert slotted.data == only_sets.data == forgetful.data == 7


def test_a_state_that_nothing_could_set_is_refused_when_saving():
    with pytest.raises(TypeError, match="__setstate__"):
        pickle.dumps(Unreadable(Box(1, 1)))


def test_a_state_saved_before_getstate_was_obeyed_still_opens():
    collider = subclass(PassesUp, Collider)(Box(1, 1))
    collider.__setstate__({"data": 7, "extras": {"name": "ada"}})
    assert (collider.data, vars(collider)) == (7, {"name": "ada", "lock": "new"})

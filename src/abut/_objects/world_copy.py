# cython: annotation_typing=False
"""Copying a world: new colliders that share their shapes and data with the old."""

from __future__ import annotations

import cython
from cython import NULL, cast
from cython.cimports.abut._kernel.store.body_store import store_find
from cython.cimports.abut._objects.collider import Collider
from cython.cimports.abut._objects.collider_family import children_of, require_attachment, set_parent
from cython.cimports.abut._objects.pairs import Pairs
from cython.cimports.abut._objects.rollback.history import pause_collector, resume_collector

from abut._stored import extras_copier

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from abut._objects.world_base import WorldBase


def copy_world(world: WorldBase, copy: WorldBase) -> None:
    """Fills a blank world. No caller's code runs until it is whole. Then the subclasses' own attributes are copied."""
    cloning = cast(Cloning, Cloning.__new__(Cloning))
    cloning.world, cloning.copy = world, copy
    cloning.outsiders, cloning.attached, cloning.subclassed = {}, [], []
    world._catch_up()
    world._require_idle()
    was_on = pause_collector()
    try:
        cloning.fill()
    finally:
        resume_collector(was_on)
    if cloning.subclassed:
        copy_extras(cloning.subclassed)


def copy_extras(twins: list[Any]) -> None:
    copiers: dict[type, Any] = {}
    for original, clone in twins:
        if type(original) not in copiers:
            copiers[type(original)] = extras_copier(type(original))
        copiers[type(original)](original, clone)


class Cloning:
    world: WorldBase
    copy: WorldBase
    outsiders: dict[int, Any]  # the clones of those that are not members, by the originals' addresses
    attached: list[Any]  # the originals that have a parent or a child
    subclassed: list[Any]  # (original, clone)

    def fill(self) -> None:
        store, copy = cython.address(self.world._store), self.copy
        copy._members = [None] * store.count
        copy._reserve(store.count)
        for slot in range(store.used):
            if store.bodies[slot] != NULL:
                copy._add(self.new_clone(cast(Collider, store.bodies[slot].owner)), store.ids[slot])
        copy._store.next_id, copy._store.threads, copy._made = store.next_id, store.threads, True
        copy._seen = self.clone_pairs(self.world._seen)
        self.clone_families()

    def new_clone(self, collider: Collider) -> Collider:
        if type(collider) is Collider:
            clone = cast(Collider, Collider.__new__(Collider))
        else:
            clone = cast(Collider, Collider.__new__(type(collider)))
            self.subclassed.append((collider, clone))
        clone._body = collider._body
        clone._body.link = NULL
        clone._body.attached = False
        clone._body.journal_place = 0
        clone._body.owner = cast(cython.p_void, clone)
        clone._shape, clone._data = collider._shape, collider._data
        if collider._body.attached:
            self.attached.append(collider)
        return clone

    def clone_of(self, collider: Collider) -> Collider:
        """One that is not a member is cloned when it is first met, and its clone is in no world."""
        if collider._world is self.world and self.world._store.used == self.world._store.count:
            return cast(Collider, self.copy._members[collider._body.slot])
        if collider._world is self.world:  # the copy has closed up the empty slots
            return cast(Collider, store_find(cython.address(self.copy._store), collider._body.id).owner)
        address = cast(cython.size_t, cast(cython.p_void, collider))
        if address not in self.outsiders:
            self.outsiders[address] = self.new_clone(collider)
        return cast(Collider, self.outsiders[address])

    def clone_pairs(self, pairs: Pairs) -> Pairs:
        clone = cast(Pairs, Pairs.__new__(Pairs))
        for collider in pairs._colliders:
            clone._colliders.append(self.clone_of(collider))
        clone._ids, clone._kinds, clone._count = pairs._ids, pairs._kinds, pairs._count
        return clone

    def clone_families(self) -> None:
        """Cloning a relative adds it to the list, so the loop goes on until every family is whole."""
        for original in self.attached:
            attachment = cast(Collider, original)._attachment
            for child in children_of(original):
                self.clone_of(child)
            if attachment.parent is not None:
                clone, parent = self.clone_of(original), self.clone_of(attachment.parent)
                require_attachment(clone)
                require_attachment(parent)
                set_parent(clone, parent, attachment.link.offset, attachment.link.rank, attachment.link.solid)

# cython: annotation_typing=False
"""Taking a world to a saved state, all or nothing.

A plan comes first. It checks, allocates, and changes nothing that a caller can see. Carrying it out cannot fail.
Only what differs is visited: the changes since the latest version, and the leaves that it does not share with the
state's. No caller's code runs meanwhile, since the collector is paused and the plan holds whatever is replaced.
"""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, sizeof
from cython.cimports.abut._base.arguments import shown
from cython.cimports.abut._kernel.base.buffer import Buffer, Int64s, buffer_close, buffer_open, buffer_reserve
from cython.cimports.abut._kernel.broadphase.attachment import measure_offset, note_relatives
from cython.cimports.abut._kernel.broadphase.body_store import note_change, store_rewind
from cython.cimports.abut._kernel.shape.body import Bodies
from cython.cimports.abut._objects.character_base import CharacterBase
from cython.cimports.abut._objects.collider import Collider
from cython.cimports.abut._objects.collider_base import raise_busy
from cython.cimports.abut._objects.collider_family import clear_parent, set_parent
from cython.cimports.abut._objects.rollback.history import History, Version, pause_collector, resume_collector
from cython.cimports.abut._objects.rollback.pixels import MaskRecord, edited_since, present_patches, restore_pixels
from cython.cimports.abut._objects.rollback.records import (
    COLLIDER,
    DATA,
    PAGE_SIZE,
    SHAPE,
    TIE,
    Page,
    Relative,
    Tie,
    has_record,
    has_tie,
    held,
    id_in,
    row_of,
    write_pose,
    write_record,
)
from cython.cimports.abut._objects.rollback.state import WorldState
from cython.cimports.abut._objects.rollback.trie import list_differences
from cython.cimports.libc.stdint import int64_t

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from abut._objects.world_base import WorldBase


def restore_state(world: WorldBase, state: object) -> None:
    if not isinstance(state, WorldState):
        raise TypeError(f"state must be what World.save gave, not {shown(state)}")
    if world._history is None or cast(WorldState, state)._history is not world._history:
        raise ValueError("state was saved from another world")
    restoration = cast(Restoration, Restoration.__new__(Restoration))
    restoration.world, restoration.history = world, world._history
    restoration.state, restoration.target = state, cast(WorldState, state)._version
    was_on = pause_collector()
    try:
        restoration.plan()
        restoration.carry_out()
    finally:
        resume_collector(was_on)


class Restoration:
    world: WorldBase
    history: History
    state: WorldState
    target: Version
    leaving: list[Any]
    returning: list[Any]  # in order of id
    returning_ids: list[int]
    bodies: Buffer  # room for those that return
    reties: list[Any]  # (collider, its tie or None)
    repaints: list[Any]  # (a mask's record, the differences that lead to it)
    characters: list[Any]  # (character, its saved state or None)
    released: list[Any]  # the objects that will be replaced

    def __cinit__(self) -> None:
        buffer_open(address(self.bodies))

    def __dealloc__(self) -> None:
        buffer_close(address(self.bodies))

    def plan(self) -> None:
        self.world._require_idle()
        self.leaving, self.returning, self.reties, self.repaints, self.characters = [], [], [], [], []
        self.released = [self.history.latest, self.world._seen]
        self.history.complete_journal()
        self.plan_members()
        if self.returning or self.leaving or self.state._relatives or self.world._store.outside_links > 0:
            self.plan_families()
        self.plan_pixels()
        self.plan_characters()
        self.world._reserve(len(self.returning))
        if not buffer_reserve(address(self.bodies), len(self.returning), sizeof(cython.p_void)):
            raise MemoryError

    def plan_members(self) -> None:
        """Afterwards every member that differs from the target is in the journal, or else is returning."""
        absent: dict[int, Any] = {}
        differences: list[Any] = []
        list_differences(self.history.latest.pages, self.target.pages, differences)
        id = declare(int64_t)
        for old, new in differences:
            first_id = cast(Page, old if new is None else new).first_id
            for id in range(first_id, first_id + PAGE_SIZE):
                earlier = cast(Collider, held(old, id, COLLIDER))
                if earlier is not None and earlier._store == self.history.store:
                    note_change(earlier._store, address(earlier._body))
                if earlier is not held(new, id, COLLIDER):
                    self.plan_id(id, absent)
        for index in range(self.history.removed.count):
            self.plan_id(cast(Int64s, self.history.removed.items)[index], absent)
        self.returning_ids = sorted(absent)
        for number in self.returning_ids:
            self.returning.append(absent[number])
        journal = address(self.history.store.journal)
        for place in range(journal.count):
            member = cast(Collider, journal.bodies[place].owner)
            id = member._body.id
            page = self.target.page_of(id)
            if held(page, id, COLLIDER) is member:
                self.plan_collider(member, held(page, id, SHAPE), held(page, id, DATA), held(page, id, TIE))
            else:
                self.leaving.append(member)

    def plan_id(self, id: int, absent: dict[int, Any]) -> None:
        """Adds the target's collider to `absent`, unless it is in the world under that id."""
        page = self.target.page_of(id)
        collider = cast(Collider, held(page, id, COLLIDER))
        if collider is None or id_in(collider, self.history.store) == id:
            return
        if collider._store != NULL and collider._store != self.history.store:
            raise ValueError(f"state cannot be restored: its collider {id} is now in another world")
        absent[id] = collider
        self.plan_collider(collider, held(page, id, SHAPE), held(page, id, DATA), held(page, id, TIE))

    def plan_collider(self, collider: Collider, shape: object, data: object, tie: Tie | None) -> None:
        if collider._shape is not shape or collider._data is not data:
            self.released += [collider._shape, collider._data]
        if not has_tie(collider, tie):
            self.reties.append((collider, tie))
            self.released.append(collider._attachment.parent)

    def plan_families(self) -> None:
        """A state holds whole families, so a collider that it does not hold is no child of one that it does."""
        arriving = self.returning[:]
        for item in self.state._relatives:
            relative = cast(Relative, item)
            self.plan_collider(relative.collider, relative.shape, relative.data, relative.tie)
            arriving.append(relative.collider)
        addresses: set[int] = set()
        for item in arriving:
            addresses.add(cast(cython.size_t, cast(cython.p_void, item)))
        for item in self.leaving + self.history.outsiders(arriving):
            collider = cast(Collider, item)
            if collider._store != NULL and collider._store.busy:
                raise_busy()
            parent = collider._attachment.parent if collider._body.attached else None
            if parent is not None and self.keeps(parent, addresses) and not self.keeps(collider, addresses):
                self.reties.append((collider, None))

    def keeps(self, collider: Collider, arriving: set[int]) -> bool:
        """Whether the state holds it."""
        id = id_in(collider, self.history.store)
        if id >= 0 and held(self.target.page_of(id), id, COLLIDER) is collider:
            return True
        return cast(cython.size_t, cast(cython.p_void, collider)) in arriving

    def plan_pixels(self) -> None:
        records = set(edited_since(self.target.masks, self.history.edit_time))
        changes: list[Any] = []
        list_differences(self.history.latest.masks, self.target.masks, changes)
        for _, new in changes:
            if new is not None:
                records.add(new)
        for item in records:
            record = cast(MaskRecord, item)
            differences: list[Any] = []
            list_differences(present_patches(record.mask), record.patches, differences)
            if differences:
                record.mask._require_idle()
                self.repaints.append((record, differences))

    def plan_characters(self) -> None:
        """The living characters are in order of age, so those that the state knows come first, in its order."""
        saved = []
        for reference, memory in self.state._characters:
            if reference() is not None:
                saved.append(memory)
        living = self.world._live_characters()
        for index in range(len(living)):
            self.characters.append((living[index], saved[index] if index < len(saved) else None))
            self.released.append(cast(CharacterBase, living[index])._saved_state())

    def carry_out(self) -> None:
        for member in self.leaving:
            self.world._remove(member)
        if self.history.store.next_id != self.target.next_id or self.leaving:
            store_rewind(self.history.store, self.target.next_id)
        if self.returning:
            self.put_back()
        self.restore_ties()
        self.restore_members()
        self.restore_relatives()
        for record, differences in self.repaints:
            restore_pixels(record, differences)
        self.world._seen = self.state._seen
        for character, memory in self.characters:
            cast(CharacterBase, character)._load_state(memory)
        self.history.take(self.target)
        # `History.linked` learns of these from the journal, since adding them now could fail.
        for child, _ in self.reties:
            note_relatives(address(cast(Collider, child)._body))
            if cast(Collider, child)._body.link.parent != NULL:
                note_relatives(cast(Collider, child)._body.link.parent)
        for member in self.returning:
            note_change(self.history.store, address(cast(Collider, member)._body))

    def put_back(self) -> None:
        bodies = cast(Bodies, self.bodies.items)
        for index in range(len(self.returning)):
            bodies[index] = address(cast(Collider, self.returning[index])._body)
            bodies[index].id = self.returning_ids[index]
        self.world._put_back(bodies, len(self.returning))

    def restore_ties(self) -> None:
        """All are undone before any is made, so that on the way there is no cycle, and no chain too deep."""
        for child, item in self.reties:
            if item is None or cast(Tie, item).parent is not cast(Collider, child)._attachment.parent:
                clear_parent(child)
        for child, item in self.reties:
            tie, attachment = cast(Tie, item), cast(Collider, child)._attachment
            if tie is not None and attachment.parent is None:
                set_parent(child, tie.parent, tie.offset, tie.rank)
            elif tie is not None:
                attachment.link.offset, attachment.rank = tie.offset, tie.rank

    def restore_members(self) -> None:
        journal = address(self.history.store.journal)
        for place in range(journal.count):
            member = cast(Collider, journal.bodies[place].owner)
            id = member._body.id
            page = cast(Page, self.target.page_of(id))
            record, shape = address(page.records[row_of(id)]), held(page, id, SHAPE)
            if member._shape is not shape or not has_record(member, record):
                write_record(member, record, shape)
            member._data = held(page, id, DATA)

    def restore_relatives(self) -> None:
        """One in no world, then and now, is put back whole. Another only follows those above it that are put back."""
        for item in self.state._relatives:
            relative = cast(Relative, item)
            collider = relative.collider
            is_free = relative.in_no_world and collider._store == NULL
            if is_free if relative.tie is None else self.parent_is_restored(collider):
                collider._marked = True
                if is_free:
                    write_record(collider, address(relative.record), relative.shape)
                    collider._data = relative.data
                else:
                    write_pose(collider, address(relative.record))
            elif relative.tie is not None:
                measure_offset(address(collider._body))
        for item in self.state._relatives:
            cast(Relative, item).collider._marked = False

    def parent_is_restored(self, child: Collider) -> bool:
        """Relatives are listed parents first, and are marked as they are put back."""
        parent = cast(Collider, child._attachment.parent)
        return parent._store == self.history.store or parent._marked

# cython: annotation_typing=False
"""Taking a world to a saved state, all or nothing.

A plan comes first. It checks, allocates, and changes nothing that a caller can see. Carrying it out cannot fail.
Only what differs is visited: the changes since the latest version, and the leaves that it does not share with the
state's. No caller's code runs meanwhile, since the collector is paused and the plan holds whatever is replaced.
"""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer, sizeof
from cython.cimports.abut._base.arguments import shown
from cython.cimports.abut._kernel.base.buffer import Buffer, Int64s, buffer_close, buffer_open, buffer_reserve
from cython.cimports.abut._kernel.shape.body import Bodies, Body
from cython.cimports.abut._kernel.store.attachment import measure_offset, note_relatives
from cython.cimports.abut._kernel.store.body_store import BodyStore, mark_dirty, note_change, store_rewind
from cython.cimports.abut._objects.character_base import CharacterBase
from cython.cimports.abut._objects.collider import Collider
from cython.cimports.abut._objects.collider_base import raise_busy
from cython.cimports.abut._objects.collider_family import clear_parent, set_parent
from cython.cimports.abut._objects.rollback.history import (
    PLACEMENT_BYTES,
    History,
    Version,
    fetch_ahead,
    pause_collector,
    resume_collector,
)
from cython.cimports.abut._objects.rollback.pixels import MaskRecord, edited_since, present_patches, restore_pixels
from cython.cimports.abut._objects.rollback.records import (
    PAGE_SIZE,
    Page,
    Placement,
    Relative,
    Tie,
    Traits,
    collider_at,
    has_placement,
    has_tie,
    has_traits,
    id_in,
    row_of,
    write_placement,
    write_traits,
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
    moved_pages: list[Any]  # the target's pages that differ from the latest version's in their placements alone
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
        self.leaving, self.returning, self.moved_pages = [], [], []
        self.reties, self.repaints, self.characters = [], [], []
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
        """Afterwards every member that differs from the target is returning, in the journal, or on a moved page."""
        absent: dict[int, Any] = {}
        differences: list[Any] = []
        list_differences(self.history.latest.pages, self.target.pages, differences)
        for old, new in differences:
            if old is not None and new is not None and cast(Page, old).roster is cast(Page, new).roster:
                self.moved_pages.append(new)
            else:
                self.plan_page(old, new, absent)
        for index in range(self.history.removed.count):
            self.plan_id(cast(Int64s, self.history.removed.items)[index], absent)
        self.returning_ids = sorted(absent)
        for number in self.returning_ids:
            self.returning.append(absent[number])
        journal = address(self.history.store.journal)
        for place in range(journal.count):
            body = journal.bodies[place]
            traits = self.target.traits_of(body)
            if body.attached:
                self.history.note_link(body)
            if traits == NULL:
                self.leaving.append(cast(Collider, body.owner))
            elif body.attached or traits.tie != NULL or not has_traits(body, traits):
                self.plan_collider(cast(Collider, body.owner), traits)

    def plan_page(self, old: Page, new: Page, absent: dict[int, Any]) -> None:
        """`old` is the latest version's page, and `new` the target's. Either may be None."""
        first_id = cast(Page, old if new is None else new).first_id
        id = declare(int64_t)
        for id in range(first_id, first_id + PAGE_SIZE):
            earlier = collider_at(old, id)
            if earlier != NULL and cast(Collider, earlier)._store == self.history.store:
                note_change(self.history.store, address(cast(Collider, earlier)._body))
            if earlier != collider_at(new, id):
                self.plan_id(id, absent)

    def plan_id(self, id: int, absent: dict[int, Any]) -> None:
        """Adds the target's collider to `absent`, unless it is in the world under that id."""
        self.target.turn_to(id)
        if collider_at(self.target.page, id) == NULL:
            return
        traits = address(self.target.page.roster.traits[row_of(id)])
        collider = cast(Collider, collider_at(self.target.page, id))
        if collider._store != NULL and collider._store != self.history.store:
            raise ValueError(f"state cannot be restored: its collider {id} is now in another world")
        if id_in(collider, self.history.store) != id:
            absent[id] = collider
            self.plan_collider(collider, traits)

    def plan_collider(self, collider: Collider, traits: pointer[Traits]) -> None:
        self.released.append(collider._shape)
        self.released.append(collider._data)
        if not has_tie(collider, traits.tie):
            self.reties.append((collider, None if traits.tie == NULL else cast(Tie, traits.tie)))
            self.released.append(collider._attachment.parent)

    def plan_families(self) -> None:
        """A state holds whole families, so a collider that it does not hold is no child of one that it does."""
        arriving = self.returning[:]
        for item in self.state._relatives:
            relative = cast(Relative, item)
            self.plan_collider(relative.collider, address(relative.traits))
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
        if collider._store == self.history.store and self.target.traits_of(address(collider._body)) != NULL:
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
            self.world._finish_compacting()
            store_rewind(self.history.store, self.target.next_id)
        if self.returning:
            self.put_back()
        self.restore_ties()
        self.restore_members()
        self.restore_moved_pages()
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
            if item is None or cast(Tie, item).rank != cast(Collider, child)._body.link.rank:
                clear_parent(child)
        for child, item in self.reties:
            tie, attachment = cast(Tie, item), cast(Collider, child)._attachment
            if tie is not None and attachment.parent is None:
                set_parent(child, tie.parent, tie.offset, tie.rank, tie.solid)
            elif tie is not None:
                attachment.link.offset = tie.offset

    def restore_members(self) -> None:
        store = self.history.store
        for place in range(store.journal.count):
            body = store.journal.bodies[place]
            traits = self.target.traits_of(body)
            if not has_traits(body, traits):
                write_traits(cast(Collider, body.owner), traits)
                mark_dirty(store, body)
            restore_placement(store, body, address(self.target.page.placements[row_of(body.id)]))

    def restore_moved_pages(self) -> None:
        """Their members need no entries in the journal, which is about to be emptied."""
        store = self.history.store
        store.journal.bodies = NULL
        row = declare(cython.int)
        for index in range(len(self.moved_pages)):
            page = cast(Page, self.moved_pages[index])
            next_page = cast(Page, self.moved_pages[min(index + 1, len(self.moved_pages) - 1)])
            for row in range(PAGE_SIZE):
                member, ahead = page.roster.colliders[row], next_page.roster.colliders[row]
                if ahead != NULL:
                    fetch_ahead(address(cast(Collider, ahead)._body), PLACEMENT_BYTES)
                if member != NULL:
                    restore_placement(store, address(cast(Collider, member)._body), address(page.placements[row]))
        store.journal.bodies = self.history.journal_room

    def restore_relatives(self) -> None:
        """One in no world, then and now, is put back whole. Another only follows those above it that are put back."""
        for item in self.state._relatives:
            relative = cast(Relative, item)
            collider, has_parent = relative.collider, cast(cython.bint, relative.traits.tie != NULL)
            is_free = declare(cython.bint, relative.in_no_world and collider._store == NULL)
            if self.parent_is_restored(collider) if has_parent else is_free:
                collider._marked = True
                restore_relative(relative, is_free)
            elif has_parent:
                measure_offset(address(collider._body))
        for item in self.state._relatives:
            cast(Relative, item).collider._marked = False

    def parent_is_restored(self, child: Collider) -> bool:
        """Relatives are listed parents first, and are marked as they are put back."""
        parent = cast(Collider, child._attachment.parent)
        return parent._store == self.history.store or parent._marked


def restore_placement(store: pointer[BodyStore], body: pointer[Body], placement: pointer[Placement]) -> None:
    if not has_placement(body, placement):
        write_placement(body, placement)
        mark_dirty(store, body)


def restore_relative(relative: Relative, whole: bool) -> None:
    body, scale = address(relative.collider._body), relative.traits.scale
    if whole:
        write_traits(relative.collider, address(relative.traits))
    elif body.shape.geometry.radius == 0 or abs(scale.x) == abs(scale.y):  # its shape may have become round since
        body.shape.pose.scale = scale
    write_placement(body, address(relative.placement))
    if relative.collider._store != NULL:
        mark_dirty(relative.collider._store, body)

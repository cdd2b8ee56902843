# cython: annotation_typing=False
"""A saved world's latest version, and the account of what has changed since.

The world differs from its latest version only in the bodies of its store's journal, in the ids that have been
removed, and in the masks edited since `edit_time`. Each of these may overstate, and none may understate.

Nothing here may run a caller's code, which could change the world under it. So callers pause the garbage collector,
and hold the version that is replaced until they are done.
"""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import (
    Buffer,
    Int64s,
    buffer_append,
    buffer_close,
    buffer_open,
    buffer_reserve,
)
from cython.cimports.abut._kernel.bitmap.edit_log import edit_clock
from cython.cimports.abut._kernel.shape.body import Bodies, Body
from cython.cimports.abut._kernel.store.attachment import store_of
from cython.cimports.abut._kernel.store.body_store import BodyStore, note_change
from cython.cimports.abut._objects.collider import Collider
from cython.cimports.abut._objects.rollback.history import (
    COLLIDER_BYTES,
    LOOKAHEAD,
    PyGC_Disable,
    PyGC_Enable,
    fetch_ahead,
)
from cython.cimports.abut._objects.rollback.pixels import with_present_pixels, with_user
from cython.cimports.abut._objects.rollback.records import (
    PAGE_BITS,
    Page,
    Tie,
    Traits,
    collider_at,
    editable_page,
    enrol,
    has_placement,
    has_tie,
    has_traits,
    id_in,
    placement_of,
    row_of,
)
from cython.cimports.abut._objects.rollback.trie import Node, find_leaf, new_edition, with_leaf
from cython.cimports.abut._shapes.mask import Mask
from cython.cimports.cpython.mem import PyMem_RawFree, PyMem_RawMalloc
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.string import memcpy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Version:
    """A world's members and their masks at one time. Once `History.update` has made it, they never change."""

    pages: Node | None
    masks: Node | None
    next_id: int
    edition: int
    page: Page  # the one last opened, or None: changes tend to come in order of id

    def turn_to(self, id: int) -> None:
        """Opens the page for an id."""
        if self.page is None or self.page.first_id != id - row_of(id):
            self.page = cast(Page, find_leaf(self.pages, id >> PAGE_BITS))
            if self.page is not None and row_of(id) == 0:  # as in a crowd, whose other rows come next
                fetch_ahead(self.page.roster.traits, sizeof(self.page.roster.traits))

    def traits_of(self, body: pointer[Body]) -> pointer[Traits]:
        """NULL unless this version has that member under its present id. It opens the page."""
        self.turn_to(body.id)
        if collider_at(self.page, body.id) != body.owner:
            return cast(pointer[Traits], NULL)
        return address(self.page.roster.traits[row_of(body.id)])

    def edit_page(self, id: int) -> int:
        """Makes the open page, which is the one for that id, this edition's own."""
        if self.page is None or self.page.edition != self.edition:
            self.page = editable_page(self.page, id, self.edition)
            self.pages = with_leaf(self.pages, id >> PAGE_BITS, self.page, self.edition)
        return 0

    def record(self, body: pointer[Body]) -> int:
        """Takes in a member as it is now. If it has not really changed, its page stays shared."""
        traits = self.traits_of(body)
        if traits == NULL:
            note_children(body)
        if traits == NULL or not has_traits(body, traits) or tie_is_stale(body, traits):
            self.replace(body.id, cast(Collider, body.owner))
        elif not has_placement(body, address(self.page.placements[row_of(body.id)])):
            self.edit_page(body.id)
            self.page.placements[row_of(body.id)] = placement_of(body)
        return 0

    def replace(self, id: int, member: Collider | None) -> None:
        """Gives an id to a member, or to none."""
        self.turn_to(id)
        self.edit_page(id)
        held = self.page.roster.traits[row_of(id)].shape
        earlier, shape = None if held == NULL else cast(object, held), None if member is None else member._shape
        enrol(self.page, id, member)
        if shape is not earlier and isinstance(earlier, Mask):
            self.masks = with_user(self.masks, earlier, id, -1, self.edition)
        if shape is not earlier and isinstance(shape, Mask):
            self.masks = with_user(self.masks, cast(Mask, shape), id, 1, self.edition)
        if self.page.roster.count == 0:
            self.pages, self.page = with_leaf(self.pages, id >> PAGE_BITS, None, self.edition), cast(Page, None)


class History:
    """A world has one from its first save or checksum on."""

    store: pointer[BodyStore]
    latest: Version
    edit_time: int
    journal_room: Bodies
    journal_capacity: int
    removed: Buffer  # the ids of the latest version's members that have left; there is room for all
    linked: dict[Any, Any]  # the members that have ever been attached, by their attachments

    def __dealloc__(self) -> None:
        PyMem_RawFree(self.journal_room)
        buffer_close(address(self.removed))

    def reserve(self, extra: int) -> None:
        """Makes room for more members, so that noting a change or a removal never allocates."""
        wanted = self.store.count + extra
        if wanted < self.journal_capacity:
            return
        capacity = declare(cython.Py_ssize_t, wanted + wanted // 2 + 1)
        if not buffer_reserve(address(self.removed), capacity, sizeof(int64_t)):
            raise MemoryError
        room = cast(Bodies, PyMem_RawMalloc(capacity * sizeof(cython.p_void)))
        if room == NULL:
            raise MemoryError
        if self.store.journal.count > 0:
            memcpy(room, self.journal_room, self.store.journal.count * sizeof(cython.p_void))
        PyMem_RawFree(self.journal_room)
        self.journal_room, self.journal_capacity, self.store.journal.bodies = room, capacity, room

    def forget(self, member: Collider) -> None:
        """Called before a member leaves, since it may be freed afterwards."""
        body, journal = address(member._body), address(self.store.journal)
        if body.journal_place > 0:
            journal.count -= 1
            last = journal.bodies[journal.count]
            journal.bodies[body.journal_place - 1], last.journal_place = last, body.journal_place
            body.journal_place = 0
        if body.id < self.latest.next_id:
            buffer_append(address(self.removed), address(body.id), sizeof(int64_t))
        if body.link != NULL:
            self.linked.pop(member._attachment, None)
            note_children(body)

    def complete_journal(self) -> None:
        """Afterwards the journal has every member that has changed."""
        store = self.store
        if store.journal.incomplete:
            for slot in range(store.used):
                if store.bodies[slot] != NULL:
                    note_change(store, store.bodies[slot])
            store.journal.incomplete = False

    def note_link(self, body: pointer[Body]) -> None:
        """Whoever goes through the journal calls this for each body that is attached."""
        member = cast(Collider, body.owner)
        self.linked[member._attachment] = member

    def update(self) -> Version:
        """Makes a version of the world as it is, which becomes the latest. If memory runs out, nothing is lost."""
        self.complete_journal()
        version = cast(Version, Version.__new__(Version))
        version.pages, version.next_id, version.edition = self.latest.pages, self.store.next_id, new_edition()
        version.masks = with_present_pixels(self.latest.masks, self.edit_time, version.edition)
        for index in range(self.removed.count):
            version.replace(cast(Int64s, self.removed.items)[index], None)
        journal = address(self.store.journal)
        recorded = declare(cython.int, 0)
        while recorded < journal.count:  # it grows when a new member's children are noted, but holds each body once
            body = journal.bodies[recorded]
            fetch_ahead(journal.bodies[min(recorded + LOOKAHEAD, journal.count - 1)], COLLIDER_BYTES)
            version.record(body)
            if body.attached:
                self.note_link(body)
            recorded += 1
        self.take(version)
        return version

    def take(self, version: Version) -> None:
        """The world now equals this version."""
        journal = address(self.store.journal)
        for index in range(journal.count):
            journal.bodies[index].journal_place = 0
        journal.count = 0
        self.removed.count = 0
        self.latest, self.edit_time = version, edit_clock()

    def outsiders(self, others: list[Any]) -> list[Any]:
        """The colliders outside the world in the families of its members and of `others`. Each comes once."""
        if self.store.outside_links > 0:
            others = [*others, *self.linked.values()]
        outsiders: list[Any] = []
        roots: set[int] = set()
        for other in others:
            body = address(cast(Collider, other)._body)
            root = body.link.root if body.attached else body
            if (body.attached or cast(Collider, other)._store != self.store) and cast(cython.size_t, root) not in roots:
                roots.add(cast(cython.size_t, root))
                add_outsiders(root, self.store, outsiders)
        return outsiders


def start_history(store: pointer[BodyStore]) -> History:
    """Its latest version is empty, and every member counts as changed."""
    history = cast(History, History.__new__(History))
    buffer_open(address(history.removed))
    history.store, history.latest, history.linked = store, Version.__new__(Version), {}
    history.edit_time = edit_clock()
    history.reserve(0)
    store.journal.incomplete = True
    return history


def tie_is_stale(body: pointer[Body], traits: pointer[Traits]) -> bool:
    if traits.tie == NULL:
        return body.attached != 0 and body.link.parent != NULL
    tie = cast(Tie, traits.tie)
    return not has_tie(cast(Collider, body.owner), traits.tie) or tie.parent_id != id_in(tie.parent, store_of(body))


def note_children(parent: pointer[Body]) -> None:
    """A child's tie holds its parent's id, which changes when the parent joins or leaves."""
    child = parent.link.first_child if parent.attached else cast(pointer[Body], NULL)
    while child != NULL:
        if store_of(child) == store_of(parent):
            note_change(store_of(parent), child)
        child = child.link.next_sibling


def add_outsiders(body: pointer[Body], store: pointer[BodyStore], outsiders: list[Any]) -> None:
    if cast(Collider, body.owner)._store != store:
        outsiders.append(cast(Collider, body.owner))
    child = body.link.first_child if body.attached else cast(pointer[Body], NULL)
    while child != NULL:
        add_outsiders(child, store, outsiders)
        child = child.link.next_sibling


def pause_collector() -> bool:
    """Until it is resumed, making an object runs no finalizer. Gives whether it was on."""
    return PyGC_Disable() != 0


def resume_collector(was_on: bool) -> None:
    if was_on:
        PyGC_Enable()

"""The bodies of a world, in order of id. A store borrows them: each lives inside its collider."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import Int64s
from cython.cimports.abut._kernel.base.simd import prefetch
from cython.cimports.abut._kernel.bitmap.layout import Bitmap
from cython.cimports.abut._kernel.shape.body import Bodies, Body
from cython.cimports.abut._kernel.store.body_store import (
    COMPACTION_STEPS,
    LAST_TREE,
    LEAST_COMPACTED,
    MOVING,
    BodyStore,
    mark_dirty,
    tree_of,
)
from cython.cimports.abut._kernel.tree.bvh import tree_close, tree_vacate
from cython.cimports.abut._kernel.tree.wide_node import NO_TREE
from cython.cimports.cpython.mem import PyMem_RawFree, PyMem_RawRealloc
from cython.cimports.libc.stdint import int64_t


def store_close(store: pointer[BodyStore]) -> None:
    """It does not touch the bodies, which the garbage collector may have freed already."""
    PyMem_RawFree(store.ids)
    PyMem_RawFree(store.bodies)
    PyMem_RawFree(store.dirty_slots)
    PyMem_RawFree(store.reorderings[0].keys)
    PyMem_RawFree(store.reorderings[1].keys)
    tag: cython.int
    for tag in range(MOVING, LAST_TREE + 1):
        tree_close(tree_of(store, tag))


def store_reserve(store: pointer[BodyStore], extra: cython.Py_ssize_t) -> bool:
    """Makes room for more slots. False if memory ran out. The system can often grow a large array without a copy."""
    if store.used + extra <= store.capacity:
        return True
    capacity: cython.Py_ssize_t = max(store.used + extra, store.capacity + (store.capacity >> 1) + 8)
    if (ids := PyMem_RawRealloc(store.ids, capacity * sizeof(int64_t))) == NULL:
        return False
    store.ids = cast(Int64s, ids)
    if (bodies := PyMem_RawRealloc(store.bodies, capacity * sizeof(cython.p_void))) == NULL:
        return False
    store.bodies = cast(Bodies, bodies)
    if (dirty_slots := PyMem_RawRealloc(store.dirty_slots, capacity * sizeof(cython.int))) == NULL:
        return False
    store.dirty_slots = cast(cython.p_int, dirty_slots)
    store.capacity = cast(cython.int, capacity)
    return True


def store_add(store: pointer[BodyStore], body: pointer[Body], id: int64_t) -> None:
    """There must be room, and the id must be the highest yet."""
    body.id = store.ids[store.used] = id
    occupy_slot(store, body, store.used)
    store.used += 1
    store.next_id = id + 1


def occupy_slot(store: pointer[BodyStore], body: pointer[Body], slot: cython.int) -> None:
    body.slot = slot
    body.tree = NO_TREE
    body.dirty = False
    store.bodies[slot] = body
    store.count += 1
    mark_dirty(store, body)


def store_remove(store: pointer[BodyStore], body: pointer[Body]) -> None:
    leave_index(store, body)
    store.bodies[body.slot] = NULL
    store.count -= 1
    store.removals += 1


def leave_index(store: pointer[BodyStore], body: pointer[Body]) -> None:
    if body.tree != NO_TREE:
        tree_vacate(tree_of(store, body.tree), body.lane)
        body.tree = NO_TREE


def slots_to_compact(store: pointer[BodyStore]) -> cython.int:
    """How many slots the next step of compaction should pass, or 0 if none is due."""
    # A rebuild that is under way knows bodies by their slots, so it is given time to finish.
    if store.reorderings[0].keys != NULL or store.reorderings[1].keys != NULL:
        if store.used <= 4 * store.count + 8:
            return 0
    elif store.gap_end == 0 and store.used <= 2 * store.count + 8:
        return 0
    return max(store.used // COMPACTION_STEPS, cast(cython.int, LEAST_COMPACTED))


def compact(store: pointer[BodyStore], stop: cython.int) -> None:
    """Moves the gap on to `stop`, and drops it at the end. This pass reads no body, so the next can fetch ahead."""
    kept: cython.int = store.gap_start
    for slot in range(store.gap_end, stop):
        body = store.bodies[slot]
        store.bodies[slot] = NULL
        store.bodies[kept] = body
        store.ids[kept] = store.ids[slot]
        kept += body != NULL
    unlist_slots(store, store.gap_end, stop)
    renumber(store, store.gap_start, kept)
    store.gap_start, store.gap_end = kept, stop
    if stop == store.used:
        store.used, store.gap_start, store.gap_end = kept, 0, 0


def unlist_slots(store: pointer[BodyStore], start: cython.int, stop: cython.int) -> None:
    """Takes a range of slots off the dirty list."""
    kept: cython.int = 0
    for index in range(store.dirty_count):
        slot = store.dirty_slots[index]
        store.dirty_slots[kept] = slot
        kept += slot < start or slot >= stop
    store.dirty_count = kept


def renumber(store: pointer[BodyStore], start: cython.int, stop: cython.int) -> None:
    """After bodies have moved into a range of slots that is off the dirty list: tells each, and lists the dirty."""
    store.renumberings += 1
    for slot in range(start, stop):
        ahead = store.bodies[min(slot + 16, stop - 1)]
        if ahead != NULL:
            prefetch(address(ahead.slot))
        body = store.bodies[slot]
        if body != NULL:
            body.slot = slot
            if body.dirty:
                store.dirty_slots[store.dirty_count] = slot
                store.dirty_count += 1


def store_put_back(store: pointer[BodyStore], bodies: Bodies, count: cython.Py_ssize_t) -> cython.int:
    """Adds bodies under the ids that they hold, which must rise and be free. There must be room for them all.

    Other bodies change slots if one of these ids has lost its own to `compact`. Those below the slot that this gives
    have stayed where they were. No compaction may be under way.
    """
    unlist_empty_slots(store)
    missing: cython.int = 0
    for index in range(count):
        missing += slot_of_id(store, bodies[index].id) < 0
    unmoved = open_slots_for(store, bodies, count, missing) if missing > 0 else store.used
    for index in range(count):
        occupy_slot(store, bodies[index], slot_of_id(store, bodies[index].id))
        store.next_id = max(store.next_id, bodies[index].id + 1)
    return unmoved


def open_slots_for(
    store: pointer[BodyStore], bodies: Bodies, count: cython.Py_ssize_t, missing: cython.int
) -> cython.int:
    """Merges the missing ids in as empty slots, from the back, so that no slot is overwritten before it has moved."""
    unmoved: cython.int = store.used
    store.used += missing
    while missing > 0:
        id = bodies[count - 1].id
        slot: cython.int = unmoved + missing - 1
        if unmoved > 0 and store.ids[unmoved - 1] >= id:
            unmoved -= 1
            count -= store.ids[unmoved] == id
            store.ids[slot], store.bodies[slot] = store.ids[unmoved], store.bodies[unmoved]
        else:
            store.ids[slot], store.bodies[slot] = id, NULL
            count -= 1
            missing -= 1
    unlist_slots(store, unmoved, store.used)
    renumber(store, unmoved, store.used)
    return unmoved


def store_rewind(store: pointer[BodyStore], next_id: int64_t) -> None:
    """Sets the id that the next body will get. Every body must have a lower one, and the store no gap."""
    unlist_empty_slots(store)
    while store.used > 0 and store.ids[store.used - 1] >= next_id:
        store.used -= 1
    store.next_id = next_id


def unlist_empty_slots(store: pointer[BodyStore]) -> None:
    """A body that is removed while dirty stays listed. Its slot must leave the list before it is used again."""
    kept: cython.int = 0
    for index in range(store.dirty_count):
        slot = store.dirty_slots[index]
        store.dirty_slots[kept] = slot
        kept += store.bodies[slot] != NULL
    store.dirty_count = kept


def slot_of_id(store: pointer[BodyStore], id: int64_t) -> cython.int:
    """By binary search, unless no earlier id has gone. The slot may be empty; -1 if there is none."""
    if store.gap_end <= id < store.used and store.ids[id] == id:
        return cast(cython.int, id)
    low: cython.int = store.gap_end
    high = store.used
    if store.gap_start > 0 and id <= store.ids[store.gap_start - 1]:
        low, high = 0, store.gap_start
    while low < high:
        middle: cython.int = (low + high) >> 1
        if store.ids[middle] < id:
            low = middle + 1
        else:
            high = middle
    return low if low < store.used and store.ids[low] == id else -1


def store_find(store: pointer[BodyStore], id: int64_t) -> pointer[Body]:
    """NULL if no body has that id."""
    slot = slot_of_id(store, id)
    return store.bodies[slot] if slot >= 0 else cast(pointer[Body], NULL)


# The stores in use without the GIL, as a linked list. The GIL guards it.
first_busy = declare(pointer[BodyStore], NULL)


def begin_busy(store: pointer[BodyStore]) -> None:
    global first_busy
    store.busy = True
    store.next_busy = first_busy
    first_busy = store


def end_busy(store: pointer[BodyStore]) -> None:
    global first_busy
    store.busy = False
    if first_busy == store:
        first_busy = store.next_busy
        return
    earlier = first_busy
    while earlier.next_busy != store:
        earlier = earlier.next_busy
    earlier.next_busy = store.next_busy


def bitmap_is_busy(bitmap: pointer[Bitmap]) -> bool:
    """Whether another thread may be reading a mask. It costs nothing unless some store is busy."""
    store = first_busy
    while store != NULL:
        for slot in range(store.used):
            if store.bodies[slot] != NULL and store.bodies[slot].shape.geometry.bitmap == bitmap:
                return True
        store = store.next_busy
    return False

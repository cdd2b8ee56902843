"""The bodies of a world, in order of id. A store borrows them: each lives inside its collider."""

from __future__ import annotations

import cython
from cython import NULL, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import Int64s
from cython.cimports.abut._kernel.bitmap.layout import Bitmap
from cython.cimports.abut._kernel.broadphase.body_store import (
    LAST_TREE,
    MOVING,
    NO_TREE,
    BodyStore,
    mark_dirty,
    tree_of,
)
from cython.cimports.abut._kernel.broadphase.bvh import tree_close, tree_vacate
from cython.cimports.abut._kernel.shape.body import Bodies, Body
from cython.cimports.cpython.mem import PyMem_RawFree, PyMem_RawMalloc
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.string import memcpy


def store_close(store: pointer[BodyStore]) -> None:
    """It does not touch the bodies, which the garbage collector may have freed already."""
    PyMem_RawFree(store.ids)
    for tag in range(MOVING, LAST_TREE + 1):
        tree_close(tree_of(store, tag))


def store_reserve(store: pointer[BodyStore], extra: cython.Py_ssize_t) -> bool:
    """Makes room for more slots, in one block: the ids, the bodies, the dirty list. False if memory ran out."""
    if store.used + extra <= store.capacity:
        return True
    capacity: cython.size_t = max(store.used + extra, store.capacity + (store.capacity >> 1) + 8)
    ids = cast(Int64s, PyMem_RawMalloc(capacity * (sizeof(int64_t) + sizeof(cython.p_void) + sizeof(cython.int))))
    if ids == NULL:
        return False
    bodies = cast(Bodies, cython.address(ids[capacity]))
    dirty_slots = cast(cython.p_int, cython.address(bodies[capacity]))
    if store.used > 0:
        memcpy(ids, store.ids, store.used * sizeof(int64_t))
        memcpy(bodies, store.bodies, store.used * sizeof(cython.p_void))
        memcpy(dirty_slots, store.dirty_slots, store.dirty_count * sizeof(cython.int))
    PyMem_RawFree(store.ids)
    store.ids, store.bodies, store.dirty_slots = ids, bodies, dirty_slots
    store.capacity = cast(cython.int, capacity)
    return True


def store_add(store: pointer[BodyStore], body: pointer[Body], id: int64_t) -> None:
    """There must be room, and the id must be the highest yet."""
    body.id = store.ids[store.used] = id
    body.slot = store.used
    body.tree = NO_TREE
    body.dirty = False
    store.bodies[body.slot] = body
    store.used += 1
    store.count += 1
    store.next_id = id + 1
    mark_dirty(store, body)


def store_remove(store: pointer[BodyStore], body: pointer[Body]) -> None:
    leave_index(store, body)
    store.bodies[body.slot] = NULL
    store.count -= 1
    store.removals += 1
    if store.used > 2 * store.count + 8:
        compact(store)


def leave_index(store: pointer[BodyStore], body: pointer[Body]) -> None:
    if body.tree != NO_TREE:
        tree_vacate(tree_of(store, body.tree), body.lane)
        body.tree = NO_TREE


def compact(store: pointer[BodyStore]) -> None:
    kept: cython.int = 0
    store.dirty_count = 0
    for slot in range(store.used):
        body = store.bodies[slot]
        if body != NULL:
            body.slot = kept
            store.bodies[kept] = body
            store.ids[kept] = body.id
            kept += 1
            if body.dirty:
                body.dirty = False
                mark_dirty(store, body)
    store.used = kept


def store_find(store: pointer[BodyStore], id: int64_t) -> pointer[Body]:
    """NULL if no body has that id."""
    low: cython.int = 0
    high = store.used
    while low < high:
        middle = (low + high) >> 1
        if store.ids[middle] < id:
            low = middle + 1
        else:
            high = middle
    return store.bodies[low] if low < store.used and store.ids[low] == id else cast(pointer[Body], NULL)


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

"""Keeping the broad phase true, and in good order, at the moment that it is asked.

Moving and static bodies each have a settled tree and a small fresh one. A body keeps its lane while it stays in
its leaf's home; additions, teleports and long drifts go to the fresh tree, so a settled tree never decays. The fresh
tree is put in order when its disorder has cost queries as much as that would, and is merged in when it grows large.
"""

from __future__ import annotations

import cython
from cython import NULL, address, cast, pointer
from cython.cimports.abut._kernel.body import Body
from cython.cimports.abut._kernel.box_tree import tree_append, tree_place, tree_rebuild, tree_refit, tree_reserve
from cython.cimports.abut._kernel.figure import loose_bounds
from cython.cimports.abut._kernel.index import settled_tag, stays_put
from cython.cimports.abut._kernel.lanes import float_box, set_lane
from cython.cimports.abut._kernel.store import FRESH, MOVING, STATIC, Store, leave_index, tree_of
from cython.cimports.abut._kernel.threads import BODIES_PER_THREAD, part_start, parts_for, run_parts


def prepare_index(store: pointer[Store], queries: cython.Py_ssize_t) -> bool:
    """Readies the index for that many queries. False if memory ran out; nothing is lost, and it can be tried again."""
    if store.dirty_count > 0 and not refresh_dirty(store):
        return False
    return tidy(store, MOVING, queries) and tidy(store, STATIC, queries)


def refresh_dirty(store: pointer[Store]) -> bool:
    moving = tree_of(store, MOVING)
    if store.dirty_count > 32 + (moving.count >> 3):
        run_parts(refresh_at_home, store, parts_for(store.dirty_count, BODIES_PER_THREAD, store.threads))
        tree_refit(moving)
    for index in range(store.dirty_count):
        slot = store.dirty_slots[index]
        if slot >= 0 and store.bodies[slot] != NULL and not refresh_body(store, store.bodies[slot]):
            close_up_dirty(store)
            return False
        store.dirty_slots[index] = -1
    store.dirty_count = 0
    return True


def close_up_dirty(store: pointer[Store]) -> None:
    """Drops the entries that were struck off with -1."""
    kept: cython.int = 0
    for index in range(store.dirty_count):
        store.dirty_slots[kept] = store.dirty_slots[index]
        kept += store.dirty_slots[index] >= 0
    store.dirty_count = kept


def refresh_at_home(context: cython.p_void, part: cython.int, parts: cython.int) -> None:
    store = cast(pointer[Store], context)
    for index in range(part_start(store.dirty_count, part, parts), part_start(store.dirty_count, part + 1, parts)):
        body = store.bodies[store.dirty_slots[index]]
        if body == NULL or refresh_lane(store, body):
            store.dirty_slots[index] = -1


def refresh_lane(store: pointer[Store], body: pointer[Body]) -> bool:
    """When much has moved: writes the lane of a settled mover that is at home, and leaves the tree to be refitted.

    It touches nothing that another body has, so threads may share the work. False leaves the body dirty.
    """
    box = float_box(loose_bounds(address(body.figure)))
    body.dirty = body.tree != MOVING or not stays_put(store, body, box)
    if not body.dirty:
        set_lane(tree_of(store, MOVING).levels[0], body.lane, box)
    return not body.dirty


def refresh_body(store: pointer[Store], body: pointer[Body]) -> bool:
    box = float_box(loose_bounds(address(body.figure)))
    fresh_tag = settled_tag(body) + FRESH
    fresh = tree_of(store, fresh_tag)
    if not body.enabled:
        leave_index(store, body)
    elif stays_put(store, body, box):
        tree_place(tree_of(store, body.tree), body.lane, box)
    elif body.tree == fresh_tag:
        tree_place(fresh, body.lane, box)
        fresh.disorder = min(fresh.disorder + 1, fresh.count)
    elif tree_reserve(fresh, fresh.count + 1):
        leave_index(store, body)
        tree_append(fresh, body, box)
        body.tree = fresh_tag
    else:
        return False
    body.dirty = False
    return True


def tidy(store: pointer[Store], tag: cython.int, queries: cython.Py_ssize_t) -> bool:
    settled = tree_of(store, tag)
    fresh = tree_of(store, tag + FRESH)
    if fresh.count + settled.holes > 16 + (settled.count >> 3):
        return tree_rebuild(settled, tag, fresh, store.threads)
    # A body out of place costs each query about a thirtieth of what it costs to put one body in order.
    fresh.waste += cast(cython.double, queries) * fresh.disorder
    if fresh.waste > 30.0 * fresh.count and fresh.count > 8:
        return tree_rebuild(fresh, tag + FRESH, NULL, store.threads)
    return True

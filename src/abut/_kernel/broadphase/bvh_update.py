"""Keeping the broad phase true, and in good order, at the moment that it is asked.

Moving and static bodies each have a main tree and a small overflow one. A body keeps its lane while it stays in
its leaf's home; additions, teleports and long drifts go to the overflow tree, so a main tree never decays. The overflow
tree is put in order when its disorder has cost queries as much as that would, and is merged in when it grows large.
"""

from __future__ import annotations

import cython
from cython import NULL, address, cast, pointer
from cython.cimports.abut._kernel.base.threads import BODIES_PER_THREAD, part_start, parts_for, run_parts
from cython.cimports.abut._kernel.broadphase.body_store import (
    MOVING,
    OVERFLOW_TREE,
    STATIC,
    BodyStore,
    leave_index,
    tree_of,
)
from cython.cimports.abut._kernel.broadphase.bvh import tree_append, tree_place, tree_rebuild, tree_refit, tree_reserve
from cython.cimports.abut._kernel.broadphase.bvh_update import main_tag, stays_put
from cython.cimports.abut._kernel.broadphase.wide_node import float_box, set_lane
from cython.cimports.abut._kernel.shape.body import Body
from cython.cimports.abut._kernel.shape.posed_shape import frame_aabb


def prepare_index(store: pointer[BodyStore], queries: cython.Py_ssize_t) -> bool:
    """Readies the index for that many queries. False if memory ran out; nothing is lost, and it can be tried again."""
    if store.dirty_count > 0 and not refresh_dirty(store):
        return False
    return rebuild_if_due(store, MOVING, queries) and rebuild_if_due(store, STATIC, queries)


def refresh_dirty(store: pointer[BodyStore]) -> bool:
    moving = tree_of(store, MOVING)
    if store.dirty_count > 32 + (moving.count >> 3):
        run_parts(refresh_in_place, store, parts_for(store.dirty_count, BODIES_PER_THREAD, store.threads))
        tree_refit(moving)
    for index in range(store.dirty_count):
        slot = store.dirty_slots[index]
        if slot >= 0 and store.bodies[slot] != NULL and not refresh_body(store, store.bodies[slot]):
            close_up_dirty(store)
            return False
        store.dirty_slots[index] = -1
    store.dirty_count = 0
    return True


def close_up_dirty(store: pointer[BodyStore]) -> None:
    """Drops the entries that were hit off with -1."""
    kept: cython.int = 0
    for index in range(store.dirty_count):
        store.dirty_slots[kept] = store.dirty_slots[index]
        kept += store.dirty_slots[index] >= 0
    store.dirty_count = kept


def refresh_in_place(context: cython.p_void, part: cython.int, parts: cython.int) -> None:
    store = cast(pointer[BodyStore], context)
    for index in range(part_start(store.dirty_count, part, parts), part_start(store.dirty_count, part + 1, parts)):
        body = store.bodies[store.dirty_slots[index]]
        if body == NULL or refresh_lane(store, body):
            store.dirty_slots[index] = -1


def refresh_lane(store: pointer[BodyStore], body: pointer[Body]) -> bool:
    """When much has moved: writes the lane of a main mover that is at home, and leaves the tree to be refitted.

    It touches nothing that another body has, so threads may share the work. False leaves the body dirty.
    """
    box = float_box(frame_aabb(address(body.shape)))
    body.dirty = body.tree != MOVING or not stays_put(store, body, box)
    if not body.dirty:
        set_lane(tree_of(store, MOVING).levels[0], body.lane, box)
    return not body.dirty


def refresh_body(store: pointer[BodyStore], body: pointer[Body]) -> bool:
    box = float_box(frame_aabb(address(body.shape)))
    overflow_tag = main_tag(body) + OVERFLOW_TREE
    overflow = tree_of(store, overflow_tag)
    if not body.enabled:
        leave_index(store, body)
    elif stays_put(store, body, box):
        tree_place(tree_of(store, body.tree), body.lane, box)
    elif body.tree == overflow_tag:
        tree_place(overflow, body.lane, box)
        overflow.disorder = min(overflow.disorder + 1, overflow.count)
    elif tree_reserve(overflow, overflow.count + 1):
        leave_index(store, body)
        tree_append(overflow, body, box)
        body.tree = overflow_tag
    else:
        return False
    body.dirty = False
    return True


def rebuild_if_due(store: pointer[BodyStore], tag: cython.int, queries: cython.Py_ssize_t) -> bool:
    main = tree_of(store, tag)
    overflow = tree_of(store, tag + OVERFLOW_TREE)
    if overflow.count + main.holes > 16 + (main.count >> 3):
        return tree_rebuild(main, tag, overflow, store.threads)
    # A body out of place costs each query about a thirtieth of what it costs to put one body in order.
    overflow.waste += cast(cython.double, queries) * overflow.disorder
    if overflow.waste > 30.0 * overflow.count and overflow.count > 8:
        return tree_rebuild(overflow, tag + OVERFLOW_TREE, NULL, store.threads)
    return True

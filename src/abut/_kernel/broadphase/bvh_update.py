"""Keeping the broad phase true, and in good order, at the moment that it is asked.

Moving and static bodies each have a main tree and a small overflow one. A body keeps its lane while its centre stays
within its leaf's drift bounds; additions, teleports and long drifts go to the overflow tree, so a main tree never
decays. The overflow tree is put in order when its disorder has cost queries as much as that would. When it grows
large, `bvh_reorder` makes a new main tree of both.
"""

from __future__ import annotations

import cython
from cython import NULL, address, cast, pointer, sizeof
from cython.cimports.abut._kernel.broadphase.bulk_refresh import refresh_in_bulk, stays_put
from cython.cimports.abut._kernel.broadphase.bvh_reorder import (
    ARRIVAL_CREDIT,
    IDLE,
    MOST_REBUILT_AT_ONCE,
    QUERY_CREDIT,
    count_indexed,
    move_to_overflow,
    old_tag,
    rebuild_overflow,
    reorder,
    reordering_of,
)
from cython.cimports.abut._kernel.broadphase.bvh_update import LEAST_REFRESHED_IN_BULK, QUERIES_PER_REBUILT_BODY
from cython.cimports.abut._kernel.shape.body import Body
from cython.cimports.abut._kernel.shape.posed_shape import frame_aabb
from cython.cimports.abut._kernel.store.body_store import (
    MOVING,
    OVERFLOW_TREE,
    STATIC,
    BodyStore,
    leave_index,
    mobility_of,
    tree_of,
)
from cython.cimports.abut._kernel.tree.bvh import tree_place
from cython.cimports.abut._kernel.tree.wide_node import float_box
from cython.cimports.libc.string import memmove


def prepare_index(store: pointer[BodyStore], queries: cython.Py_ssize_t) -> bool:
    """Readies the index for that many queries. False if memory ran out; nothing is lost, and it can be tried again."""
    if store.dirty_count > 0 and not refresh_dirty(store):
        return False
    return (
        reorder_if_due(store, MOVING, queries)
        and reorder_if_due(store, STATIC, queries)
        and rebuild_overflow_if_due(store, MOVING, queries)
        and rebuild_overflow_if_due(store, STATIC, queries)
    )


def prepare_for_pairs(store: pointer[BodyStore]) -> bool:
    """`prepare_index` for `find_pairs`, which searches a small tree only on behalf of as few bodies, or of leaves."""
    if not refresh_dirty(store):
        return False
    movers = count_indexed(store, MOVING)
    return (
        reorder_if_due(store, MOVING, movers)
        and reorder_if_due(store, STATIC, movers)
        and rebuild_overflow_if_due(store, MOVING, tree_of(store, MOVING + OVERFLOW_TREE).count // 4)
        and rebuild_overflow_if_due(store, STATIC, min(movers, tree_of(store, STATIC + OVERFLOW_TREE).count))
    )


def refresh_dirty(store: pointer[BodyStore]) -> bool:
    """Gives every dirty body its box. Past an eighth of the movers, one refit is cheaper than climbing from each."""
    excess: cython.int = store.dirty_count - LEAST_REFRESHED_IN_BULK
    if excess > 0 and excess > count_indexed(store, MOVING) >> 3:
        refresh_in_bulk(store)
    for index in range(store.dirty_count):
        body = store.bodies[store.dirty_slots[index]]
        if body != NULL and not refresh_body(store, body):
            store.dirty_count -= index
            memmove(store.dirty_slots, address(store.dirty_slots[index]), store.dirty_count * sizeof(cython.int))
            return False
    store.dirty_count = 0
    return True


def refresh_body(store: pointer[BodyStore], body: pointer[Body]) -> bool:
    box = float_box(frame_aabb(address(body.shape)))
    mobility = mobility_of(body)
    if not body.enabled:
        leave_index(store, body)
    elif stays_put(store, body, address(box)):
        tree_place(tree_of(store, body.tree), body.lane, box)
    elif body.tree == mobility + OVERFLOW_TREE:
        overflow = tree_of(store, body.tree)
        tree_place(overflow, body.lane, box)
        overflow.disorder += overflow.disorder < overflow.count
    elif move_to_overflow(store, mobility, body, box):
        reordering_of(store, mobility).credit += ARRIVAL_CREDIT
    else:
        return False
    body.dirty = False
    return True


def reorder_if_due(store: pointer[BodyStore], mobility: cython.int, queries: cython.Py_ssize_t) -> bool:
    """A main tree is due once its holes and the overflow tree's bodies come to a share of it.

    The share is an eighth if it can be rebuilt at once. A large tree starts early, since its rebuild takes many calls,
    but not while the store is being compacted, which would have to wait for it.
    """
    reordering = reordering_of(store, mobility)
    main = tree_of(store, old_tag(store, mobility))
    overflow = tree_of(store, mobility + OVERFLOW_TREE)
    starts_early: cython.bint = main.count > MOST_REBUILT_AT_ONCE and store.gap_end == 0
    allowance: cython.int = 16 + main.count // cast(cython.int, 64 if starts_early else 8)
    if reordering.phase == IDLE and overflow.count - overflow.holes + main.holes <= allowance:
        reordering.credit = 0
        return True
    reordering.credit += cast(cython.double, queries) * QUERY_CREDIT
    return reorder(store, mobility)


def rebuild_overflow_if_due(store: pointer[BodyStore], mobility: cython.int, queries: cython.Py_ssize_t) -> bool:
    overflow = tree_of(store, mobility + OVERFLOW_TREE)
    if overflow.count <= 8:
        return True
    overflow.waste += cast(cython.double, queries) * overflow.disorder
    is_wasteful: cython.bint = overflow.waste > cast(cython.double, overflow.count) * QUERIES_PER_REBUILT_BODY
    if is_wasteful or 2 * overflow.holes > overflow.count + 16:
        return rebuild_overflow(store, mobility)
    return True

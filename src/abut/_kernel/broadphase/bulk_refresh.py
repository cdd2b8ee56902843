"""When much has moved: writing the boxes of many bodies on several threads, and then refitting the trees once.

Only a moving body that keeps its lane is dealt with here, since that touches nothing that another body has. The rest
are left dirty, for `bvh_update` to take one by one.
"""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.threads import BODIES_PER_THREAD, part_start, parts_for, run_parts
from cython.cimports.abut._kernel.base.tolerances import TOLERANCE
from cython.cimports.abut._kernel.broadphase.bulk_refresh import (
    MOST_BODIES_IN_CACHE,
    RUN,
    BulkRefresh,
    RunOfBodies,
    RunOfBoxes,
    stays_put,
)
from cython.cimports.abut._kernel.shape.body import Bodies
from cython.cimports.abut._kernel.shape.posed_shape import frame_aabb
from cython.cimports.abut._kernel.store.body_store import MOVING, STATIC, BodyStore, tree_of
from cython.cimports.abut._kernel.store.fetching import fetch_leaf
from cython.cimports.abut._kernel.tree.box_vectors import frame_boxes
from cython.cimports.abut._kernel.tree.bvh import tree_refit
from cython.cimports.abut._kernel.tree.wide_node import float_box, set_lane
from cython.cimports.libc.string import memmove


def refresh_in_bulk(store: pointer[BodyStore]) -> None:
    """Takes off the dirty list all the bodies that it can."""
    refresh = declare(BulkRefresh)
    refresh.store = store
    parts = parts_for(store.dirty_count, BODIES_PER_THREAD, store.threads)
    run_parts(refresh_part, address(refresh), parts)
    finish_refresh(address(refresh), store.dirty_count, parts)


def refresh_part(context: cython.p_void, part: cython.int, parts: cython.int) -> None:
    refresh = cast(pointer[BulkRefresh], context)
    store = refresh.store
    first, stop = part_start(store.dirty_count, part, parts), part_start(store.dirty_count, part + 1, parts)
    run = declare(RunOfBodies)
    count: cython.int = 0
    left: cython.int = 0
    for index in range(first, stop):
        run.bodies[count] = store.bodies[store.dirty_slots[index]]
        count += run.bodies[count] != NULL
        if count == RUN or index == stop - 1:
            left += refresh_run(store, address(run.bodies[0]), count, address(store.dirty_slots[first + left]))
            count = 0
    refresh.left_dirty[part] = left


def refresh_run(store: pointer[BodyStore], bodies: Bodies, count: cython.int, left_dirty: cython.p_int) -> cython.int:
    """For up to RUN bodies. It lists the slots of those that it leaves dirty, and gives their number."""
    if store.count > MOST_BODIES_IN_CACHE:
        for index in range(count):
            fetch_leaf(store, bodies[index])
    run = declare(RunOfBoxes)
    done = frame_boxes(bodies, count, TOLERANCE, address(run.boxes[0]))
    for index in range(done, count):
        run.boxes[index] = float_box(frame_aabb(address(bodies[index].shape)))
    left: cython.int = 0
    for index in range(count):
        body = bodies[index]
        if not body.is_static and stays_put(store, body, address(run.boxes[index])):
            set_lane(tree_of(store, body.tree).levels[0], body.lane, run.boxes[index])
            body.dirty = False
        else:
            body.dirty = True
            left_dirty[left] = body.slot
            left += 1
    return left


def finish_refresh(refresh: pointer[BulkRefresh], count: cython.int, parts: cython.int) -> None:
    """After `count` bodies were shared between the parts: joins their lists into the store's, and refits."""
    store = refresh.store
    store.dirty_count = 0
    for part in range(parts):
        listed = address(store.dirty_slots[part_start(count, part, parts)])
        memmove(address(store.dirty_slots[store.dirty_count]), listed, refresh.left_dirty[part] * sizeof(cython.int))
        store.dirty_count += refresh.left_dirty[part]
    refit_moving(store)


def refit_moving(store: pointer[BodyStore]) -> None:
    tag: cython.int
    for tag in range(MOVING, STATIC):
        tree_refit(tree_of(store, tag))

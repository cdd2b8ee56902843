"""Checks of every invariant of a store and its trees, for tests. They hold between any two calls on a world."""

from __future__ import annotations

import cython
from cython import NULL, address, pointer
from cython.cimports.abut._kernel.broadphase.bvh_validate import (
    BAD_DIRTY_LIST,
    BAD_HEIGHT,
    BAD_LANES,
    BAD_PLACE,
    BAD_SLOTS,
    LOOSE_CHILD,
    STALE_BOX,
    STRAY_BODY,
    UNUSED_BOX,
    VALID,
)
from cython.cimports.abut._kernel.shape.body import Body
from cython.cimports.abut._kernel.shape.posed_shape import frame_aabb
from cython.cimports.abut._kernel.store.body_store import (
    LAST_TREE,
    MOVING,
    OVERFLOW_TREE,
    BodyStore,
    mobility_of,
    tree_of,
)
from cython.cimports.abut._kernel.tree.wide_node import (
    NO_TREE,
    Bvh,
    box_center,
    box_holds,
    float_box,
    lane_box,
    no_box,
    node_box,
    nodes_for,
)
from cython.cimports.libc.stdint import int64_t


def validate_store(store: pointer[BodyStore]) -> cython.int:
    """The first fault that it finds, or VALID."""
    fault: cython.int = validate_slots(store) or validate_dirty_list(store)
    tag: cython.int
    for tag in range(MOVING, LAST_TREE + 1):
        fault = fault or validate_lanes(store, tag) or validate_levels(tree_of(store, tag))
    for slot in range(store.used):
        if store.bodies[slot] != NULL:
            fault = fault or validate_body(store, store.bodies[slot])
    return fault


def validate_slots(store: pointer[BodyStore]) -> cython.int:
    count: cython.int = 0
    next_id = store.next_id
    slot: cython.int
    for slot in range(store.used - 1, -1, -1):
        body = store.bodies[slot]
        if store.gap_start <= slot < store.gap_end:
            if body != NULL:
                return BAD_SLOTS
            continue
        if store.ids[slot] >= next_id:
            return BAD_SLOTS
        next_id = store.ids[slot]
        if body != NULL and (body.slot != slot or body.id != store.ids[slot]):
            return BAD_SLOTS
        count += body != NULL
    return VALID if count == store.count and store.used <= store.capacity else BAD_SLOTS


def validate_dirty_list(store: pointer[BodyStore]) -> cython.int:
    """Every listed body is dirty, and the list has the count and the sum that the dirty bodies' slots have."""
    count: cython.int = 0
    total: int64_t = 0
    for index in range(store.dirty_count):
        slot = store.dirty_slots[index]
        if not 0 <= slot < store.used or (store.bodies[slot] != NULL and not store.bodies[slot].dirty):
            return BAD_DIRTY_LIST
        if store.bodies[slot] != NULL:
            count += 1
            total += slot
    for slot in range(store.used):
        if store.bodies[slot] != NULL and store.bodies[slot].dirty:
            count -= 1
            total -= slot
    return VALID if count == 0 and total == 0 and store.dirty_count <= store.used else BAD_DIRTY_LIST


def validate_body(store: pointer[BodyStore], body: pointer[Body]) -> cython.int:
    if body.tree == NO_TREE:
        return VALID if body.dirty or not body.enabled else BAD_PLACE
    tree = tree_of(store, body.tree)
    if not 0 <= body.lane < tree.count or tree.items[body.lane] != body:
        return BAD_LANES
    if body.dirty:
        return VALID
    if not body.enabled or not 0 <= body.tree - mobility_of(body) <= OVERFLOW_TREE:
        return BAD_PLACE
    box = float_box(frame_aabb(address(body.shape)))
    indexed = lane_box(tree.levels[0], body.lane)
    if not (box_holds(box, indexed) and box_holds(indexed, box)):
        return STALE_BOX
    if body.tree != mobility_of(body) + OVERFLOW_TREE and not box_holds(
        tree.drift_bounds[body.lane >> 3], box_center(box)
    ):
        return STRAY_BODY
    return VALID


def validate_lanes(store: pointer[BodyStore], tag: cython.int) -> cython.int:
    tree = tree_of(store, tag)
    holes: cython.int = 0
    lane: cython.int
    for lane in range(8 * nodes_for(tree.count)):
        if lane >= tree.count or tree.items[lane] == NULL:
            holes += lane < tree.count
            if not box_holds(no_box(), lane_box(tree.levels[0], lane)):
                return UNUSED_BOX
            continue
        body = tree.items[lane]
        if body.tree != tag or body.lane != lane or not 0 <= body.slot < store.used or store.bodies[body.slot] != body:
            return BAD_LANES
    return VALID if holes == tree.holes and tree.count <= tree.capacity else BAD_LANES


def validate_levels(tree: pointer[Bvh]) -> cython.int:
    nodes = nodes_for(tree.count)
    height: cython.int = nodes > 0
    lane: cython.int
    while nodes > 1 and height < tree.height:
        for lane in range(8 * nodes_for(nodes)):
            box = lane_box(tree.levels[height], lane)
            if lane >= nodes and not box_holds(no_box(), box):
                return UNUSED_BOX
            if lane < nodes and not box_holds(box, node_box(address(tree.levels[height - 1][lane]))):
                return LOOSE_CHILD
        nodes = nodes_for(nodes)
        height += 1
    return VALID if nodes <= 1 and height == tree.height else BAD_HEIGHT

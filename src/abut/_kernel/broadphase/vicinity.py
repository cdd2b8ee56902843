"""A small index of the bodies in one area of a prepared index, for several queries that all stay within it.

They are spared the descent from the roots, and the bodies are fetched from memory all at once.
"""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.vec import Aabb
from cython.cimports.abut._kernel.broadphase.vicinity import VICINITY_SIZE, Vicinity
from cython.cimports.abut._kernel.store.body_store import LAST_TREE, MOVING, BodyStore, tree_of
from cython.cimports.abut._kernel.store.fetching import fetch_body, fetch_geometry
from cython.cimports.abut._kernel.tree.tree_walk import WalkStack, enter_lane, next_lane, walk_from_root
from cython.cimports.abut._kernel.tree.wide_node import (
    float_box,
    lane_box,
    layers_of_node,
    no_box,
    node_box,
    nodes_for,
    set_lane,
)
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memset


def open_vicinity(vicinity: pointer[Vicinity]) -> None:
    memset(address(vicinity.store), 0, sizeof(BodyStore))
    tree = tree_of(address(vicinity.store), MOVING)
    tree.levels[0], tree.levels[1] = address(vicinity.leaves[0]), address(vicinity.root)
    tree.items = address(vicinity.bodies[0])


def gather_vicinity(vicinity: pointer[Vicinity], store: pointer[BodyStore], area: Aabb, layers: uint64_t) -> bool:
    """False if the area has too many bodies. A summary of layers lets it leave out nodes that have none of these."""
    box, stack = float_box(area), declare(WalkStack)
    count: cython.int = 0
    tag: cython.int
    for tag in range(MOVING, LAST_TREE + 1):
        tree = tree_of(store, tag)
        if tree.count == 0:
            continue
        walk = walk_from_root(tree, box, address(stack))
        while (lane := next_lane(address(walk))) >= 0:
            if walk.level > 0:
                if tree.layers == NULL or layers_of_node(tree, walk.level - 1, lane).layer & layers:
                    enter_lane(address(walk), lane)
                continue
            if count == VICINITY_SIZE:
                return False
            vicinity.bodies[count] = tree.items[lane]
            fetch_body(tree.items[lane])
            set_lane(address(vicinity.leaves[0]), count, lane_box(tree.levels[0], lane))
            count += 1
    finish_vicinity(vicinity, count)
    return True


def finish_vicinity(vicinity: pointer[Vicinity], count: cython.int) -> None:
    tree, leaves = tree_of(address(vicinity.store), MOVING), nodes_for(count)
    tree.count, tree.height = count, 1 + cast(cython.int, leaves > 1)
    lane: cython.int
    for lane in range(count, 8 * leaves):
        set_lane(address(vicinity.leaves[0]), lane, no_box())
    for lane in range(8):
        set_lane(address(vicinity.root), lane, node_box(address(vicinity.leaves[lane])) if lane < leaves else no_box())
    for lane in range(count):
        fetch_geometry(vicinity.bodies[lane])

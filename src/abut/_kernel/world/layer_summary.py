"""The layers under each node of a tree, by which a search skips a heap of bodies that it cannot meet."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import allocate_items
from cython.cimports.abut._kernel.base.tolerances import INFINITY
from cython.cimports.abut._kernel.shape.body import Layers, layers_union
from cython.cimports.abut._kernel.store.body_store import LAST_TREE, MOVING, BodyStore, tree_of
from cython.cimports.abut._kernel.tree.wide_node import Bvh, lane_box, layers_of_node, node_number, nodes_for
from cython.cimports.abut._kernel.world.layer_summary import LEAVES_PER_RUN, LaneList
from cython.cimports.abut._kernel.world.pair_rule import PairRule, layers_under
from cython.cimports.cpython.mem import PyMem_RawFree
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.string import memset


def summarise_layers(store: pointer[BodyStore], rule: PairRule, most_bodies: int64_t) -> bool:
    """Of each tree that has no more bodies than that. False if memory ran out. Either way, `forget_layers` follows."""
    tag: cython.int
    for tag in range(MOVING, LAST_TREE + 1):
        tree = tree_of(store, tag)
        if 0 < tree.count <= most_bodies and not summarise_tree(tree, rule):
            return False
    return True


def forget_layers(store: pointer[BodyStore]) -> None:
    tag: cython.int
    for tag in range(MOVING, LAST_TREE + 1):
        forget_tree_layers(tree_of(store, tag))


def forget_tree_layers(tree: pointer[Bvh]) -> None:
    PyMem_RawFree(tree.layers)
    tree.layers = NULL


def summarise_tree(tree: pointer[Bvh], rule: PairRule) -> bool:
    """Of the bodies that a walk can find. False if memory ran out."""
    all_nodes = node_number(tree, tree.height - 1, 0) + 1
    tree.layers = cast(pointer[Layers], allocate_items(all_nodes, sizeof(Layers)))
    if tree.layers == NULL:
        return False
    memset(tree.layers, 0, all_nodes * sizeof(Layers))
    nodes, findable = nodes_for(tree.count), declare(LaneList)
    run: cython.int
    for run in range((nodes + LEAVES_PER_RUN - 1) // LEAVES_PER_RUN):
        first: cython.int = run * LEAVES_PER_RUN
        count = list_findable(tree, first, min(first + LEAVES_PER_RUN, nodes), address(findable.lanes[0]))
        for index in range(count):
            lane: cython.int = findable.lanes[index]
            add_layers(layers_of_node(tree, 0, lane >> 3), layers_under(address(rule), tree.items[lane]))
    level: cython.int
    for level in range(1, tree.height):
        for node in range(nodes):
            add_layers(layers_of_node(tree, level, node >> 3), layers_of_node(tree, level - 1, node)[0])
        nodes = nodes_for(nodes)
    return True


def list_findable(tree: pointer[Bvh], first: cython.int, stop: cython.int, lanes: cython.p_int) -> cython.int:
    """The lanes of some leaves that have a box. It has no branch, so the waits for their bodies overlap afterward."""
    count: cython.int = 0
    lane: cython.int
    for lane in range(8 * first, 8 * stop):
        lanes[count] = lane
        count += lane_box(tree.levels[0], lane).min_x < INFINITY
    return count


def add_layers(union_so_far: pointer[Layers], more: Layers) -> None:
    union_so_far[0] = layers_union(union_so_far[0], more)

"""Growing and refitting an implicit 8-wide tree of boxes. Unused lanes hold a box that meets nothing."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, pointer, sizeof
from cython.cimports.abut._kernel.shape.body import Bodies, Body
from cython.cimports.abut._kernel.tree.float_boxes import FloatBox, WideNode
from cython.cimports.abut._kernel.tree.wide_node import (
    MAX_HEIGHT,
    Bvh,
    box_holds,
    box_union,
    lane_box,
    no_box,
    node_box,
    nodes_for,
    set_lane,
)
from cython.cimports.cpython.mem import PyMem_RawFree, PyMem_RawMalloc
from cython.cimports.libc.string import memcpy, memset


def tree_close(tree: pointer[Bvh]) -> None:
    """Leaves an empty tree, which is all zeros."""
    PyMem_RawFree(tree.levels[0])
    memset(tree, 0, sizeof(Bvh))


def tree_reserve(tree: pointer[Bvh], count: cython.int) -> bool:
    """Makes room for `count` lanes, in one block: the levels, the items, the drift bounds. False if memory ran out."""
    if count <= tree.capacity:
        return True
    grown = tree[0]
    leaves = nodes_for(cast(cython.int, max(count, tree.capacity + (tree.capacity >> 1))))
    grown.capacity = 8 * leaves
    all_nodes: cython.size_t = leaves + leaves // 7 + MAX_HEIGHT
    block = PyMem_RawMalloc(all_nodes * sizeof(WideNode) + leaves * (8 * sizeof(cython.p_void) + sizeof(FloatBox)))
    if block == NULL:
        return False
    level = cast(pointer[WideNode], block)
    grown.items = cast(Bodies, address(level[all_nodes]))
    grown.drift_bounds = cast(pointer[FloatBox], address(grown.items[grown.capacity]))
    nodes = leaves
    height: cython.int
    for height in range(MAX_HEIGHT):
        grown.levels[height] = level
        level = address(level[nodes])
        nodes = nodes_for(nodes)
    if tree.count > 0:
        memcpy(grown.levels[0], tree.levels[0], nodes_for(tree.count) * sizeof(WideNode))
        memcpy(grown.items, tree.items, tree.count * sizeof(cython.p_void))
        memcpy(grown.drift_bounds, tree.drift_bounds, nodes_for(tree.count) * sizeof(FloatBox))
    tree_close(tree)
    tree[0] = grown
    tree_refit(tree)
    return True


def tree_append(tree: pointer[Bvh], body: pointer[Body], box: FloatBox) -> cython.int:
    """Adds a body at the end, wherever it stands, or a hole for NULL, and gives the lane. There must be room."""
    lane = tree.count
    tree.items[lane] = body
    tree.count += 1
    tree.holes += body == NULL
    if lane & 7 == 0:
        open_nodes_for(tree, lane)
    if tree.height == 0 or lane >> (3 * tree.height):
        set_lane(tree.levels[0], lane, box)
        tree_refit(tree)
    else:
        tree_place(tree, lane, box)
    return lane


def open_nodes_for(tree: pointer[Bvh], lane: cython.int) -> None:
    """Empties the leaf that starts at a lane, and each node above that starts with it. The refit makes a new root."""
    tree.drift_bounds[lane >> 3] = no_box()
    level: cython.int
    unused: cython.int
    for level in range(MAX_HEIGHT):
        if lane & 7 or (level > 0 and lane == 0):
            return
        for unused in range(lane, lane + 8):
            set_lane(tree.levels[level], unused, no_box())
        lane >>= 3


def tree_vacate(tree: pointer[Bvh], lane: cython.int) -> None:
    tree.items[lane] = NULL
    tree.holes += 1
    set_lane(tree.levels[0], lane, no_box())


def tree_place(tree: pointer[Bvh], lane: cython.int, box: FloatBox) -> None:
    """Sets one box. The boxes above it only grow, and the drift bounds limit how far."""
    set_lane(tree.levels[0], lane, box)
    level: cython.int
    for level in range(1, tree.height):
        lane >>= 3
        above = lane_box(tree.levels[level], lane)
        if box_holds(above, box):
            return
        set_lane(tree.levels[level], lane, box_union(above, box))


def tree_refit(tree: pointer[Bvh]) -> None:
    """Works out every level over the leaves anew."""
    nodes = nodes_for(tree.count)
    tree.height = nodes > 0
    node: cython.int
    while nodes > 1:
        below = tree.levels[tree.height - 1]
        for node in range(8 * nodes_for(nodes)):
            set_lane(tree.levels[tree.height], node, node_box(address(below[node])) if node < nodes else no_box())
        nodes = nodes_for(nodes)
        tree.height += 1

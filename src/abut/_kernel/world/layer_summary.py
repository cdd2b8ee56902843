"""The layers under each node of a store's trees, by which a search for pairs skips a heap that does not meet itself."""

from __future__ import annotations

import cython
from cython import NULL, cast, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import allocate_items
from cython.cimports.abut._kernel.store.body_store import LAST_TREE, MOVING, BodyStore, tree_of
from cython.cimports.abut._kernel.tree.wide_node import Bvh, nodes_for
from cython.cimports.abut._kernel.world.layer_summary import LayerSummary, layers_of_node, node_number
from cython.cimports.abut._kernel.world.pair_rule import LayerSets, PairRule, layers_under
from cython.cimports.cpython.mem import PyMem_RawFree
from cython.cimports.libc.string import memset


def summarise_layers(summary: pointer[LayerSummary], store: pointer[BodyStore], rule: pointer[PairRule]) -> bool:
    """False if memory ran out. Either way, the summary must be closed."""
    memset(summary, 0, sizeof(LayerSummary))
    summary.store = store
    tag: cython.int
    for tag in range(MOVING, LAST_TREE + 1):
        tree = tree_of(store, tag)
        if tree.count == 0:
            continue
        nodes: cython.Py_ssize_t = node_number(tree, tree.height - 1, 0) + 1
        summary.of_trees[tag - 1] = cast(pointer[LayerSets], allocate_items(nodes, sizeof(LayerSets)))
        if summary.of_trees[tag - 1] == NULL:
            return False
        memset(summary.of_trees[tag - 1], 0, nodes * sizeof(LayerSets))
        summarise_tree(summary, tree, rule)
    return True


def summary_close(summary: pointer[LayerSummary]) -> None:
    index: cython.int
    for index in range(LAST_TREE):
        PyMem_RawFree(summary.of_trees[index])


def summarise_tree(summary: pointer[LayerSummary], tree: pointer[Bvh], rule: pointer[PairRule]) -> None:
    for lane in range(tree.count):
        if tree.items[lane] != NULL:
            add_layers(layers_of_node(summary, tree, 0, lane >> 3), layers_under(rule, tree.items[lane]))
    nodes = nodes_for(tree.count)
    level: cython.int
    for level in range(1, tree.height):
        for node in range(nodes):
            add_layers(
                layers_of_node(summary, tree, level, node >> 3), layers_of_node(summary, tree, level - 1, node)[0]
            )
        nodes = nodes_for(nodes)


def add_layers(union_so_far: pointer[LayerSets], more: LayerSets) -> None:
    union_so_far.layer |= more.layer
    union_so_far.collides_with |= more.collides_with

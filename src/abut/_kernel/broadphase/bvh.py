"""Growing, refitting and reordering an implicit 8-wide tree of boxes. Unused lanes hold a box that meets nothing."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, pointer, sizeof
from cython.cimports.abut._kernel.base.simd import FloatBox, WideNode
from cython.cimports.abut._kernel.base.threads import BODIES_PER_THREAD, part_start, parts_for, run_parts
from cython.cimports.abut._kernel.broadphase.bvh import Entry, Rebuild
from cython.cimports.abut._kernel.broadphase.median_split import order_keys
from cython.cimports.abut._kernel.broadphase.wide_node import (
    MAX_HEIGHT,
    Bvh,
    Key,
    box_center,
    box_holds,
    box_union,
    lane_box,
    no_box,
    node_box,
    nodes_for,
    set_lane,
)
from cython.cimports.abut._kernel.shape.body import Bodies, Body
from cython.cimports.cpython.mem import PyMem_RawFree, PyMem_RawMalloc
from cython.cimports.libc.string import memcpy, memset


def tree_close(tree: pointer[Bvh]) -> None:
    """Leaves an empty tree, which is all zeros."""
    PyMem_RawFree(tree.levels[0])
    memset(tree, 0, sizeof(Bvh))


def tree_reserve(tree: pointer[Bvh], count: cython.int) -> bool:
    """Makes room for `count` lanes, in one block: the levels, the items, the homes. False if memory ran out."""
    if count <= tree.capacity:
        return True
    grown = tree[0]
    leaves = nodes_for(max(count, tree.capacity + (tree.capacity >> 1)))
    grown.capacity = 8 * leaves
    all_nodes: cython.size_t = leaves + leaves // 7 + MAX_HEIGHT
    block = PyMem_RawMalloc(all_nodes * sizeof(WideNode) + leaves * (8 * sizeof(cython.p_void) + sizeof(FloatBox)))
    if block == NULL:
        return False
    level = cast(pointer[WideNode], block)
    grown.items = cast(Bodies, address(level[all_nodes]))
    grown.drift_bounds = cast(pointer[FloatBox], address(grown.items[grown.capacity]))
    nodes = leaves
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


def tree_append(tree: pointer[Bvh], body: pointer[Body], box: FloatBox) -> None:
    """Adds a body at the end, wherever it stands. There must be room."""
    body.lane = tree.count
    tree.items[body.lane] = body
    tree.count += 1
    tree.disorder += 1
    index = body.lane
    for level in range(MAX_HEIGHT):
        if index & 7 or (level > 0 and index == 0):
            break
        for lane in range(index, index + 8):  # the first lane of a node opens it
            set_lane(tree.levels[level], lane, no_box())
        index >>= 3
    if body.lane & 7 == 0:
        tree.drift_bounds[body.lane >> 3] = no_box()
    set_lane(tree.levels[0], body.lane, box)
    if tree.height == 0 or body.lane >> (3 * tree.height):
        tree_refit(tree)
    else:
        tree_place(tree, body.lane, box)


def tree_vacate(tree: pointer[Bvh], lane: cython.int) -> None:
    tree.items[lane] = NULL
    tree.holes += 1
    set_lane(tree.levels[0], lane, no_box())


def tree_place(tree: pointer[Bvh], lane: cython.int, box: FloatBox) -> None:
    """Sets one box. The boxes above it only grow, which the homes keep within bounds."""
    set_lane(tree.levels[0], lane, box)
    for level in range(1, tree.height):
        lane >>= 3
        above = lane_box(tree.levels[level], lane)
        if box_holds(above, box):
            return
        set_lane(tree.levels[level], lane, box_union(above, box))


def tree_refit(tree: pointer[Bvh]) -> None:
    """Works out every level over the leaves anew."""
    nodes = nodes_for(tree.count)
    tree.height = min(nodes, 1)
    while nodes > 1:
        below = tree.levels[tree.height - 1]
        for node in range(8 * nodes_for(nodes)):
            set_lane(tree.levels[tree.height], node, node_box(address(below[node])) if node < nodes else no_box())
        nodes = nodes_for(nodes)
        tree.height += 1


def tree_rebuild(tree: pointer[Bvh], tag: cython.int, donor: pointer[Bvh], threads: cython.int) -> bool:
    """Puts a tree in order, taking in all the bodies of `donor` unless it is NULL. False if memory ran out."""
    count = tree.count - tree.holes + (donor.count - donor.holes if donor != NULL else 0)
    entries = cast(pointer[Entry], PyMem_RawMalloc(count * (sizeof(Entry) + sizeof(Key))))
    if entries == NULL or not tree_reserve(tree, count):
        PyMem_RawFree(entries)
        return False
    rebuild = Rebuild(tree, tag, entries, cast(pointer[Key], address(entries[count])), 0)
    take_entries(address(rebuild), tree)
    if donor != NULL:
        take_entries(address(rebuild), donor)
        tree_close(donor)
    order_keys(rebuild.keys, count, threads)
    tree.count = count
    tree.holes = tree.disorder = 0
    tree.waste = 0
    run_parts(write_leaves, address(rebuild), parts_for(count, BODIES_PER_THREAD, threads))
    tree_refit(tree)
    PyMem_RawFree(entries)
    return True


def take_entries(rebuild: pointer[Rebuild], source: pointer[Bvh]) -> None:
    for lane in range(source.count):
        if source.items[lane] != NULL:
            box = lane_box(source.levels[0], lane)
            rebuild.entries[rebuild.count] = Entry(box, source.items[lane])
            key = address(rebuild.keys[rebuild.count])
            key.center[0] = box.min_x + box.max_x
            key.center[1] = box.min_y + box.max_y
            key.source = rebuild.count
            rebuild.count += 1


def write_leaves(context: cython.p_void, part: cython.int, parts: cython.int) -> None:
    rebuild = cast(pointer[Rebuild], context)
    tree = rebuild.tree
    leaves = nodes_for(tree.count)
    for leaf in range(part_start(leaves, part, parts), part_start(leaves, part + 1, parts)):
        for lane in range(8 * leaf, 8 * leaf + 8):
            if lane >= tree.count:
                set_lane(tree.levels[0], lane, no_box())
                continue
            entry = address(rebuild.entries[rebuild.keys[lane].source])
            set_lane(tree.levels[0], lane, entry.box)
            tree.items[lane] = entry.body
            entry.body.lane = lane
            entry.body.tree = rebuild.tag
        tree.drift_bounds[leaf] = drift_bounds_of(address(tree.levels[0][leaf]), min(tree.count - 8 * leaf, 8))


def drift_bounds_of(leaf: pointer[WideNode], lanes: cython.int) -> FloatBox:
    """Round its bodies' centres, since their sizes may change. Wider homes mean fewer rebuilds and looser leaves."""
    box = no_box()
    for lane in range(lanes):
        box = box_union(box, box_center(lane_box(leaf, lane)))
    margin = (box.max_x - box.min_x + box.max_y - box.min_y) * cast(cython.float, 0.2)
    return FloatBox(box.min_x - margin, box.min_y - margin, box.max_x + margin, box.max_y + margin)

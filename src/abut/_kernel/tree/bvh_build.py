"""Building a whole tree at once: its boxes are put in median-split order, and written into the leaves."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import allocate_items
from cython.cimports.abut._kernel.base.simd import prefetch
from cython.cimports.abut._kernel.base.threads import BODIES_PER_THREAD, part_start, parts_for, run_parts
from cython.cimports.abut._kernel.tree.bvh import tree_refit, tree_reserve
from cython.cimports.abut._kernel.tree.bvh_build import Build, Entry, add_entry
from cython.cimports.abut._kernel.tree.float_boxes import FloatBox
from cython.cimports.abut._kernel.tree.median_split import order_keys
from cython.cimports.abut._kernel.tree.wide_node import (
    NO_TREE,
    Bvh,
    Key,
    box_union,
    lane_box,
    no_box,
    nodes_for,
    set_lane,
)
from cython.cimports.cpython.mem import PyMem_RawFree

# Of the width plus the height of a leaf. A wider margin means fewer rebuilds, and looser leaves.
DRIFT_SHARE = cython.declare(cython.double, 0.35)


def build_open(build: pointer[Build], tree: pointer[Bvh], tag: cython.int, capacity: cython.int) -> bool:
    """Makes room for that many entries, so that no later step can fail. False, with nothing to close, if it cannot."""
    entries = cast(pointer[Entry], allocate_items(capacity, sizeof(Entry) + sizeof(Key)))
    if entries == NULL or not tree_reserve(tree, capacity):
        PyMem_RawFree(entries)
        return False
    build[0] = Build(tree, tag, entries, cast(pointer[Key], address(entries[capacity])), 0)
    return True


def build_close(build: pointer[Build]) -> None:
    PyMem_RawFree(build.entries)


def add_entries_of(build: pointer[Build], source: pointer[Bvh]) -> None:
    for lane in range(source.count):
        if source.items[lane] != NULL:
            add_entry(build, lane_box(source.levels[0], lane), source.items[lane])


def build_tree(build: pointer[Build], threads: cython.int) -> None:
    """Replaces all that the tree held by the entries."""
    tree = build.tree
    order_keys(build.keys, build.count, threads)
    tree.count = build.count
    tree.holes = tree.disorder = 0
    tree.waste = 0
    run_parts(write_leaves, build, parts_for(build.count, BODIES_PER_THREAD, threads))
    tree_refit(tree)


def write_leaves(context: cython.p_void, part: cython.int, parts: cython.int) -> None:
    build = cast(pointer[Build], context)
    leaves = nodes_for(build.count)
    for leaf in range(part_start(leaves, part, parts), part_start(leaves, part + 1, parts)):
        write_leaf(build, cast(cython.int, leaf))


def write_leaf(build: pointer[Build], leaf: cython.int) -> None:
    tree = build.tree
    first: cython.int = 8 * leaf
    lane: cython.int
    for lane in range(first, first + 8):
        if lane >= build.count:
            set_lane(tree.levels[0], lane, no_box())
            continue
        prefetch(address(build.entries[build.keys[min(lane + 16, build.count - 1)].source]))
        entry = address(build.entries[build.keys[lane].source])
        set_lane(tree.levels[0], lane, entry.box)
        tree.items[lane] = entry.body
        if build.tag != NO_TREE:
            entry.body.lane = lane
            entry.body.tree = cast(cython.uchar, build.tag)
    used: cython.int = build.count - first if first + 8 > build.count else 8
    tree.drift_bounds[leaf] = drift_bounds_of(address(build.keys[first]), used)


def drift_bounds_of(keys: pointer[Key], count: cython.int) -> FloatBox:
    """A margin round a leaf's centres, and not round its boxes, since sizes may change."""
    box = no_box()
    for index in range(count):
        x, y = keys[index].center[0], keys[index].center[1]
        box = box_union(box, FloatBox(x, y, x, y))
    margin = cast(cython.float, (box.max_x - box.min_x + box.max_y - box.min_y) * DRIFT_SHARE)
    return FloatBox(box.min_x - margin, box.min_y - margin, box.max_x + margin, box.max_y + margin)

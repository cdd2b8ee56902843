"""Rebuilding a main tree a little at a time, so that no one call pays for all of it.

This is global rebuilding, in three phases: gather a key for each body, put the keys in median-split order, and move
the bodies in that order from the old main tree and the overflow tree to a new main tree. Every body is in exactly one
of the three throughout, and queries search them all, so the phases bear on speed alone. Calls earn credit by the
disorder that they cause and the queries that they make, and spend it here. Each step takes a cursor on or splits a
range, so the work ends. A function that gives False has run out of memory, has lost nothing, and may be tried again.
"""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import allocate_items
from cython.cimports.abut._kernel.base.simd import prefetch
from cython.cimports.abut._kernel.broadphase.bvh_reorder import (
    GATHER_COST,
    GATHERING,
    IDLE,
    LEAST_CREDIT,
    LONGEST_SORTED_AT_ONCE,
    MIGRATE_COST,
    MIGRATING,
    MOST_REBUILT_AT_ONCE,
    REBUILD_COST,
    SORTING,
    SPLIT_COST,
    count_indexed,
    new_tag,
    old_tag,
    reordering_of,
)
from cython.cimports.abut._kernel.shape.body import Body
from cython.cimports.abut._kernel.store.body_store import (
    OVERFLOW_TREE,
    SECOND_TREE,
    BodyStore,
    Reordering,
    leave_index,
    tree_of,
)
from cython.cimports.abut._kernel.tree.bvh import tree_append, tree_close, tree_reserve
from cython.cimports.abut._kernel.tree.bvh_build import (
    Build,
    add_entries_of,
    build_close,
    build_open,
    build_tree,
    drift_bounds_of,
    key_of,
)
from cython.cimports.abut._kernel.tree.float_boxes import FloatBox
from cython.cimports.abut._kernel.tree.median_split import order_keys, split_keys
from cython.cimports.abut._kernel.tree.wide_node import (
    Bvh,
    Key,
    KeyRange,
    box_center,
    box_holds,
    lane_box,
    no_box,
)
from cython.cimports.cpython.mem import PyMem_RawFree


def reorder(store: pointer[BodyStore], mobility: cython.int) -> bool:
    """Starts a rebuild or goes on with one, as far as its credit allows. No body may be dirty."""
    reordering = reordering_of(store, mobility)
    count = count_indexed(store, mobility)
    keys_are_stale: cython.bint = reordering.phase != IDLE and reordering.renumberings != store.renumberings
    if keys_are_stale or count <= MOST_REBUILT_AT_ONCE + reordering.credit / REBUILD_COST:
        return rebuild_at_once(store, mobility)
    if reordering.phase == IDLE and not start_reordering(store, mobility):
        return False
    if reordering.credit < LEAST_CREDIT:
        return True
    while reordering.phase != IDLE and reordering.credit > 0:
        if reordering.phase == GATHERING:
            gather_step(reordering, tree_of(store, old_tag(store, mobility)))
        elif reordering.phase == SORTING:
            sort_step(reordering)
        elif not migrate_step(store, mobility):
            return False
    return True


def rebuild_at_once(store: pointer[BodyStore], mobility: cython.int) -> bool:
    """Puts all the bodies of one mobility in order in one main tree, and abandons any rebuild that is under way."""
    main = old_tag(store, mobility)
    build = declare(Build)
    if not build_open(address(build), tree_of(store, main), main, count_indexed(store, mobility)):
        return False
    tag: cython.int
    for tag in range(mobility, mobility + OVERFLOW_TREE + 1):
        add_entries_of(address(build), tree_of(store, tag))
        if tag != main:
            tree_close(tree_of(store, tag))
    build_tree(address(build), store.threads)
    build_close(address(build))
    end_reordering(reordering_of(store, mobility))
    return True


def rebuild_overflow(store: pointer[BodyStore], mobility: cython.int) -> bool:
    overflow = tree_of(store, mobility + OVERFLOW_TREE)
    build = declare(Build)
    if not build_open(address(build), overflow, mobility + OVERFLOW_TREE, overflow.count - overflow.holes):
        return False
    add_entries_of(address(build), overflow)
    build_tree(address(build), store.threads)
    build_close(address(build))
    return True


def move_to_overflow(store: pointer[BodyStore], mobility: cython.int, body: pointer[Body], box: FloatBox) -> bool:
    overflow = tree_of(store, mobility + OVERFLOW_TREE)
    if not tree_reserve(overflow, overflow.count + 1):
        return False
    leave_index(store, body)
    body.lane = tree_append(overflow, body, box)
    body.tree = cast(cython.uchar, mobility + OVERFLOW_TREE)
    overflow.disorder += 1
    return True


def start_reordering(store: pointer[BodyStore], mobility: cython.int) -> bool:
    """The overflow tree is gathered at once, since its lanes change. The old main tree only loses bodies."""
    count = count_indexed(store, mobility)
    keys = cast(pointer[Key], allocate_items(count, sizeof(Key)))
    if keys == NULL or not tree_reserve(tree_of(store, new_tag(store, mobility)), count):
        PyMem_RawFree(keys)
        return False
    reordering = reordering_of(store, mobility)
    reordering.phase, reordering.renumberings = GATHERING, store.renumberings
    reordering.keys, reordering.key_count, reordering.cursor = keys, 0, 0
    overflow = tree_of(store, mobility + OVERFLOW_TREE)
    gather_lanes(reordering, overflow, 0, overflow.count)
    return True


def end_reordering(reordering: pointer[Reordering]) -> None:
    PyMem_RawFree(reordering.keys)
    reordering.keys = NULL
    reordering.phase = IDLE


def gather_lanes(reordering: pointer[Reordering], tree: pointer[Bvh], start: cython.int, stop: cython.int) -> None:
    for lane in range(start, stop):
        ahead = tree.items[min(lane + 16, tree.count - 1)]
        if ahead != NULL:
            prefetch(address(ahead.slot))
        if tree.items[lane] != NULL:
            reordering.keys[reordering.key_count] = key_of(lane_box(tree.levels[0], lane), tree.items[lane].slot)
            reordering.key_count += 1
    reordering.credit -= cast(cython.double, GATHER_COST) * (stop - start)


def gather_step(reordering: pointer[Reordering], tree: pointer[Bvh]) -> None:
    stop: cython.int = min(reordering.cursor + LEAST_CREDIT // GATHER_COST, tree.count)
    gather_lanes(reordering, tree, reordering.cursor, stop)
    reordering.cursor = stop
    if stop == tree.count:
        reordering.phase = SORTING
        reordering.unsorted[0], reordering.unsorted_count = KeyRange(0, reordering.key_count), 1


def sort_step(reordering: pointer[Reordering]) -> None:
    """`order_keys`, with its recursion kept as a stack of the ranges that are not yet in order."""
    reordering.unsorted_count -= 1
    run = reordering.unsorted[reordering.unsorted_count]
    keys = address(reordering.keys[run.start])
    if run.count <= LONGEST_SORTED_AT_ONCE:
        order_keys(keys, run.count, 1)
        reordering.credit -= 6.0 * SPLIT_COST * run.count  # six halvings take it down to leaves
    else:
        split = split_keys(keys, run.count)
        reordering.unsorted[reordering.unsorted_count] = KeyRange(run.start + split, run.count - split)
        reordering.unsorted[reordering.unsorted_count + 1] = KeyRange(run.start, split)
        reordering.unsorted_count += 2
        reordering.credit -= cast(cython.double, SPLIT_COST) * run.count
    if reordering.unsorted_count == 0:
        reordering.phase, reordering.cursor = MIGRATING, 0


def migrate_step(store: pointer[BodyStore], mobility: cython.int) -> bool:
    """Fills one leaf of the new tree. Each body of the old tree has a key, so that tree ends up empty."""
    reordering = reordering_of(store, mobility)
    first = reordering.cursor
    count = cast(cython.int, min(reordering.key_count - first, 8))
    if count == 0:
        tree_close(tree_of(store, old_tag(store, mobility)))
        reordering.main = SECOND_TREE - reordering.main
        end_reordering(reordering)
        return True
    overflow = tree_of(store, mobility + OVERFLOW_TREE)
    if not tree_reserve(overflow, overflow.count + count):
        return False
    bounds = drift_bounds_of(address(reordering.keys[first]), count)
    for index in range(first, first + count):
        prefetch_entries(store, reordering, index)
        migrate_body(store, mobility, body_of_key(store, address(reordering.keys[index])), bounds)
    tree_of(store, new_tag(store, mobility)).drift_bounds[first >> 3] = bounds
    reordering.cursor += count
    reordering.credit -= MIGRATE_COST * count
    return True


def prefetch_entries(store: pointer[BodyStore], reordering: pointer[Reordering], index: cython.int) -> None:
    """A key leads to a slot and the slot to a body, so the slot is fetched twice as far ahead."""
    if index + 32 < reordering.key_count:
        prefetch(address(store.bodies[reordering.keys[index + 32].source]))
        body = body_of_key(store, address(reordering.keys[index + 16]))
        if body != NULL:
            prefetch(address(body.lane))


def body_of_key(store: pointer[BodyStore], key: pointer[Key]) -> pointer[Body]:
    """What is in the key's slot now, which may be nothing."""
    return store.bodies[key.source] if key.source < store.used else cast(pointer[Body], NULL)


def migrate_body(store: pointer[BodyStore], mobility: cython.int, body: pointer[Body], bounds: FloatBox) -> None:
    """Fills the next lane of the new tree. It is a hole if the body has left, or has strayed since it was gathered."""
    tag = new_tag(store, mobility)
    tree = tree_of(store, tag)
    if body == NULL or (body.tree != old_tag(store, mobility) and body.tree != mobility + OVERFLOW_TREE):
        tree_append(tree, NULL, no_box())
        return
    box = lane_box(tree_of(store, body.tree).levels[0], body.lane)
    if box_holds(bounds, box_center(box)):
        leave_index(store, body)
        body.lane = tree_append(tree, body, box)
        body.tree = cast(cython.uchar, tag)
        return
    tree_append(tree, NULL, no_box())
    if body.tree == old_tag(store, mobility):
        move_to_overflow(store, mobility, body, box)  # for which the caller made room

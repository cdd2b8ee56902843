"""All pairs of bodies that are not Separated, found on several threads and sorted by id."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import Buffer, Uint64s, buffer_close, buffer_open, buffer_reserve
from cython.cimports.abut._kernel.base.simd import (
    lowest_bit,
    overlapping_lanes,
    prefetch,
)
from cython.cimports.abut._kernel.base.threads import BODIES_PER_THREAD, part_start, parts_for, run_parts
from cython.cimports.abut._kernel.base.tolerances import SEPARATED
from cython.cimports.abut._kernel.broadphase.body_store import (
    LAST_TREE,
    MOVING,
    SECOND_TREE,
    STATIC,
    BodyStore,
    tree_of,
)
from cython.cimports.abut._kernel.broadphase.bvh_reorder import bodies_of_kind
from cython.cimports.abut._kernel.broadphase.bvh_update import prepare_for_pairs
from cython.cimports.abut._kernel.broadphase.tree_walk import (
    WalkStack,
    lanes_after,
    next_lane_on,
    walk_after_leaf,
    walk_from_root,
)
from cython.cimports.abut._kernel.broadphase.wide_node import Bvh, lane_box, nodes_for
from cython.cimports.abut._kernel.overlap.classify import find_kinds
from cython.cimports.abut._kernel.overlap.early_out import MAX_PAIR_TESTS
from cython.cimports.abut._kernel.shape.body import Body, same_root
from cython.cimports.abut._kernel.world.find_pairs import MAX_PAIRS, Candidate, PairFinder, PairSearch
from cython.cimports.abut._kernel.world.pair_keys import key_of_slots, slot_bits_of, sort_keys
from cython.cimports.abut._kernel.world.pair_rule import PairRule, comes_first, layers_under, sets_meet
from cython.cimports.cpython.mem import PyMem_RawFree, PyMem_RawMalloc
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcpy


def find_pairs(store: pointer[BodyStore], rule: PairRule, keys: pointer[Buffer]) -> None:
    """Lists the pairs' keys. If there are more than MAX_PAIRS, it stops early and only the count means anything."""
    keys.failed = not prepare_for_pairs(store)
    parts = parts_for(bodies_of_kind(store, MOVING), BODIES_PER_THREAD, store.threads)
    search = PairSearch(store, rule, cast(pointer[PairFinder], PyMem_RawMalloc(parts * sizeof(PairFinder))))
    if keys.failed or search.finders == NULL:
        keys.failed = True
        PyMem_RawFree(search.finders)
        return
    run_parts(find_part, address(search), parts)
    total: cython.Py_ssize_t = 0
    for part in range(parts):
        total += search.finders[part].keys.count
        keys.failed = keys.failed or search.finders[part].keys.failed
    wanted: cython.bint = total <= MAX_PAIRS and not keys.failed and buffer_reserve(keys, 2 * total, sizeof(uint64_t))
    for part in range(parts):
        found = address(search.finders[part].keys)
        if wanted:
            memcpy(address(cast(Uint64s, keys.items)[keys.count]), found.items, found.count * sizeof(uint64_t))
        keys.count += found.count
        buffer_close(found)
    PyMem_RawFree(search.finders)
    if wanted:
        sort_keys(keys, slot_bits_of(store))


def find_part(context: cython.p_void, part: cython.int, parts: cython.int) -> None:
    """Every pairing of trees but static with static."""
    search = cast(pointer[PairSearch], context)
    finder = address(search.finders[part])
    buffer_open(address(finder.keys))
    finder.slot_bits = slot_bits_of(search.store)
    finder.waiting = 0
    finder.rule = search.rule
    tag: cython.int
    other: cython.int
    for tag in range(MOVING, STATIC):
        tree = tree_of(search.store, tag)
        pair_within(finder, tree, part, parts)
        for other in range(tag + 1, LAST_TREE + 1):
            other_tree = tree_of(search.store, other)
            if other == MOVING + SECOND_TREE and tree.height > 1 and other_tree.height > 1:
                pair_by_leaves(finder, tree, other_tree, part, parts)
            else:
                pair_across(finder, tree, other_tree, part, parts)
    test_queue(finder)


def pair_within(finder: pointer[PairFinder], tree: pointer[Bvh], part: cython.int, parts: cython.int) -> None:
    """Each leaf is paired with itself and with the later leaves that it meets, found by climbing from it."""
    leaves = nodes_for(tree.count)
    stack = declare(WalkStack)
    leaf: cython.int
    for leaf in range(
        cast(cython.int, part_start(leaves, part, parts)), cast(cython.int, part_start(leaves, part + 1, parts))
    ):
        if has_stopped(finder):
            return
        pair_in_leaf(finder, tree, leaf)
        if tree.height == 1:
            return
        walk = walk_after_leaf(tree, lane_box(tree.levels[1], leaf), leaf, address(stack))
        while (other := next_lane_on(address(walk), 1)) >= 0:
            pair_leaves(finder, tree, leaf, tree, other)


def pair_in_leaf(finder: pointer[PairFinder], tree: pointer[Bvh], leaf: cython.int) -> None:
    lanes = address(tree.levels[0][leaf])
    lane: cython.int
    for lane in range(7):
        box = lane_box(lanes, lane)
        met: cython.uint = lanes_after(overlapping_lanes(lanes, address(box)), lane)
        while met:
            enqueue(finder, tree.items[8 * leaf + lane], tree.items[8 * leaf + lowest_bit(met)])
            met &= met - 1


def pair_by_leaves(
    finder: pointer[PairFinder], a: pointer[Bvh], b: pointer[Bvh], part: cython.int, parts: cython.int
) -> None:
    """Each leaf of the smaller tree is paired with those that it meets in the larger. Both have two levels or more."""
    if a.count > b.count:
        a, b = b, a
    leaves = nodes_for(a.count)
    stack = declare(WalkStack)
    for index in range(part_start(leaves, part, parts), part_start(leaves, part + 1, parts)):
        if has_stopped(finder):
            return
        leaf = cast(cython.int, index)
        walk = walk_from_root(b, lane_box(a.levels[1], leaf), address(stack))
        while (other := next_lane_on(address(walk), 1)) >= 0:
            pair_leaves(finder, a, leaf, b, other)


def pair_leaves(
    finder: pointer[PairFinder], tree: pointer[Bvh], leaf: cython.int, other_tree: pointer[Bvh], other: cython.int
) -> None:
    other_box = lane_box(other_tree.levels[1], other)
    near: cython.uint = overlapping_lanes(address(tree.levels[0][leaf]), address(other_box))
    while near:
        lane: cython.int = 8 * leaf + lowest_bit(near)
        near &= near - 1
        box = lane_box(tree.levels[0], lane)
        met: cython.uint = overlapping_lanes(address(other_tree.levels[0][other]), address(box))
        while met:
            enqueue(finder, tree.items[lane], other_tree.items[8 * other + lowest_bit(met)])
            met &= met - 1


def pair_across(
    finder: pointer[PairFinder], a: pointer[Bvh], b: pointer[Bvh], part: cython.int, parts: cython.int
) -> None:
    """Each body of the smaller tree is looked up in the larger, so a large level costs nothing by its size."""
    if a.count > b.count:
        a, b = b, a
    stack = declare(WalkStack)
    for lane in range(part_start(a.count, part, parts), part_start(a.count, part + 1, parts)):
        if a.items[lane] != NULL and not has_stopped(finder):
            walk = walk_from_root(b, lane_box(a.levels[0], cast(cython.int, lane)), address(stack))
            while (other := next_lane_on(address(walk), 0)) >= 0:
                enqueue(finder, a.items[lane], b.items[other])


def enqueue(finder: pointer[PairFinder], a: pointer[Body], b: pointer[Body]) -> None:
    prefetch(a)
    prefetch(b)
    finder.queue[finder.waiting] = Candidate(a, b)
    finder.waiting += 1
    if finder.waiting == MAX_PAIR_TESTS:
        test_queue(finder)


def test_queue(finder: pointer[PairFinder]) -> None:
    rule = address(finder.rule)
    count: cython.int = 0
    for index in range(finder.waiting):
        a, b = finder.queue[index].a, finder.queue[index].b
        prefetch(a.shape.geometry)
        prefetch(b.shape.geometry)
        if sets_meet(layers_under(rule, a), layers_under(rule, b)) and not same_root(a, b):
            finder.tests[count].a, finder.tests[count].b = address(a.shape), address(b.shape)
            in_order: cython.bint = comes_first(rule, a, b)
            first, second = (a.slot if in_order else b.slot), (b.slot if in_order else a.slot)
            finder.untested_keys[count] = key_of_slots(first, second, finder.slot_bits)
            count += 1
    finder.waiting = 0
    find_kinds(address(finder.tests[0]), count)
    if not buffer_reserve(address(finder.keys), finder.keys.count + count, sizeof(uint64_t)):
        return
    keys = cast(Uint64s, finder.keys.items)
    listed: cython.Py_ssize_t = finder.keys.count
    for index in range(count):
        kind = finder.tests[index].kind
        keys[listed] = finder.untested_keys[index] | kind
        listed += kind != SEPARATED
    finder.keys.count = listed


def has_stopped(finder: pointer[PairFinder]) -> bool:
    return finder.keys.failed or finder.keys.count > MAX_PAIRS

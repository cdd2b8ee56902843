"""All pairs of bodies that are not Separated, found on several threads and sorted by id."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import Buffer, Uint64s, buffer_close, buffer_open, buffer_reserve
from cython.cimports.abut._kernel.base.simd import (
    highest_bit,
    lowest_bit,
    overlapping_lanes,
    prefetch,
)
from cython.cimports.abut._kernel.base.threads import BODIES_PER_THREAD, part_start, parts_for, run_parts
from cython.cimports.abut._kernel.base.tolerances import SEPARATED
from cython.cimports.abut._kernel.broadphase.body_store import (
    LAST_TREE,
    MOVING,
    OVERFLOW_TREE,
    STATIC,
    BodyStore,
    tree_of,
)
from cython.cimports.abut._kernel.broadphase.bvh_update import prepare_index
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
from cython.cimports.abut._kernel.shape.body import Body, layers_meet, same_root
from cython.cimports.abut._kernel.world.find_pairs import MAX_PAIRS, Candidate, PairFinder, PairSearch, RadixCounts
from cython.cimports.cpython.mem import PyMem_RawFree, PyMem_RawMalloc
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcpy, memset


def slot_bits_of(store: pointer[BodyStore]) -> cython.int:
    return highest_bit(store.used | 1) + 1


def find_pairs(store: pointer[BodyStore], keys: pointer[Buffer]) -> None:
    """Lists the pairs' keys. If there are more than MAX_PAIRS, it stops early and only the count means anything."""
    moving = tree_of(store, MOVING).count + tree_of(store, MOVING + OVERFLOW_TREE).count + store.dirty_count
    keys.failed = not prepare_index(store, moving)
    moving = tree_of(store, MOVING).count + tree_of(store, MOVING + OVERFLOW_TREE).count
    parts = parts_for(moving, BODIES_PER_THREAD, store.threads)
    search = PairSearch(store, cast(pointer[PairFinder], PyMem_RawMalloc(parts * sizeof(PairFinder))))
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
        sort_keys(keys, 2 * slot_bits_of(store) + 2)


def find_part(context: cython.p_void, part: cython.int, parts: cython.int) -> None:
    """Every pairing of trees but static with static."""
    search = cast(pointer[PairSearch], context)
    finder = address(search.finders[part])
    buffer_open(address(finder.keys))
    finder.slot_bits = slot_bits_of(search.store)
    finder.waiting = 0
    for tag in range(MOVING, STATIC):
        pair_within(finder, tree_of(search.store, tag), part, parts)
        for other in range(tag + 1, LAST_TREE + 1):
            pair_across(finder, tree_of(search.store, tag), tree_of(search.store, other), part, parts)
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
            pair_leaves(finder, tree, leaf, other)


def pair_in_leaf(finder: pointer[PairFinder], tree: pointer[Bvh], leaf: cython.int) -> None:
    lanes = address(tree.levels[0][leaf])
    lane: cython.int
    for lane in range(7):
        box = lane_box(lanes, lane)
        met = lanes_after(overlapping_lanes(lanes, address(box)), lane)
        while met:
            enqueue(finder, tree.items[8 * leaf + lane], tree.items[8 * leaf + lowest_bit(met)])
            met &= met - 1


def pair_leaves(finder: pointer[PairFinder], tree: pointer[Bvh], leaf: cython.int, other: cython.int) -> None:
    other_box = lane_box(tree.levels[1], other)
    near = overlapping_lanes(address(tree.levels[0][leaf]), address(other_box))
    while near:
        lane: cython.int = 8 * leaf + lowest_bit(near)
        near &= near - 1
        box = lane_box(tree.levels[0], lane)
        met = overlapping_lanes(address(tree.levels[0][other]), address(box))
        while met:
            enqueue(finder, tree.items[lane], tree.items[8 * other + lowest_bit(met)])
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
    count: cython.int = 0
    for index in range(finder.waiting):
        a, b = finder.queue[index].a, finder.queue[index].b
        prefetch(a.shape.geometry)
        prefetch(b.shape.geometry)
        if layers_meet(a, b) and not same_root(a, b):
            finder.tests[count].a, finder.tests[count].b = address(a.shape), address(b.shape)
            finder.slots[count] = cast(uint64_t, min(a.slot, b.slot)) << finder.slot_bits | max(a.slot, b.slot)
            count += 1
    finder.waiting = 0
    find_kinds(address(finder.tests[0]), count)
    if not buffer_reserve(address(finder.keys), finder.keys.count + count, sizeof(uint64_t)):
        return
    keys = cast(Uint64s, finder.keys.items)
    listed: cython.Py_ssize_t = finder.keys.count
    for index in range(count):
        kind = finder.tests[index].kind
        keys[listed] = finder.slots[index] << 2 | kind
        listed += kind != SEPARATED
    finder.keys.count = listed


def has_stopped(finder: pointer[PairFinder]) -> bool:
    return finder.keys.failed or finder.keys.count > MAX_PAIRS


def sort_keys(keys: pointer[Buffer], bits: cython.int) -> None:
    """Radix sort, a byte at a time, through the second half of the buffer. The kind's two bits need no sorting."""
    source = cast(Uint64s, keys.items)
    target = address(source[keys.count])
    counts = declare(RadixCounts)
    for shift in range(2, bits if keys.count > 1 else 0, 8):
        memset(address(counts), 0, sizeof(RadixCounts))
        for index in range(keys.count):
            counts.starts[(source[index] >> shift) & 255] += 1
        start: cython.Py_ssize_t = 0
        for digit in range(256):
            counts.starts[digit], start = start, start + counts.starts[digit]
        for index in range(keys.count):
            place = address(counts.starts[(source[index] >> shift) & 255])
            target[place[0]] = source[index]
            place[0] += 1
        source, target = target, source
    if source != keys.items:
        memcpy(keys.items, source, keys.count * sizeof(uint64_t))

"""All pairs of bodies that are not Separated, found on several threads and sorted by id."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import (
    Buffer,
    Uint64s,
    allocate_items,
    buffer_close,
    buffer_open,
    buffer_reserve,
)
from cython.cimports.abut._kernel.base.simd import (
    lowest_bit,
    overlapping_lanes,
)
from cython.cimports.abut._kernel.base.threads import BODIES_PER_THREAD, parts_for, run_parts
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
from cython.cimports.abut._kernel.broadphase.fetching import fetch_body, fetch_geometry
from cython.cimports.abut._kernel.broadphase.tree_walk import (
    TreeWalk,
    WalkStack,
    enter_lane,
    lanes_after,
    next_lane,
    walk_after_leaf,
    walk_from_root,
)
from cython.cimports.abut._kernel.broadphase.wide_node import Bvh, box_holds, lane_aabb, lane_box, nodes_for
from cython.cimports.abut._kernel.overlap.classify import find_kinds
from cython.cimports.abut._kernel.overlap.early_out import MAX_PAIR_TESTS
from cython.cimports.abut._kernel.shape.body import Bodies, Body, same_root
from cython.cimports.abut._kernel.world.find_pairs import (
    MAX_PAIRS,
    WASTED_PER_BODY,
    Candidate,
    Leaf,
    PairFinder,
    PairSearch,
    leaf_of,
    share_of_finder,
)
from cython.cimports.abut._kernel.world.layer_summary import (
    LayerSummary,
    layers_of_node,
    summarise_layers,
    summary_close,
)
from cython.cimports.abut._kernel.world.pair_keys import key_of_slots, slot_bits_of, sort_keys
from cython.cimports.abut._kernel.world.pair_rule import LayerSets, PairRule, is_first_of_pair, layers_under, sets_meet
from cython.cimports.abut._kernel.world.shape_culling import culler_for, is_culled, misses_shape
from cython.cimports.cpython.mem import PyMem_RawFree
from cython.cimports.libc.stdint import int64_t, uint64_t
from cython.cimports.libc.string import memcpy


def find_pairs(store: pointer[BodyStore], rule: PairRule, keys: pointer[Buffer]) -> None:
    """Lists the pairs' keys. If there are more than MAX_PAIRS, it stops early and only the count means anything."""
    search = PairSearch(store, rule, NULL, NULL, 0)
    if prepare_for_pairs(store):
        search.parts = parts_for(bodies_of_kind(store, MOVING), BODIES_PER_THREAD, store.threads)
        search.finders = cast(pointer[PairFinder], allocate_items(search.parts, sizeof(PairFinder)))
    if search.finders == NULL:
        keys.failed = True
        return
    run_parts(find_part, address(search), search.parts)
    if was_wasteful(address(search)):
        search_again_by_layers(address(search))
    gather_keys(address(search), keys)
    PyMem_RawFree(search.finders)


def was_wasteful(search: pointer[PairSearch]) -> bool:
    patience: int64_t = 0
    for part in range(search.parts):
        patience = min(patience, search.finders[part].patience)
    return patience < 0


def search_again_by_layers(search: pointer[PairSearch]) -> None:
    """A summary of the layers costs a pass over all the bodies, so it is made only once a search has wasted more."""
    summary = declare(LayerSummary)
    if summarise_layers(address(summary), search.store, address(search.rule)):
        for part in range(search.parts):
            buffer_close(address(search.finders[part].keys))
        search.summary = address(summary)
        run_parts(find_part, search, search.parts)
    else:
        search.finders[0].keys.failed = True
    summary_close(address(summary))


def gather_keys(search: pointer[PairSearch], keys: pointer[Buffer]) -> None:
    """Sorts the finders' keys into one list, and closes their own."""
    total: cython.Py_ssize_t = 0
    for part in range(search.parts):
        total = min(total + search.finders[part].keys.count, MAX_PAIRS + 1)
        keys.failed = keys.failed or search.finders[part].keys.failed
    wanted: cython.bint = total <= MAX_PAIRS and not keys.failed and buffer_reserve(keys, 2 * total, sizeof(uint64_t))
    for part in range(search.parts):
        found = address(search.finders[part].keys)
        if wanted:
            memcpy(address(cast(Uint64s, keys.items)[keys.count]), found.items, found.count * sizeof(uint64_t))
            keys.count += found.count
        buffer_close(found)
    keys.count = total
    if wanted:
        sort_keys(keys, slot_bits_of(search.store))


def find_part(context: cython.p_void, part: cython.int, parts: cython.int) -> None:
    """Every pairing of trees but static with static."""
    search = cast(pointer[PairSearch], context)
    store, finder = search.store, address(search.finders[part])
    buffer_open(address(finder.keys))
    finder.rule, finder.summary, finder.part, finder.parts = search.rule, search.summary, part, parts
    finder.slot_bits, finder.waiting = slot_bits_of(store), 0
    finder.patience = cast(int64_t, store.count // parts + MAX_PAIR_TESTS) * WASTED_PER_BODY
    tag: cython.int
    other: cython.int
    for tag in range(MOVING, STATIC):
        tree = tree_of(store, tag)
        if tree.count == 0:
            continue
        pair_within(finder, tree)
        for other in range(tag + 1, LAST_TREE + 1):
            smaller, larger = tree, tree_of(store, other)
            if smaller.count > larger.count:
                smaller, larger = larger, smaller
            if other == MOVING + SECOND_TREE and smaller.height > 1:
                pair_by_leaves(finder, smaller, larger)
            else:
                pair_by_bodies(finder, smaller, larger)
    test_queue(finder)


def pair_within(finder: pointer[PairFinder], tree: pointer[Bvh]) -> None:
    """Each leaf is paired with itself and with the later leaves that it meets, found by climbing from it."""
    stack = declare(WalkStack)
    leaves = share_of_finder(finder, nodes_for(tree.count))
    for leaf in range(leaves.start, leaves.start + leaves.count):
        if tree.height == 1:
            pair_in_leaf(finder, tree, leaf)
            continue
        box = lane_box(tree.levels[1], leaf)
        if box.min_x <= box.max_x and not has_stopped(finder):
            pair_in_leaf(finder, tree, leaf)
            pair_leaf(finder, tree, leaf, walk_after_leaf(tree, box, leaf, address(stack)))


def pair_by_leaves(finder: pointer[PairFinder], smaller: pointer[Bvh], larger: pointer[Bvh]) -> None:
    """For the two main trees during a rebuild, whose leaves are equally compact. Both have two levels or more."""
    stack = declare(WalkStack)
    leaves = share_of_finder(finder, nodes_for(smaller.count))
    for leaf in range(leaves.start, leaves.start + leaves.count):
        if not has_stopped(finder):
            pair_leaf(finder, smaller, leaf, walk_from_root(larger, lane_box(smaller.levels[1], leaf), address(stack)))


def pair_by_bodies(finder: pointer[PairFinder], smaller: pointer[Bvh], larger: pointer[Bvh]) -> None:
    """Each body of the smaller tree is looked up in the larger, so a large level costs nothing by its size."""
    stack = declare(WalkStack)
    lanes = share_of_finder(finder, smaller.count)
    for own_lane in range(lanes.start, lanes.start + lanes.count):
        body = smaller.items[own_lane]
        if body == NULL or has_stopped(finder):
            continue
        culler = culler_for(address(body.shape))
        walk = walk_from_root(larger, lane_box(smaller.levels[0], own_lane), address(stack))
        while (lane := next_lane(address(walk))) >= 0:
            if is_culled(address(culler), address(walk), lane):
                continue
            if walk.level == 0:
                enqueue(finder, body, larger.items[lane])
            elif finder.summary == NULL or may_meet_under(
                finder, layers_under(address(finder.rule), body), larger, walk.level, lane
            ):
                enter_lane(address(walk), lane)


def may_meet_under(
    finder: pointer[PairFinder], own: LayerSets, tree: pointer[Bvh], level: cython.int, lane: cython.int
) -> bool:
    return sets_meet(own, layers_of_node(finder.summary, tree, level - 1, lane)[0])


def pair_in_leaf(finder: pointer[PairFinder], tree: pointer[Bvh], leaf: cython.int) -> None:
    lanes = address(tree.levels[0][leaf])
    met: uint64_t = 0
    lane: cython.int
    for lane in range(7):
        box = lane_box(lanes, lane)
        met |= cast(uint64_t, lanes_after(overlapping_lanes(lanes, address(box)), lane)) << (8 * lane)
    enqueue_all(finder, address(tree.items[8 * leaf]), address(tree.items[8 * leaf]), met)


def pair_leaf(finder: pointer[PairFinder], tree: pointer[Bvh], leaf: cython.int, walk: TreeWalk) -> None:
    """Pairs a leaf with each leaf that a walk for its box reaches."""
    while (lane := next_lane(address(walk))) >= 0:
        if finder.summary != NULL and not may_meet_under(
            finder, layers_of_node(finder.summary, tree, 0, leaf)[0], walk.tree, walk.level, lane
        ):
            continue
        if walk.level > 1:
            enter_lane(address(walk), lane)
        else:
            own, other = leaf_of(tree, leaf), leaf_of(walk.tree, lane)
            if box_holds(other.box, own.box):
                pair_leaves(finder, other, own)
            else:
                pair_leaves(finder, own, other)


def pair_leaves(finder: pointer[PairFinder], leaf: Leaf, other: Leaf) -> None:
    """A body of the first leaf whose box holds all of the other may be long and thin, so its shape is tried too."""
    near: cython.uint = overlapping_lanes(leaf.lanes, address(other.box))
    if box_holds(leaf.box, other.box):
        near &= ~lanes_that_miss(leaf, other, near)
    met: uint64_t = 0
    while near:
        lane = lowest_bit(near)
        near &= near - 1
        box = lane_box(leaf.lanes, lane)
        met |= cast(uint64_t, overlapping_lanes(other.lanes, address(box))) << (8 * lane)
    enqueue_all(finder, leaf.bodies, other.bodies, met)


def lanes_that_miss(leaf: Leaf, other: Leaf, near: cython.uint) -> cython.uint:
    missing: cython.uint = 0
    lane: cython.int
    for lane in range(8):
        if (near >> lane) & 1 and box_holds(lane_box(leaf.lanes, lane), other.box):
            culler = culler_for(address(leaf.bodies[lane].shape))
            missing |= (
                cast(cython.uint, misses_shape(address(culler), lane_aabb(other.level_above, other.number), True))
                << lane
            )
    return missing


def enqueue_all(finder: pointer[PairFinder], bodies: Bodies, others: Bodies, met: uint64_t) -> None:
    """`met` has a byte for each body of one leaf, with a bit for each body of another whose box it meets."""
    while met:
        bit = lowest_bit(met)
        met &= met - 1
        enqueue(finder, bodies[bit >> 3], others[bit & 7])


def enqueue(finder: pointer[PairFinder], a: pointer[Body], b: pointer[Body]) -> None:
    fetch_body(a)
    fetch_body(b)
    finder.queue[finder.waiting] = Candidate(a, b)
    finder.waiting += 1
    if finder.waiting == MAX_PAIR_TESTS:
        test_queue(finder)


def test_queue(finder: pointer[PairFinder]) -> None:
    rule = address(finder.rule)
    count: cython.int = 0
    for index in range(finder.waiting):
        a, b = finder.queue[index].a, finder.queue[index].b
        fetch_geometry(a)
        fetch_geometry(b)
        if sets_meet(layers_under(rule, a), layers_under(rule, b)) and not same_root(a, b):
            finder.tests[count].a, finder.tests[count].b = address(a.shape), address(b.shape)
            in_order: cython.bint = is_first_of_pair(rule, a, b)
            first, second = (a.slot if in_order else b.slot), (b.slot if in_order else a.slot)
            finder.untested_keys[count] = key_of_slots(first, second, finder.slot_bits)
            count += 1
    if finder.summary == NULL and finder.patience >= 0:
        finder.patience += count * (WASTED_PER_BODY + 1) - finder.waiting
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
    return finder.keys.failed or finder.keys.count > MAX_PAIRS or finder.patience < 0

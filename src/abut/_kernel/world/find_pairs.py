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
from cython.cimports.abut._kernel.base.threads import BODIES_PER_THREAD, parts_for, run_parts
from cython.cimports.abut._kernel.broadphase.bvh_reorder import count_indexed
from cython.cimports.abut._kernel.broadphase.bvh_update import prepare_for_pairs
from cython.cimports.abut._kernel.overlap.early_out import MAX_PAIR_TESTS
from cython.cimports.abut._kernel.shape.body import Layers
from cython.cimports.abut._kernel.store.body_store import (
    LAST_TREE,
    MAX_BODIES,
    MOVING,
    SECOND_TREE,
    STATIC,
    BodyStore,
    tree_of,
)
from cython.cimports.abut._kernel.tree.tree_walk import (
    TreeWalk,
    WalkStack,
    enter_lane,
    next_lane,
    walk_after,
    walk_from_root,
)
from cython.cimports.abut._kernel.tree.wide_node import Bvh, lane_box, layers_of_node, nodes_for
from cython.cimports.abut._kernel.world.candidates import add_candidate, test_candidates
from cython.cimports.abut._kernel.world.find_pairs import BRANCH_BOXES, MAX_PAIRS, PairSearch, share_of_finder
from cython.cimports.abut._kernel.world.layer_summary import forget_layers, summarise_layers
from cython.cimports.abut._kernel.world.leaf_pairs import empty_leaf_pairs, pair_branches, pair_leaves
from cython.cimports.abut._kernel.world.pair_finder import WASTED_PER_BODY, PairFinder
from cython.cimports.abut._kernel.world.pair_keys import slot_bits_of, sort_keys
from cython.cimports.abut._kernel.world.pair_rule import PairRule, layers_under, sets_meet
from cython.cimports.abut._kernel.world.shape_culling import Culler, is_culled, open_culler
from cython.cimports.cpython.mem import PyMem_RawFree
from cython.cimports.libc.stdint import int64_t, uint64_t
from cython.cimports.libc.string import memcpy


def find_pairs(store: pointer[BodyStore], rule: PairRule, keys: pointer[Buffer]) -> None:
    """Lists the pairs' keys. If there are more than MAX_PAIRS, it stops early and only the count means anything."""
    search = PairSearch(store, rule, False, NULL, 0)
    if prepare_for_pairs(store):
        search.parts = parts_for(count_indexed(store, MOVING), BODIES_PER_THREAD, store.threads)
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
    if summarise_layers(search.store, search.rule, 2 * MAX_BODIES):
        for part in range(search.parts):
            buffer_close(address(search.finders[part].keys))
        search.by_layers = True
        run_parts(find_part, search, search.parts)
    else:
        search.finders[0].keys.failed = True
    forget_layers(search.store)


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
    finder.rule, finder.by_layers, finder.part, finder.parts = search.rule, search.by_layers, part, parts
    finder.slot_bits, finder.leaf_pair_count, finder.candidate_count = slot_bits_of(store), 0, 0
    finder.patience = cast(int64_t, store.count // parts + MAX_PAIR_TESTS) * WASTED_PER_BODY
    tag: cython.int
    other: cython.int
    for tag in range(MOVING, STATIC):
        tree = tree_of(store, tag)
        if tree.count == 0:
            continue
        pair_by_branches(finder, tree, tree)
        for other in range(tag + 1, LAST_TREE + 1):
            smaller, larger = tree, tree_of(store, other)
            if smaller.count > larger.count:
                smaller, larger = larger, smaller
            if other == MOVING + SECOND_TREE and smaller.height > BRANCH_BOXES:
                pair_by_branches(finder, smaller, larger)
            else:
                pair_by_bodies(finder, smaller, larger)
    test_candidates(finder)


def pair_by_branches(finder: pointer[PairFinder], first: pointer[Bvh], second: pointer[Bvh]) -> None:
    """Pairs a tree with itself, or the two main trees of a rebuild if each has several branches."""
    finder.first_tree, finder.second_tree = first, second
    stack = declare(WalkStack)
    branches = share_of_finder(finder, nodes_for(nodes_for(first.count)))
    for branch in range(branches.start, branches.stop):
        if has_stopped(finder):
            break
        if first.height == 1:
            pair_leaves(finder, 0, 0)
        elif first == second:
            pair_branches(finder, branch, branch)
        if first.height > BRANCH_BOXES:
            box = lane_box(first.levels[BRANCH_BOXES], branch)
            if first == second:
                pair_branch(finder, branch, walk_after(first, box, BRANCH_BOXES, branch, address(stack)))
            else:
                pair_branch(finder, branch, walk_from_root(second, box, address(stack)))
    empty_leaf_pairs(finder)


def pair_branch(finder: pointer[PairFinder], branch: cython.int, walk: TreeWalk) -> None:
    """Pairs a branch with each that a walk for its box reaches."""
    while (lane := next_lane(address(walk))) >= 0 and not has_stopped(finder):
        if finder.by_layers and not may_meet_under(
            layers_of_node(finder.first_tree, 1, branch)[0], walk.tree, walk.level, lane
        ):
            continue
        if walk.level > BRANCH_BOXES:
            enter_lane(address(walk), lane)
        else:
            pair_branches(finder, branch, lane)


def pair_by_bodies(finder: pointer[PairFinder], smaller: pointer[Bvh], larger: pointer[Bvh]) -> None:
    """Each body of the smaller tree is looked up in the larger, so a large level costs nothing by its size."""
    stack = declare(WalkStack)
    culler = declare(Culler)
    lanes = share_of_finder(finder, smaller.count)
    for own_lane in range(lanes.start, lanes.stop):
        body = smaller.items[own_lane]
        if body == NULL or has_stopped(finder):
            continue
        open_culler(address(culler), address(body.shape))
        walk = walk_from_root(larger, lane_box(smaller.levels[0], own_lane), address(stack))
        while (lane := next_lane(address(walk))) >= 0:
            if is_culled(address(culler), address(walk), lane):
                continue
            if walk.level == 0:
                add_candidate(finder, body, larger.items[lane])
            elif not finder.by_layers or may_meet_under(
                layers_under(address(finder.rule), body), larger, walk.level, lane
            ):
                enter_lane(address(walk), lane)


def may_meet_under(own: Layers, tree: pointer[Bvh], level: cython.int, lane: cython.int) -> bool:
    return sets_meet(own, layers_of_node(tree, level - 1, lane)[0])


def has_stopped(finder: pointer[PairFinder]) -> bool:
    return finder.keys.failed or finder.keys.count > MAX_PAIRS or finder.patience < 0

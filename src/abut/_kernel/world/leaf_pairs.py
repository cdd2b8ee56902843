"""From two branches of a finder's trees to the candidates under them. A branch is a node just above the leaves."""

from __future__ import annotations

import cython
from cython import address, cast, declare, pointer
from cython.cimports.abut._kernel.base.simd import count_bits, lowest_bit
from cython.cimports.abut._kernel.shape.body import Body
from cython.cimports.abut._kernel.tree.box_vectors import overlapping_pairs
from cython.cimports.abut._kernel.tree.wide_node import Bvh, box_holds, lane_box, layers_of_node, nodes_for
from cython.cimports.abut._kernel.world.candidates import add_candidate
from cython.cimports.abut._kernel.world.leaf_pairs import LEAST_WORTH_CULLING, later_lanes
from cython.cimports.abut._kernel.world.pair_finder import MAX_LEAF_PAIRS, LeafPair, PairFinder
from cython.cimports.abut._kernel.world.pair_rule import sets_meet
from cython.cimports.abut._kernel.world.shape_culling import Culler, lanes_near, open_culler
from cython.cimports.libc.stdint import uint64_t


def pair_branches(finder: pointer[PairFinder], first: cython.int, second: cython.int) -> None:
    """Pairs their leaves that meet. A branch that is paired with itself also pairs each leaf with itself."""
    met = pairs_of_lanes(finder, 1, first, second)
    while met:
        bit = lowest_bit(met)
        met &= met - 1
        pair_leaves(finder, 8 * first + (bit >> 3), 8 * second + (bit & 7))
    if first == second and finder.first_tree == finder.second_tree:
        leaf: cython.int
        for leaf in range(8 * first, min(8 * first + 8, nodes_for(finder.first_tree.count))):
            pair_leaves(finder, leaf, leaf)


def pair_leaves(finder: pointer[PairFinder], first: cython.int, second: cython.int) -> None:
    if finder.by_layers and not sets_meet(
        layers_of_node(finder.first_tree, 0, first)[0], layers_of_node(finder.second_tree, 0, second)[0]
    ):
        return
    met = pairs_of_lanes(finder, 0, first, second)
    finder.leaf_pairs[finder.leaf_pair_count] = LeafPair(met, first, second)
    finder.leaf_pair_count += met != 0
    if finder.leaf_pair_count == MAX_LEAF_PAIRS:
        empty_leaf_pairs(finder)


def pairs_of_lanes(finder: pointer[PairFinder], level: cython.int, first: cython.int, second: cython.int) -> uint64_t:
    """Those of two nodes whose boxes meet, each pair once."""
    own, other = address(finder.first_tree.levels[level][first]), address(finder.second_tree.levels[level][second])
    met = overlapping_pairs(own, other)
    return met & later_lanes() if own == other else met


def empty_leaf_pairs(finder: pointer[PairFinder]) -> None:
    """In rounds. Each takes one candidate from every pair of leaves, and drops the pairs that have no more."""
    pairs = address(finder.leaf_pairs[0])
    count: cython.int = 0
    for index in range(finder.leaf_pair_count):
        if pairs[index].first != pairs[index].second and count_bits(pairs[index].met) >= LEAST_WORTH_CULLING:
            cull_leaf_pair(finder, address(pairs[index]))
        pairs[count] = pairs[index]
        count += pairs[index].met != 0
    bodies, others = finder.first_tree.items, finder.second_tree.items
    while count > 0:
        kept: cython.int = 0
        for index in range(count):
            met, first, second = pairs[index].met, pairs[index].first, pairs[index].second
            bit = lowest_bit(met)
            add_candidate(finder, bodies[8 * first + (bit >> 3)], others[8 * second + (bit & 7)])
            met &= met - 1
            pairs[kept] = LeafPair(met, first, second)
            kept += met != 0
        count = kept
    finder.leaf_pair_count = 0


def cull_leaf_pair(finder: pointer[PairFinder], pair: pointer[LeafPair]) -> None:
    """A body whose box holds all of the other leaf may be long and thin, so its shape is tried against that leaf."""
    lanes: cython.uint = lanes_holding_leaf(finder.first_tree, pair.first, finder.second_tree, pair.second)
    while lanes:
        lane = lowest_bit(lanes)
        lanes &= lanes - 1
        missed = lanes_missed(finder.first_tree.items[8 * pair.first + lane], finder.second_tree, pair.second)
        pair.met &= ~(missed << (8 * lane))
    lanes = lanes_holding_leaf(finder.second_tree, pair.second, finder.first_tree, pair.first)
    while lanes:
        lane = lowest_bit(lanes)
        lanes &= lanes - 1
        missed = lanes_missed(finder.second_tree.items[8 * pair.second + lane], finder.first_tree, pair.first)
        pair.met &= ~(spread_flags(missed) << lane)


def lanes_holding_leaf(
    tree: pointer[Bvh], leaf: cython.int, other_tree: pointer[Bvh], other_leaf: cython.int
) -> cython.uint:
    """Both trees have two levels or more."""
    other_box = lane_box(other_tree.levels[1], other_leaf)
    holding: cython.uint = 0
    lane: cython.int
    if box_holds(lane_box(tree.levels[1], leaf), other_box):
        for lane in range(8):
            holding |= cast(cython.uint, box_holds(lane_box(tree.levels[0], 8 * leaf + lane), other_box)) << lane
    return holding


def lanes_missed(body: pointer[Body], tree: pointer[Bvh], leaf: cython.int) -> uint64_t:
    culler = declare(Culler)
    open_culler(address(culler), address(body.shape))
    return lanes_near(address(culler), tree, 0, leaf) ^ 0xFF


def spread_flags(bits: uint64_t) -> uint64_t:
    """Byte i is bit i."""
    flags: uint64_t = 0
    lane: cython.int
    for lane in range(8):
        flags |= (bits >> lane & 1) << (8 * lane)
    return flags

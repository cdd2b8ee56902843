"""Median-split order: every aligned run of 8, 64, 512... keys ends up compact.

It goes by rank, not by coordinate, so far outliers and mixed densities do not spoil it.
"""

from __future__ import annotations

import cython
from cython import address, bint, cast, pointer
from cython.cimports.abut._kernel.base.threads import BODIES_PER_THREAD, parts_for, run_parts
from cython.cimports.abut._kernel.tree.median_split import Ordering
from cython.cimports.abut._kernel.tree.wide_node import Key
from cython.cimports.libc.stdint import uint64_t


def order_keys(keys: pointer[Key], count: cython.int, threads: cython.int) -> None:
    """Three splits take a run down one level of the tree, so it recurses at most 3 * MAX_HEIGHT deep."""
    if count <= 8:
        return
    ordering = Ordering(keys, count, split_keys(keys, count), threads)
    if parts_for(count, BODIES_PER_THREAD, threads) > 1:
        run_parts(order_half, address(ordering), 2)
    else:
        order_half(address(ordering), 0, 2)
        order_half(address(ordering), 1, 2)


def order_half(context: cython.p_void, part: cython.int, parts: cython.int) -> None:
    ordering = cast(pointer[Ordering], context)
    threads = cast(cython.int, max(1, (ordering.threads + part) // parts))
    if part == 0:
        order_keys(ordering.keys, ordering.split, threads)
    else:
        order_keys(address(ordering.keys[ordering.split]), ordering.count - ordering.split, threads)


def split_keys(keys: pointer[Key], count: cython.int) -> cython.int:
    """One split of more than 8 keys. It gives the number in the first part."""
    split = split_point(count)
    select(keys, count, split, wider_axis(keys, count))
    return split


def split_point(count: cython.int) -> cython.int:
    """Near the middle, between two subtrees of the largest size below `count`."""
    subtree: cython.int = 8
    while subtree <= (count - 1) >> 3:
        subtree *= 8
    return ((count + subtree - 1) // subtree >> 1) * subtree


def wider_axis(keys: pointer[Key], count: cython.int) -> cython.int:
    """Judged on a sample, which a few outliers seldom enter."""
    low_x = high_x = keys[count >> 1].center[0]
    low_y = high_y = keys[count >> 1].center[1]
    step: cython.int = 1 + (count >> 5)
    index: cython.int = step >> 1
    while index < count:
        low_x, high_x = min(low_x, keys[index].center[0]), max(high_x, keys[index].center[0])
        low_y, high_y = min(low_y, keys[index].center[1]), max(high_y, keys[index].center[1])
        index += step
    return high_y - low_y > high_x - low_x


def select(keys: pointer[Key], count: cython.int, rank: cython.int, axis: cython.int) -> None:
    """Quickselect: puts the `rank` lowest keys first. Pivots are pseudo-random, so no layout is slow.

    Each round drops at least one key from the range: if none is below the pivot, those equal to it go.
    """
    state: uint64_t = count
    while 0 < rank < count:
        state = state * cast(uint64_t, 6364136223846793005) + 1
        first = keys[(state >> 32) * count >> 32].center[axis]
        second = keys[rank].center[axis]
        third = keys[((state >> 8) & 0xFFFFFF) * count >> 24].center[axis]
        pivot = max(min(first, second), min(max(first, second), third))
        below: cython.int = partition(keys, count, axis, pivot, False)
        if below == 0:
            below = partition(keys, count, axis, pivot, True) or 1
            if rank <= below:
                return
        if rank < below:
            count = below
        else:
            keys = address(keys[below])
            count -= below
            rank -= below


def partition(
    keys: pointer[Key], count: cython.int, axis: cython.int, pivot: cython.float, take_equal: bint
) -> cython.int:
    """Lomuto's scheme without a branch: moves the keys below the pivot to the front, and counts them."""
    below: cython.int = 0
    for index in range(count):
        key = keys[index]
        value = keys[index].center[axis]
        keys[index] = keys[below]
        keys[below] = key
        below += (value <= pivot) if take_equal else (value < pivot)
    return below

"""A stable merge sort by two numbers. Unlike `qsort`, it takes n log n and keeps ties in order on every platform."""

from __future__ import annotations

import cython
from cython import address, cast, pointer, sizeof
from cython.cimports.abut._kernel.base.arena import Arena, arena_take
from cython.cimports.abut._kernel.polygon.sorting import FIRST_RUN, Keyed, sorts_before
from cython.cimports.libc.stdint import int64_t


def take_keyed(arena: pointer[Arena], count: cython.int) -> pointer[Keyed]:
    """Room for the items, and as much again for the sort to work in. NULL if memory ran out."""
    return cast(pointer[Keyed], arena_take(arena, 2 * cast(int64_t, count), sizeof(Keyed)))


def sort_keyed(items: pointer[Keyed], count: cython.int) -> pointer[Keyed]:
    """The items are from `take_keyed`. Gives the half of that room in which they end up."""
    place: cython.int
    for index in range(count):
        item, place = items[index], index
        while place % FIRST_RUN and sorts_before(address(item), address(items[place - 1])):
            items[place] = items[place - 1]
            place -= 1
        items[place] = item
    spare = address(items[count])
    run: cython.int = FIRST_RUN
    while run < count:
        start: cython.int = 0
        while start < count:
            middle: cython.int = start + min(run, count - start)
            stop: cython.int = middle + min(run, count - middle)
            merge_runs(items, spare, start, middle, stop)
            start = stop
        items, spare = spare, items
        run *= 2
    return items


def merge_runs(
    source: pointer[Keyed], target: pointer[Keyed], start: cython.int, middle: cython.int, stop: cython.int
) -> None:
    first: cython.int = start
    second: cython.int = middle
    for place in range(start, stop):
        if first == middle or (second < stop and sorts_before(address(source[second]), address(source[first]))):
            target[place] = source[second]
            second += 1
        else:
            target[place] = source[first]
            first += 1

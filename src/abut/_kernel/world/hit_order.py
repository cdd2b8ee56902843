"""The order in which a world reports what it has found.

Rays and distances have an exact order, `is_nearer`. Sweeps then settle near ties by `precedes`, the order in which
the mover takes its hits, so that a flush neighbour does not come before the body that is really run into.
"""

from __future__ import annotations

import cython
from cython import address, cast, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import Buffer
from cython.cimports.abut._kernel.cast.cast_hit import CastHit, precedes
from cython.cimports.abut._kernel.world.hit_order import hits_in, is_nearer
from cython.cimports.libc.stdlib import qsort


def sort_hits(hits: pointer[Buffer]) -> None:
    """In the exact order. Each hit is on another body, so no two are equal."""
    if hits.count > 1:
        qsort(hits.items, hits.count, sizeof(CastHit), compare_hits)


def compare_hits(a: cython.p_const_void, b: cython.p_const_void) -> cython.int:
    first = cast(pointer[CastHit], a)
    second = cast(pointer[CastHit], b)
    if first.body == second.body:
        return 0
    return -1 if is_nearer(first.distance, first.body, second.distance, second.body) else 1


def order_ties(hits: pointer[Buffer]) -> None:
    """Among sorted hits that are at one distance but for rounding: first penetrated first, then by id.

    It is an insertion sort, in which a hit passes only its near ties. Afterward the distances never fall.
    """
    items = hits_in(hits)
    index: cython.Py_ssize_t
    for index in range(1, hits.count):
        hit = items[index]
        place = index
        while place > 0 and overtakes(address(hit), address(items[place - 1])):
            items[place] = items[place - 1]
            place -= 1
        items[place] = hit
    for index in range(1, hits.count):
        items[index].distance = max(items[index].distance, items[index - 1].distance)


def overtakes(hit: pointer[CastHit], other: pointer[CastHit]) -> bool:
    if precedes(hit.distance, hit.overlap_distance, other):
        return True
    return hit.body.id < other.body.id and not precedes(other.distance, other.overlap_distance, hit)

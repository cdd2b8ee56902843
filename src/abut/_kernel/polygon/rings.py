"""Tidying a polygon's rings, and telling those that are flat or convex."""

from __future__ import annotations

import cython
from cython import NULL, address, bint, pointer
from cython.cimports.abut._kernel.base.arena import Arena
from cython.cimports.abut._kernel.base.vec import Aabb, Vec, aabb_union, dot, same_vector, sub
from cython.cimports.abut._kernel.polygon.predicates import bend_at, is_left_of
from cython.cimports.abut._kernel.polygon.rings import FLAT, NO_MEMORY, SOUND, Corner, Rings, Verdict
from cython.cimports.abut._kernel.polygon.sorting import Keyed, same_keys, sort_keyed, take_keyed


def drop_collinear(ring: pointer[Corner], count: cython.int) -> cython.int:
    """Drops repeated corners, and collinear ones that are not shared. Gives the number left."""
    return drop_corners(ring, count, False)


def drop_dents(ring: pointer[Corner], count: cython.int) -> cython.int:
    """Keeps only the corners that bend from +x toward +y by more than rounding (Graham's scan)."""
    return drop_corners(ring, count, True)


def drop_corners(ring: pointer[Corner], count: cython.int, dents_too: bint) -> cython.int:
    """The corners kept so far are a stack, whose top is judged again as each arrives. Then the two ends are."""
    stop: cython.int = 0
    for index in range(count):
        corner = ring[index]
        while stop > 1 and is_needless(ring[stop - 2].point, address(ring[stop - 1]), corner.point, dents_too):
            stop -= 1
        if stop == 0 or not same_vector(corner.point, ring[stop - 1].point):
            ring[stop] = corner
            stop += 1
    start: cython.int = 0
    while stop - start > 2:
        if is_needless(ring[stop - 2].point, address(ring[stop - 1]), ring[start].point, dents_too):
            stop -= 1
        elif is_needless(ring[stop - 1].point, address(ring[start]), ring[start + 1].point, dents_too):
            start += 1
        else:
            break
    for index in range(stop - start):
        ring[index] = ring[start + index]
    return stop - start


def is_needless(before: Vec, corner: pointer[Corner], after: Vec, dents_too: bint) -> bool:
    point = corner.point
    if dents_too:
        return bend_at(before, point, after) <= 0
    if corner.is_shared and not (same_vector(point, before) or same_vector(point, after)):
        return False
    return dot(sub(point, before), sub(after, point)) >= 0 and bend_at(before, point, after) == 0


def tidy_rings(rings: pointer[Rings], arena: pointer[Arena]) -> Verdict:
    """Drops the needless corners of each ring, and finds the first ring that is flat."""
    if rings.count > 1 and not mark_shared(rings, arena):
        return Verdict(NO_MEMORY, 0, Vec(0, 0))
    written: cython.int = 0
    for number in range(rings.count):
        ring = address(rings.corners[rings.starts[number]])
        count = drop_collinear(ring, rings.starts[number + 1] - rings.starts[number])
        straight: cython.int = 0
        while count > 2 and straight < count and bend_of(ring, count, straight) == 0:
            straight += 1
        if count < 3 or straight == count:
            return Verdict(FLAT, number, Vec(0, 0))
        for index in range(count):
            rings.corners[written + index] = ring[index]
        rings.starts[number] = written
        written += count
    rings.starts[rings.count] = written
    return Verdict(SOUND, 0, Vec(0, 0))


def mark_shared(rings: pointer[Rings], arena: pointer[Arena]) -> bool:
    """Marks where rings touch. If one lost such a corner as collinear, rounding could make the other cross it."""
    order = sorted_corners(rings, arena)
    if order == NULL:
        return False
    count = rings.starts[rings.count]
    start: cython.int = 0
    while start < count:
        stop: cython.int = start + 1
        while stop < count and same_keys(address(order[start]), address(order[stop])):
            stop += 1
        is_shared: bint = rings.corners[order[start].index].source != rings.corners[order[stop - 1].index].source
        for place in range(start, stop):
            rings.corners[order[place].index].is_shared = is_shared
        start = stop
    return True


def sorted_corners(rings: pointer[Rings], arena: pointer[Arena]) -> pointer[Keyed]:
    """By x, then y, then their order in the rings. NULL if memory ran out."""
    count = rings.starts[rings.count]
    order = take_keyed(arena, count)
    if order == NULL:
        return order
    for index in range(count):
        order[index] = Keyed(rings.corners[index].point.x, rings.corners[index].point.y, index)
    return sort_keyed(order, count)


def bend_of(ring: pointer[Corner], count: cython.int, index: cython.int) -> float:
    before, after = ring[index - 1 if index else count - 1], ring[index + 1 if index + 1 < count else 0]
    return bend_at(before.point, ring[index].point, after.point)


def wind_if_convex(ring: pointer[Corner], count: cython.int) -> bool:
    """A ring is convex if it bends one way only, and goes round once. It is then wound from +x toward +y."""
    positive: cython.int = 0
    negative: cython.int = 0
    reversals: cython.int = 0  # between going right and going left
    was_rightward = is_left_of(ring[count - 2].point, ring[count - 1].point)
    for index in range(count):
        bend = bend_of(ring, count, index)
        positive += bend > 0
        negative += bend < 0
        is_rightward = is_left_of(ring[index - 1 if index else count - 1].point, ring[index].point)
        reversals += is_rightward != was_rightward
        was_rightward = is_rightward
    if reversals != 2 or max(positive, negative) < count:
        return False
    if negative:
        reverse_ring(ring, count)
    return True


def reverse_ring(ring: pointer[Corner], count: cython.int) -> None:
    index: cython.int
    for index in range(count // 2):
        ring[index], ring[count - 1 - index] = ring[count - 1 - index], ring[index]


def ring_aabb(ring: pointer[Corner], count: cython.int) -> Aabb:
    box = Aabb(ring[0].point, ring[0].point)
    for index in range(count):
        box = aabb_union(box, Aabb(ring[index].point, ring[index].point))
    return box

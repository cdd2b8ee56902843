"""Dropping corners from a mask's contours without changing how they nest or touch.

This is Douglas and Peucker's method with Saalfeld's rule: a chord may stand for a chain of corners only if no other
kept corner lies between the two. A chain that is unfit is split at an inner corner, which is then kept. Corners are
only ever added, and a chain with no inner corner is its own chord, so it ends.
"""

from __future__ import annotations

import cython
from cython import address, bint, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.arena import Arena, arena_take
from cython.cimports.abut._kernel.base.tolerances import EPSILON
from cython.cimports.abut._kernel.base.vec import clamped, cross, dot, norm, same_vector, scaled, sub
from cython.cimports.abut._kernel.polygon.sorting import Keyed, same_keys, sort_keyed, take_keyed
from cython.cimports.abut._kernel.region.contours import Contours
from cython.cimports.abut._kernel.region.simplify import (
    ALL_CORNERS,
    FREE_SPLITS,
    KEPT_CORNERS,
    NO_CORNERS,
    PASSES,
    Deviation,
    Simplifier,
    Vertex,
)
from cython.cimports.libc.stdint import int64_t

MIDDLE_BIAS = declare(cython.double, 1e-6)  # pixels: of corners that are equally far, it favours the middle of a chain


def simplify_contours(contours: pointer[Contours], tolerance: float, arena: pointer[Arena]) -> bool:
    """Every contour keeps its first corner. There must be at least one contour. False if memory ran out."""
    simplifier = declare(Simplifier)
    simplifier.tolerance = tolerance
    if not start_simplifier(address(simplifier), contours, arena):
        return False
    refine(address(simplifier), NO_CORNERS)
    if not part_twin_chords(address(simplifier), arena):
        return False
    passes: cython.int = 0
    while passes < PASSES and refine(address(simplifier), KEPT_CORNERS):
        passes += 1
    if passes == PASSES:
        refine(address(simplifier), ALL_CORNERS)
    for number in range(contours.count):
        contour = address(contours.items[number])
        kept: cython.int = 0
        for index in range(contour.corner_count):
            vertex = address(simplifier.vertices[contour.first_corner + number + index])
            contours.corners[contour.first_corner + kept] = vertex.point
            kept += vertex.is_kept
        contour.corner_count = kept
    return True


def start_simplifier(simplifier: pointer[Simplifier], contours: pointer[Contours], arena: pointer[Arena]) -> bool:
    """Keeps each point that is used twice: where a ring starts and ends, or where two rings touch."""
    count = simplifier.count = contours.corner_count + contours.count
    vertices = simplifier.vertices = cast(pointer[Vertex], arena_take(arena, count, sizeof(Vertex)))
    simplifier.obstacle_y = cast(cython.p_int, arena_take(arena, count, sizeof(cython.int)))
    order = take_keyed(arena, count)
    if arena.failed:
        return False
    index: cython.int = 0
    step: cython.int
    for number in range(contours.count):
        contour = contours.items[number]
        for step in range(contour.corner_count + 1):
            point = contours.corners[contour.first_corner + step % contour.corner_count]
            vertices[index] = Vertex(point, 0, False, False, step == contour.corner_count)
            order[index] = Keyed(point.x, point.y, index)
            index += 1
    order = simplifier.by_place = sort_keyed(order, count)
    for index in range(count):
        vertex = address(vertices[order[index].index])
        vertex.place = index
        if index and same_keys(address(order[index - 1]), address(order[index])):
            before = address(vertices[order[index - 1].index])
            vertex.place = before.place
            vertex.is_kept = before.is_kept = True
    simplifier.columns = cast(cython.int, order[count - 1].major) + 1
    simplifier.column_start = cast(cython.p_int, arena_take(arena, simplifier.columns + 1, sizeof(cython.int)))
    return not arena.failed


def refine(simplifier: pointer[Simplifier], obstacles: cython.int) -> bool:
    """Splits chords until each is within the tolerance and clear of the obstacles. True if any was split."""
    list_obstacles(simplifier, obstacles)
    simplifier.has_split = False
    start: cython.int = 0
    while start + 1 < simplifier.count:
        end = chord_end(simplifier, start)
        refine_chain(simplifier, start, end, 0)
        start = end
    return simplifier.has_split


def list_obstacles(simplifier: pointer[Simplifier], obstacles: cython.int) -> None:
    simplifier.has_obstacles = obstacles != NO_CORNERS
    listed: cython.int = 0
    column: cython.int = 0
    for index in range(simplifier.count):
        vertex = address(simplifier.vertices[simplifier.by_place[index].index])
        while column <= vertex.point.x:
            simplifier.column_start[column] = listed
            column += 1
        vertex.is_obstacle = obstacles == ALL_CORNERS or vertex.is_kept
        if vertex.is_obstacle and vertex.place == index:
            simplifier.obstacle_y[listed] = cast(cython.int, vertex.point.y)
            listed += 1
    simplifier.column_start[column] = listed


def chord_end(simplifier: pointer[Simplifier], start: cython.int) -> cython.int:
    """The next kept vertex. From the end of a ring that is the start of the next, with nothing between them."""
    end: cython.int = start + 1
    while not simplifier.vertices[end].is_kept:
        end += 1
    return end


def refine_chain(simplifier: pointer[Simplifier], start: cython.int, end: cython.int, depth: cython.int) -> None:
    if end - start < 2:
        return
    if strays(simplifier, start, end) or (simplifier.has_obstacles and is_crowded(simplifier, start, end)):
        split = farthest(simplifier.vertices, start, end, depth >= FREE_SPLITS)
        simplifier.vertices[split].is_kept = simplifier.has_split = True
        refine_chain(simplifier, start, split, depth + 1)
        refine_chain(simplifier, split, end, depth + 1)


def distance_from_chord(vertices: pointer[Vertex], start: cython.int, end: cython.int, index: cython.int) -> float:
    chord, offset = sub(vertices[end].point, vertices[start].point), sub(vertices[index].point, vertices[start].point)
    return norm(sub(offset, scaled(chord, clamped(dot(chord, offset) / max(dot(chord, chord), 1.0), 0, 1))))


def strays(simplifier: pointer[Simplifier], start: cython.int, end: cython.int) -> bool:
    """The margin keeps rounding from deciding a corner that is exactly the tolerance away."""
    vertices = simplifier.vertices
    index: cython.int
    for index in range(start + 1, end):
        if distance_from_chord(vertices, start, end, index) >= simplifier.tolerance - EPSILON:
            return True
    return same_vector(vertices[start].point, vertices[end].point)


def farthest(vertices: pointer[Vertex], start: cython.int, end: cython.int, middle_only: bint) -> cython.int:
    """The inner vertex at which to split a chain."""
    best: cython.int = start + 1
    best_score = -1.0
    index: cython.int
    for index in range(start + 1, end):
        off_middle: cython.int = abs((index - start) - (end - index))
        if not middle_only or 2 * off_middle <= end - start:
            score = distance_from_chord(vertices, start, end, index) - MIDDLE_BIAS * off_middle / (end - start)
            if score >= best_score:
                best, best_score = index, score
    return best


def is_crowded(simplifier: pointer[Simplifier], start: cython.int, end: cython.int) -> bool:
    """Whether an obstacle that is not the chain's own lies both in its box and in its strip along the chord."""
    origin = simplifier.vertices[start].point
    chord = sub(simplifier.vertices[end].point, origin)
    reach = Deviation(0, 0, 0, 0, 0, 0)
    foreign: cython.int = 0
    index: cython.int
    for index in range(start, end + 1):
        offset = sub(simplifier.vertices[index].point, origin)
        x, y, across = cast(int64_t, offset.x), cast(int64_t, offset.y), cast(int64_t, cross(chord, offset))
        reach.left, reach.right = min(reach.left, x), max(reach.right, x)
        reach.top, reach.bottom = min(reach.top, y), max(reach.bottom, y)
        reach.least_across, reach.most_across = min(reach.least_across, across), max(reach.most_across, across)
        foreign -= simplifier.vertices[index].is_obstacle
    run, rise = cast(int64_t, chord.x), cast(int64_t, chord.y)
    origin_x, origin_y = cast(int64_t, origin.x), cast(int64_t, origin.y)
    for x in range(reach.left, reach.right + 1):
        top, bottom = reach.top, reach.bottom
        if run != 0:  # in this column the strip is least <= run * y <= most
            least, most = reach.least_across + rise * x, reach.most_across + rise * x
            if run < 0:
                least, most = -most, -least
            width = max(run, -run)
            top, bottom = max(top, -floor_quotient(-least, width)), min(bottom, floor_quotient(most, width))
        if top <= bottom:
            foreign += obstacles_above(simplifier, origin_x + x, origin_y + bottom + 1)
            foreign -= obstacles_above(simplifier, origin_x + x, origin_y + top)
    return foreign > 0


def obstacles_above(simplifier: pointer[Simplifier], x: int64_t, y: int64_t) -> cython.int:
    """The number in earlier columns, and in this one at a lesser y, by bisection."""
    low: cython.int = simplifier.column_start[x]
    high: cython.int = simplifier.column_start[x + 1]
    while low < high:
        middle: cython.int = low + ((high - low) >> 1)
        if simplifier.obstacle_y[middle] < y:
            low = middle + 1
        else:
            high = middle
    return low


def floor_quotient(dividend: int64_t, divisor: int64_t) -> int64_t:
    """Compiled division rounds toward zero. The divisor is positive."""
    return dividend // divisor - (dividend % divisor < 0)


def part_twin_chords(simplifier: pointer[Simplifier], arena: pointer[Arena]) -> bool:
    """Splits chords that join the same two points: a ring gone flat, or two rings that touch twice."""
    vertices = simplifier.vertices
    chords = take_keyed(arena, simplifier.count)
    if arena.failed:
        return False
    count: cython.int = 0
    start: cython.int = 0
    while start + 1 < simplifier.count:
        end = chord_end(simplifier, start)
        if not vertices[start].closes_ring:
            first, last = vertices[start].place, vertices[end].place
            chords[count] = Keyed(min(first, last), max(first, last), start)
            count += 1
        start = end
    chords = sort_keyed(chords, count)
    for index in range(count):
        chord = address(chords[index])
        if (index > 0 and same_keys(address(chords[index - 1]), chord)) or (
            index + 1 < count and same_keys(chord, address(chords[index + 1]))
        ):
            end = chord_end(simplifier, chord.index)
            if end - chord.index > 1:
                vertices[farthest(vertices, chord.index, end, False)].is_kept = True
    return True

"""The contours of a mask: the rings of pixel corners that part solid from clear.

Each end of a run of solid pixels is a piece of contour one pixel high. Left ends lead up and right ends lead down.
Along the line between two rows, the ends of both rows pair off from left to right, and each pair joins an end that
arrives at the line to one that leaves it. Every end thus has one successor and one predecessor, and following them
from any end leads back to it.

Every contour, a hole too, starts at its top left corner and winds from +x toward +y. None touches itself.
"""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.arena import Arena, arena_take, arena_take_zeros
from cython.cimports.abut._kernel.base.disjoint_sets import join_sets
from cython.cimports.abut._kernel.base.simd import EACH_BYTE, lowest_bit
from cython.cimports.abut._kernel.base.vec import Vec
from cython.cimports.abut._kernel.bitmap.layout import Bitmap, word_at
from cython.cimports.abut._kernel.region.contours import Contour, Contours, Runs
from cython.cimports.libc.stdint import int64_t, uint64_t


def trace_contours(bitmap: pointer[Bitmap], arena: pointer[Arena], contours: pointer[Contours]) -> bool:
    """False if memory ran out."""
    runs = declare(Runs)
    if not list_runs(bitmap, arena, address(runs)):
        return False
    following = cast(cython.p_int, arena_take(arena, runs.end_count, sizeof(cython.int)))
    if arena.failed:
        return False
    label_islands(address(runs))
    level_sides: int64_t = 0
    row: cython.int
    for row in range(1, runs.rows):
        level_sides += link_ends(address(runs), row, following)
    # A contour has at least two level sides, and each of those has two corners.
    items = cast(pointer[Contour], arena_take(arena, level_sides // 2, sizeof(Contour)))
    contours[0] = Contours(items, cast(pointer[Vec], arena_take(arena, 2 * level_sides, sizeof(Vec))), 0, 0)
    if arena.failed or level_sides >= 1 << 30:
        return False
    for row in range(runs.rows):
        for end in range(runs.first_end[row], runs.first_end[row + 1]):
            if following[end] >= 0:
                follow_contour(address(runs), following, end, runs.top + row, contours)
    return True


def list_runs(bitmap: pointer[Bitmap], arena: pointer[Arena], runs: pointer[Runs]) -> bool:
    """A counting sort: one scan counts the ends in each row, and a second puts them in their places."""
    runs.top = bitmap.content.top - 1
    runs.rows = bitmap.content.bottom - runs.top + 1
    runs.first_end = cast(cython.p_int, arena_take_zeros(arena, runs.rows + 2, sizeof(cython.int)))
    if arena.failed:
        return False
    scan_ends(bitmap, address(runs.first_end[3]), NULL)
    row: cython.int
    for row in range(runs.rows + 1):
        runs.first_end[row + 1] += runs.first_end[row]
    runs.end_count = runs.first_end[runs.rows + 1]
    runs.end_x = cast(cython.p_int, arena_take(arena, runs.end_count, sizeof(cython.int)))
    runs.island = cast(cython.p_int, arena_take(arena, runs.end_count // 2, sizeof(cython.int)))
    if arena.failed:
        return False
    # Each row's start is held in the next row's place, and moves on to be that row's start as the ends are written.
    scan_ends(bitmap, address(runs.first_end[2]), runs.end_x)
    return True


def scan_ends(bitmap: pointer[Bitmap], cursors: cython.p_int, end_x: cython.p_int) -> None:
    """Advances a row's cursor for each of its ends, from left to right. Cursor 0 is that of the top solid row."""
    content = bitmap.content
    column: cython.int
    row: cython.int
    for column in range(content.left >> 3, (content.right >> 3) + 1):
        for row in range(content.top >> 3, (content.bottom + 7) >> 3):
            word: uint64_t = word_at(bitmap, column, row)[0] if column < bitmap.columns else 0
            before: uint64_t = word_at(bitmap, column - 1, row)[0] if column > 0 else 0
            ends: uint64_t = word ^ (((word << 1) & ~EACH_BYTE) | ((before >> 7) & EACH_BYTE))
            while ends:
                bit = lowest_bit(ends)
                line: cython.int = 8 * row + (bit >> 3) - content.top
                if end_x != NULL:
                    end_x[cursors[line]] = 8 * column + (bit & 7)
                cursors[line] += 1
                ends &= ends - 1


def label_islands(runs: pointer[Runs]) -> None:
    """Joins the runs of neighbouring rows that share a column, and then numbers the sets."""
    parents, end_x = runs.island, runs.end_x
    run: cython.int
    row: cython.int
    upper: cython.int
    lower: cython.int
    for run in range(runs.end_count >> 1):
        parents[run] = run
    for row in range(1, runs.rows):
        upper, lower = runs.first_end[row - 1], runs.first_end[row]
        while upper < runs.first_end[row] and lower < runs.first_end[row + 1]:
            if end_x[upper] < end_x[lower + 1] and end_x[lower] < end_x[upper + 1]:
                join_sets(parents, upper >> 1, lower >> 1)
            if end_x[upper + 1] < end_x[lower + 1]:
                upper += 2
            else:
                lower += 2
    islands: cython.int = 0
    for run in range(runs.end_count >> 1):
        if parents[run] == run:
            runs.island[run] = islands
            islands += 1
        else:
            runs.island[run] = runs.island[parents[run]]


def link_ends(runs: pointer[Runs], row: cython.int, following: cython.p_int) -> cython.int:
    """Pairs off the ends along the top of a row. Gives the number of level sides there."""
    upper: cython.int = runs.first_end[row - 1]
    lower: cython.int = runs.first_end[row]
    upper_stop, lower_stop = runs.first_end[row], runs.first_end[row + 1]
    level_sides: cython.int = 0
    arriving: cython.int = -1
    leaving: cython.int = -1
    while upper < upper_stop or lower < lower_stop:
        if lower == lower_stop or (upper < upper_stop and upper_comes_first(runs, upper, lower)):
            if upper & 1:
                arriving = upper
            else:
                leaving = upper
            upper += 1
        else:
            if lower & 1:
                leaving = lower
            else:
                arriving = lower
            lower += 1
        if arriving >= 0 and leaving >= 0:
            following[arriving] = leaving
            level_sides += runs.end_x[arriving] != runs.end_x[leaving]
            arriving = leaving = -1
    return level_sides


def upper_comes_first(runs: pointer[Runs], upper: cython.int, lower: cython.int) -> bool:
    """Where two solid pixels meet only at a corner, the order of their ends decides which way the contours turn.

    They go round the solid pixels if those are of different islands, and round the clear ones otherwise.
    """
    if runs.end_x[upper] != runs.end_x[lower]:
        return runs.end_x[upper] < runs.end_x[lower]
    return (upper & 1) != (runs.island[upper >> 1] == runs.island[lower >> 1])


def follow_contour(
    runs: pointer[Runs], following: cython.p_int, start: cython.int, y: cython.int, contours: pointer[Contours]
) -> None:
    """Adds the contour through an end in row `y`, and marks its ends with -1."""
    first_corner = contours.corner_count
    end = start
    while following[end] >= 0:
        successor = following[end]
        following[end] = -1
        y += end & 1
        if runs.end_x[end] != runs.end_x[successor]:
            contours.corners[contours.corner_count] = Vec(runs.end_x[end], y)
            contours.corners[contours.corner_count + 1] = Vec(runs.end_x[successor], y)
            contours.corner_count += 2
        y -= 1 - (successor & 1)
        end = successor
    count = contours.corner_count - first_corner
    if start & 1:  # a hole, which was followed the other way
        ring = address(contours.corners[first_corner])
        index: cython.int
        for index in range(count // 2):
            ring[index], ring[count - 1 - index] = ring[count - 1 - index], ring[index]
    contours.items[contours.count] = Contour(first_corner, count, runs.island[start >> 1])
    contours.count += 1

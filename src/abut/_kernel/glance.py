"""A quick look at two evenly scaled masks, which settles most pairs without a descent.

It answers only when it is sure: Separated if their hulls are well apart, and Overlapping if the centre of a solid
pixel of one lies in a solid pixel of the other.
"""

from __future__ import annotations

import cython
from cython import address, cast, declare, pointer
from cython.cimports.abut._kernel.blocks import WINDOW, Grid, is_solid
from cython.cimports.abut._kernel.figure import PIXELS, Figure, arm_to, stretched
from cython.cimports.abut._kernel.glance import UNSURE, Look, Looks, Parting, Test, View, Window
from cython.cimports.abut._kernel.hull import Compass, hull_compass
from cython.cimports.abut._kernel.tolerances import OVERLAPPING, SEPARATED, TOLERANCE
from cython.cimports.abut._kernel.vec import Vec, add, along, cross, dot, perpendicular, scaled, sub, unturned
from cython.cimports.libc.math import sqrt
from cython.cimports.libc.stdint import int64_t

compass = declare(pointer[Compass], hull_compass())


def can_glance(a: pointer[Figure], b: pointer[Figure]) -> bool:
    """Whether both are masks, and neither scale is uneven or extreme."""
    a_size = abs(a.pose.scale.x)
    b_size = abs(b.pose.scale.x)
    if not (a.geometry.form == PIXELS and b.geometry.form == PIXELS):
        return False
    if not (a_size == abs(a.pose.scale.y) and b_size == abs(b.pose.scale.y)):
        return False
    return 1e-3 < a_size < 100 * b_size and b_size < 100 * a_size


def glance(a: pointer[Figure], b: pointer[Figure]) -> cython.int:
    look = declare(Look)
    look.a, look.b = a, b
    if circles_are_apart(address(look)):
        return SEPARATED
    if middle_is_solid(address(look)):
        return OVERLAPPING
    if hulls_are_apart(address(look)):
        return SEPARATED
    return OVERLAPPING if parting_is_solid(address(look)) else UNSURE


def glance_at_all(looks: pointer[Looks]) -> None:
    """Sets the kinds that it is sure of, and leaves the other pairs in the list.

    Each test runs on all the pairs before the next. With no branch on its outcome, the processor overlaps the pairs.
    """
    sift(looks, circles_are_apart, SEPARATED)
    sift(looks, middle_is_solid, OVERLAPPING)
    sift(looks, hulls_are_apart, SEPARATED)
    sift(looks, parting_is_solid, OVERLAPPING)


def sift(looks: pointer[Looks], settles: Test, kind: cython.int) -> None:
    for index in range(looks.count):
        looks.items[index].kind = kind if settles(looks.items[index]) else UNSURE
    kept: cython.int = 0
    for index in range(looks.count):
        look = looks.items[kept] = looks.items[index]
        kept += look.kind == UNSURE
    looks.count = kept


def circles_are_apart(look: pointer[Look]) -> bool:
    a, b = look.a, look.b
    a_size = abs(a.pose.scale.x)
    b_size = abs(b.pose.scale.x)
    a_center = arm_to(address(a.pose), scaled(a.geometry.core.high, 0.5))
    b_center = arm_to(address(b.pose), scaled(b.geometry.core.high, 0.5))
    look.offset = add(sub(b.pose.position, a.pose.position), sub(b_center, a_center))
    # A twentieth of a pixel covers single precision on the largest mask.
    look.margin = 0.05 * (a_size + b_size) + 2 * TOLERANCE
    reach = a_size * sqrt(a.geometry.grid.squared_radius) + b_size * sqrt(b.geometry.grid.squared_radius) + look.margin
    return dot(look.offset, look.offset) > reach * reach


def middle_is_solid(look: pointer[Look]) -> bool:
    look.view = view_of(look.a, look.b, look.offset)
    return both_solid(address(look.view), scaled(look.view.center, 0.5))


def hulls_are_apart(look: pointer[Look]) -> bool:
    look.parting = part_hulls(address(look.view))
    return look.parting.gap * abs(look.a.pose.scale.x) > look.margin


def view_of(a: pointer[Figure], b: pointer[Figure], offset: Vec) -> View:
    """An even scale is its own inverse, but for the square of its size."""
    per_a = 1 / (a.pose.scale.x * a.pose.scale.x)
    per_b = 1 / (b.pose.scale.x * b.pose.scale.x)
    turn = scaled(unturned(a.pose.turn, b.pose.turn), per_b)
    return View(
        a.geometry.grid,
        b.geometry.grid,
        scaled(stretched(address(a.pose), unturned(offset, a.pose.turn)), per_a),
        scaled(stretched(address(b.pose), turn), a.pose.scale.x),
        scaled(stretched(address(b.pose), perpendicular(turn)), a.pose.scale.y),
        abs(a.pose.scale.x * b.pose.scale.x) * per_a,
    )


def both_solid(view: pointer[View], point: Vec) -> bool:
    """Tests the centre of a's pixel at, or next to, a point."""
    x = cast(cython.int, point.x + 0.5 * view.a.width)
    y = cast(cython.int, point.y + 0.5 * view.a.height)
    offset = sub(Vec(x + 0.5 - 0.5 * view.a.width, y + 0.5 - 0.5 * view.a.height), view.center)
    in_b = along(along(Vec(0.5 * view.b.width + 1, 0.5 * view.b.height + 1), view.b_x, offset.x), view.b_y, offset.y)
    # With the 1 added and taken off, the casts round down wherever that matters.
    return is_solid(view.a, x, y) & is_solid(view.b, cast(int64_t, in_b.x) - 1, cast(int64_t, in_b.y) - 1)


def direction_of(side: cython.int) -> Vec:
    return Vec(compass.x[side & 31], compass.y[side & 31])


def sector_of(direction: Vec) -> cython.int:
    """The last side whose direction is not past this one: folded into a quarter turn, and counted there."""
    across: cython.float = abs(direction.x)
    down: cython.float = abs(direction.y)
    passed: cython.int = 0
    for side in range(1, 9):  # the eighth never counts, but fills a vector
        passed += compass.x[side] * down > compass.y[side] * across
    # Each mirror counts the sectors backward, from a half turn or from a whole one.
    return passed ^ (15 & -cast(cython.int, direction.x < 0)) ^ (31 & -cast(cython.int, direction.y < 0))


def part_hulls(view: pointer[View]) -> Parting:
    """The separating axis test on the sides of a's hull that face b.

    Each faces a direction between two of b's sides. It is a positive mix of the two, the same mix all round,
    so that mix of their reaches bounds b's.
    """
    facing = scaled(view.b_x, -view.ratio * view.ratio)  # scaled so that the mix is in a's pixels
    sector = sector_of(facing)
    per_sine = 5.125830895483013  # 1 / sin(a 32nd of a turn)
    share = cast(cython.float, cross(facing, direction_of(sector + 1)) * per_sine)
    next_share = cast(cython.float, cross(direction_of(sector), facing) * per_sine)
    first = (sector_of(view.center) - 5) & 31
    mirrored: cython.bint = cross(view.b_x, view.b_y) < 0
    b_first = (sector - first - (WINDOW - 1) if mirrored else sector + first) & 31
    # Single precision and unbroken runs of the rings, so that the compiler turns the loops into vectors.
    x, y = cast(cython.float, view.center.x), cast(cython.float, view.center.y)
    b_hull = address(view.b.hull[b_first])
    reaches = declare(Window)
    gaps = declare(Window)
    for step in range(WINDOW):
        reaches.values[step] = share * b_hull[step] + next_share * b_hull[step + 1]
    if mirrored:
        for step in range(WINDOW // 2):
            last = WINDOW - 1 - step
            reaches.values[step], reaches.values[last] = reaches.values[last], reaches.values[step]
    a_hull, across, down = address(view.a.hull[first]), address(compass.x[first]), address(compass.y[first])
    for step in range(WINDOW):
        gaps.values[step] = across[step] * x + down[step] * y - a_hull[step] - reaches.values[step]
    widest: cython.float = gaps.values[0]
    best: cython.int = 0
    for step in range(1, WINDOW):
        best ^= (best ^ step) & -cast(cython.int, gaps.values[step] > widest)
        widest = max(gaps.values[step], widest)
    return Parting(widest, first + best, b_first + (WINDOW - 1 - best if mirrored else best) + (next_share > share))


def corner_across(grid: pointer[Grid], side: cython.int) -> float:
    """Roughly where along a side of its hull a mask touches it, from the slope of the reach."""
    return (grid.hull[(side + 1) & 31] - grid.hull[(side - 1) & 31]) * 2.5629154477415064


def parting_is_solid(look: pointer[Look]) -> bool:
    """Probes the middle of the hulls' overlap, from where one mask touches its hull to where the other does."""
    view, parting = address(look.view), look.parting
    normal = direction_of(parting.side)
    across = perpendicular(normal)
    middle = scaled(normal, view.a.hull[parting.side & 31] + 0.5 * parting.gap)
    start = corner_across(view.a, parting.side)
    b_across = corner_across(view.b, parting.b_side) * view.ratio
    end = dot(view.center, across) - (b_across if cross(view.b_x, view.b_y) > 0 else -b_across)
    for share in (0.5, 0.25, 0.75, 0.0, 1.0, 0.375, 0.625):
        if both_solid(view, along(middle, across, start + share * (end - start))):
            return True
    return False

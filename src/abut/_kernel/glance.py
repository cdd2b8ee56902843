"""A quick look at two evenly scaled masks, which settles most pairs without a descent.

It answers only when it is sure: Separated if their hulls are well apart, and Overlapping if the centre of a solid
pixel of one lies in a solid pixel of the other.
"""

from __future__ import annotations

import cython
from cython import address, cast, declare, pointer
from cython.cimports.abut._kernel.blocks import Grid, is_solid
from cython.cimports.abut._kernel.figure import Figure, arm_to
from cython.cimports.abut._kernel.glance import UNSURE, Parting, View
from cython.cimports.abut._kernel.hull import Compass, hull_compass
from cython.cimports.abut._kernel.tolerances import OVERLAPPING, SEPARATED
from cython.cimports.abut._kernel.vec import Vec, add, along, cross, dot, perpendicular, scaled, sub, unturned
from cython.cimports.libc.math import sqrt

compass = declare(pointer[Compass], hull_compass())


def glance(a: pointer[Figure], b: pointer[Figure]) -> cython.int:
    view = declare(View)
    if not view_of(a, b, address(view)):
        return UNSURE
    # In pixels. It covers TOLERANCE, and the hulls' single precision on the largest mask.
    margin = 0.05 * (1 + view.ratio)
    reach = sqrt(view.a.squared_radius) + view.ratio * sqrt(view.b.squared_radius) + margin
    if dot(view.center, view.center) > reach * reach:
        return SEPARATED
    if both_solid(address(view), scaled(view.center, 0.5)):
        return OVERLAPPING
    parting = part_hulls(address(view))
    if parting.gap > margin:
        return SEPARATED
    return OVERLAPPING if solid_along_parting(address(view), parting) else UNSURE


def view_of(a: pointer[Figure], b: pointer[Figure], view: pointer[View]) -> bool:
    """False if a scale is uneven or extreme, or the two are very far apart."""
    a_size = abs(a.pose.scale.x)
    b_size = abs(b.pose.scale.x)
    if not (a_size == abs(a.pose.scale.y) and b_size == abs(b.pose.scale.y) and 1e-3 < a_size < 100 * b_size):
        return False
    a_center = arm_to(address(a.pose), scaled(a.geometry.core.high, 0.5))
    b_center = add(sub(b.pose.position, a.pose.position), arm_to(address(b.pose), scaled(b.geometry.core.high, 0.5)))
    offset = unturned(sub(b_center, a_center), a.pose.turn)
    turn = unturned(a.pose.turn, b.pose.turn)
    into_b = Vec(1 / b.pose.scale.x, 1 / b.pose.scale.y)
    view.a, view.b = a.geometry.grid, b.geometry.grid
    view.center = Vec(offset.x / a.pose.scale.x, offset.y / a.pose.scale.y)
    view.b_x = scaled(Vec(turn.x * into_b.x, turn.y * into_b.y), a.pose.scale.x)
    view.b_y = scaled(Vec(-turn.y * into_b.x, turn.x * into_b.y), a.pose.scale.y)
    view.ratio = b_size / a_size
    return abs(view.center.x) + abs(view.center.y) < 1e5 and view.ratio < 100


def both_solid(view: pointer[View], point: Vec) -> bool:
    """Tests the centre of a's pixel at, or next to, a point."""
    x = cast(cython.int, point.x + 0.5 * view.a.width)
    y = cast(cython.int, point.y + 0.5 * view.a.height)
    if not is_solid(view.a, x, y):
        return False
    offset = sub(Vec(x + 0.5 - 0.5 * view.a.width, y + 0.5 - 0.5 * view.a.height), view.center)
    in_b = along(along(Vec(0.5 * view.b.width, 0.5 * view.b.height), view.b_x, offset.x), view.b_y, offset.y)
    return in_b.x >= 0 and in_b.y >= 0 and is_solid(view.b, cast(cython.int, in_b.x), cast(cython.int, in_b.y))


def direction_of(side: cython.int) -> Vec:
    return Vec(compass.x[side & 31], compass.y[side & 31])


def sector_of(direction: Vec) -> cython.int:
    """The last side whose direction is not past this one: folded into a quarter turn, and counted there."""
    across, down = abs(direction.x), abs(direction.y)
    passed: cython.int = 0
    for side in range(1, 8):
        passed += compass.x[side] * down > compass.y[side] * across
    # Each mirror counts the sectors backward, from a half turn or from a whole one.
    upper: cython.int = passed + (direction.x < 0) * (15 - 2 * passed)
    return upper + (direction.y < 0) * (31 - 2 * upper)


def part_hulls(view: pointer[View]) -> Parting:
    """The separating axis test on the sides of a's hull that face b.

    Each faces a direction between two of b's sides. It is a positive mix of the two, the same mix all round,
    so that mix of their reaches bounds b's.
    """
    facing = scaled(view.b_x, -view.ratio * view.ratio)  # scaled so that the mix is in a's pixels
    sector = sector_of(facing)
    per_sine = 5.125830895483013  # 1 / sin(a 32nd of a turn)
    share = cross(facing, direction_of(sector + 1)) * per_sine
    next_share = cross(direction_of(sector), facing) * per_sine
    winding = 1 if cross(view.b_x, view.b_y) > 0 else -1
    first = sector_of(view.center) - 5
    widest: float = -1e30
    best = first
    for side in range(first, first + 12):
        b_side = sector + winding * side
        b_reach = share * view.b.hull[b_side & 31] + next_share * view.b.hull[(b_side + 1) & 31]
        gap = dot(direction_of(side), view.center) - view.a.hull[side & 31] - b_reach
        best ^= (best ^ side) & -cast(cython.int, gap > widest)
        widest = max(gap, widest)
    return Parting(widest, best, sector + winding * best + (next_share > share))


def corner_across(grid: pointer[Grid], side: cython.int) -> float:
    """Roughly where along a side of its hull a mask touches it, from the slope of the reach."""
    return (grid.hull[(side + 1) & 31] - grid.hull[(side - 1) & 31]) * 2.5629154477415064


def solid_along_parting(view: pointer[View], parting: Parting) -> bool:
    """Probes the middle of the hulls' overlap, from where one mask touches its hull to where the other does."""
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

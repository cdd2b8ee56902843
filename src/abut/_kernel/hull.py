"""A mask's reach in 32 directions. It may overstate: erasing leaves it as it was."""

from __future__ import annotations

import cython
from cython import address, cast, declare, pointer
from cython.cimports.abut._kernel.blocks import HULL_SIDES, WINDOW, Area, Grid, is_empty, solid_rows, word_at
from cython.cimports.abut._kernel.hull import Compass, Ends
from cython.cimports.abut._kernel.simd import highest_bit, lowest_bit
from cython.cimports.abut._kernel.trig import turn_of

compass = declare(Compass)


def set_compass() -> None:
    for side in range(HULL_SIDES + WINDOW):
        direction = turn_of(side * 360.0 / HULL_SIDES)
        compass.x[side], compass.y[side] = direction.x, direction.y


set_compass()


def hull_compass() -> pointer[Compass]:
    return address(compass)


def measure_hull(grid: pointer[Grid]) -> None:
    for side in range(HULL_SIDES + WINDOW):
        grid.hull[side] = -1e5
    grid.squared_radius = 0
    ends = declare(Ends)
    for row in range(grid.content.top >> 3, (grid.content.bottom + 7) >> 3):
        find_ends(grid, row, address(ends))
        for y in range(8):
            if y == 0 or y == 7 or sticks_out(address(ends), y):
                widen_hull(grid, Area(ends.first[y], 8 * row + y, ends.last[y] + 1, 8 * row + y + 1))


def sticks_out(ends: pointer[Ends], y: cython.int) -> bool:
    """Whether a row reaches past the lines between the ends of its neighbours."""
    return (
        2 * ends.first[y] < ends.first[y - 1] + ends.first[y + 1]
        or 2 * ends.last[y] > ends.last[y - 1] + ends.last[y + 1]
    )


def find_ends(grid: pointer[Grid], row: cython.int, ends: pointer[Ends]) -> None:
    """Reads in from both sides until every row is met. A clear row ends before it starts."""
    for y in range(8):
        ends.first[y], ends.last[y] = 1 << 20, -(1 << 20)
    from_left: cython.int = 255
    from_right: cython.int = 255
    left = grid.content.left >> 3
    right = (grid.content.right - 1) >> 3
    while left <= right and from_left:
        word = word_at(grid, left, row)[0]
        met = solid_rows(word) & from_left
        from_left ^= met
        while met:
            ends.first[lowest_bit(met)] = 8 * left + lowest_bit((word >> (8 * lowest_bit(met))) & 255)
            met &= met - 1
        left += 1
    from_right ^= from_left
    while from_right:
        word = word_at(grid, right, row)[0]
        met = solid_rows(word) & from_right
        from_right ^= met
        while met:
            ends.last[lowest_bit(met)] = 8 * right + highest_bit((word >> (8 * lowest_bit(met))) & 255)
            met &= met - 1
        right -= 1


def widen_hull(grid: pointer[Grid], area: Area) -> None:
    """Takes in an area of pixels. Each quarter of the compass looks at one of its corners."""
    if is_empty(area):
        return
    left = cast(cython.float, area.left - 0.5 * grid.width)
    right = cast(cython.float, area.right - 0.5 * grid.width)
    top = cast(cython.float, area.top - 0.5 * grid.height)
    bottom = cast(cython.float, area.bottom - 0.5 * grid.height)
    grid.squared_radius = max(grid.squared_radius, max(left * left, right * right) + max(top * top, bottom * bottom))
    for side in range(8):
        grid.hull[side] = max(grid.hull[side], right * compass.x[side] + bottom * compass.y[side])
    for side in range(8, 16):
        grid.hull[side] = max(grid.hull[side], left * compass.x[side] + bottom * compass.y[side])
    for side in range(16, 24):
        grid.hull[side] = max(grid.hull[side], left * compass.x[side] + top * compass.y[side])
    for side in range(24, 32):
        grid.hull[side] = max(grid.hull[side], right * compass.x[side] + top * compass.y[side])
    for side in range(WINDOW):
        grid.hull[HULL_SIDES + side] = grid.hull[side]

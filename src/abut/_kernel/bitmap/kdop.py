"""A mask's k-DOP: how far it reaches in each of 32 directions. It may overstate: erasing leaves it as it was."""

from __future__ import annotations

import cython
from cython import address, cast, declare, pointer
from cython.cimports.abut._kernel.base.simd import highest_bit, lowest_bit
from cython.cimports.abut._kernel.base.trig import rotation_of
from cython.cimports.abut._kernel.bitmap.kdop import KdopAxes, RowEnds
from cython.cimports.abut._kernel.bitmap.layout import (
    KDOP_SIDES,
    KDOP_WINDOW,
    Bitmap,
    PixelRect,
    is_empty,
    solid_rows,
    word_at,
)

axes = declare(KdopAxes)


def set_kdop_axes() -> None:
    for side in range(KDOP_SIDES + KDOP_WINDOW):
        direction = rotation_of(side * 360.0 / KDOP_SIDES)
        axes.x[side], axes.y[side] = cast(cython.float, direction.x), cast(cython.float, direction.y)


set_kdop_axes()


def kdop_axes() -> pointer[KdopAxes]:
    return address(axes)


def center_on(bitmap: pointer[Bitmap], area: PixelRect) -> None:
    """For a k-DOP that is about to be made anew. The inner discs are measured from the same centre."""
    bitmap.center_x = cast(cython.float, 0.5 * (area.left + area.right))
    bitmap.center_y = cast(cython.float, 0.5 * (area.top + area.bottom))
    bitmap.disc_state = 0


def measure_kdop(bitmap: pointer[Bitmap]) -> None:
    for side in range(KDOP_SIDES + KDOP_WINDOW):
        bitmap.kdop[side] = -1e5
    bitmap.squared_radius, bitmap.kdop_is_measured = 0, True
    center_on(bitmap, bitmap.content)
    ends = declare(RowEnds)
    row: cython.int
    y: cython.int
    for row in range(bitmap.content.top >> 3, (bitmap.content.bottom + 7) >> 3):
        find_ends(bitmap, row, address(ends))
        for y in range(8):
            if y == 0 or y == 7 or sticks_out(address(ends), y):
                widen_kdop(bitmap, PixelRect(ends.first[y], 8 * row + y, ends.last[y] + 1, 8 * row + y + 1))


def sticks_out(ends: pointer[RowEnds], y: cython.int) -> bool:
    """Whether a row reaches past the lines between the ends of its neighbours."""
    return (
        2 * ends.first[y] < ends.first[y - 1] + ends.first[y + 1]
        or 2 * ends.last[y] > ends.last[y - 1] + ends.last[y + 1]
    )


def find_ends(bitmap: pointer[Bitmap], row: cython.int, ends: pointer[RowEnds]) -> None:
    """Reads in from both sides until every row is met. A clear row ends before it starts."""
    y: cython.int
    for y in range(8):
        ends.first[y], ends.last[y] = 1 << 20, -(1 << 20)
    from_left: cython.int = 255
    from_right: cython.int = 255
    left: cython.int = bitmap.content.left >> 3
    right: cython.int = (bitmap.content.right - 1) >> 3
    while left <= right and from_left:
        word = word_at(bitmap, left, row)[0]
        met: cython.int = solid_rows(word) & from_left
        from_left ^= met
        while met:
            ends.first[lowest_bit(met)] = 8 * left + lowest_bit((word >> (8 * lowest_bit(met))) & 255)
            met &= met - 1
        left += 1
    from_right ^= from_left
    while from_right:
        word = word_at(bitmap, right, row)[0]
        met = solid_rows(word) & from_right
        from_right ^= met
        while met:
            ends.last[lowest_bit(met)] = 8 * right + highest_bit((word >> (8 * lowest_bit(met))) & 255)
            met &= met - 1
        right -= 1


def widen_kdop(bitmap: pointer[Bitmap], area: PixelRect) -> None:
    """Takes in an area of pixels. Each quarter of the directions looks at one of its corners."""
    if is_empty(area):
        return
    left = cast(cython.float, area.left) - bitmap.center_x
    right = cast(cython.float, area.right) - bitmap.center_x
    top = cast(cython.float, area.top) - bitmap.center_y
    bottom = cast(cython.float, area.bottom) - bitmap.center_y
    bitmap.squared_radius = max(
        bitmap.squared_radius, max(left * left, right * right) + max(top * top, bottom * bottom)
    )
    side: cython.int
    for side in range(8):
        bitmap.kdop[side] = max(bitmap.kdop[side], right * axes.x[side] + bottom * axes.y[side])
    for side in range(8, 16):
        bitmap.kdop[side] = max(bitmap.kdop[side], left * axes.x[side] + bottom * axes.y[side])
    for side in range(16, 24):
        bitmap.kdop[side] = max(bitmap.kdop[side], left * axes.x[side] + top * axes.y[side])
    for side in range(24, 32):
        bitmap.kdop[side] = max(bitmap.kdop[side], right * axes.x[side] + top * axes.y[side])
    for side in range(KDOP_WINDOW):
        bitmap.kdop[KDOP_SIDES + side] = bitmap.kdop[side]

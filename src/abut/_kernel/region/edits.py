"""Changing a bitmap a word at a time.

An `Edit` changes a bitmap that is in use. It keeps the count and the k-DOP true as it goes, and the pyramid is true
again once it has finished. Drawing is for a new, clear bitmap, which is measured once at the end.
"""

from __future__ import annotations

import cython
from cython import address, bint, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.simd import EACH_BYTE, highest_bit, lowest_bit
from cython.cimports.abut._kernel.bitmap.bitmap import refresh_pyramid
from cython.cimports.abut._kernel.bitmap.kdop import measure_kdop, widen_kdop
from cython.cimports.abut._kernel.bitmap.layout import (
    Bitmap,
    PixelRect,
    block_part,
    is_empty,
    rect_area,
    rect_intersection,
    rect_moved,
    rect_union,
    solid_columns,
    word_at,
)
from cython.cimports.abut._kernel.region.edits import Edit, StripEdit, put_word, start_edit, start_strip, window_at
from cython.cimports.libc.stdint import int64_t, uint64_t
from cython.cimports.libc.string import memset

# Refreshing this many unchanged pixels costs about as much as one more climb of the pyramid.
SPARE_AREA = declare(cython.int, 64 * 64)


def finish_strip(edit: pointer[Edit], strip: pointer[StripEdit], column: cython.int) -> None:
    if strip.flips == 0:
        return
    columns: uint64_t = solid_columns(strip.flips)
    area = PixelRect(8 * column + lowest_bit(columns), strip.top, 8 * column + highest_bit(columns) + 1, strip.bottom)
    edit.bitmap.count += strip.gain
    if edit.may_add:
        widen_kdop(edit.bitmap, area)
    widen_change(edit, area)


def widen_change(edit: pointer[Edit], area: PixelRect) -> None:
    """Changes that lie together share a refresh, and others do not, so a long thin stroke stays cheap."""
    edit.changed = rect_union(edit.changed, area)
    if rect_area(rect_union(edit.stale, area)) > 2 * (edit.stale_area + rect_area(area)) + SPARE_AREA:
        refresh_pyramid(edit.bitmap, edit.stale)
        edit.stale, edit.stale_area = area, 0
    edit.stale = rect_union(edit.stale, area)
    edit.stale_area += rect_area(area)


def finish_edit(edit: pointer[Edit]) -> PixelRect:
    """Gives the box round what changed."""
    refresh_pyramid(edit.bitmap, edit.stale)
    return edit.changed


def paste_bitmap(bitmap: pointer[Bitmap], source: pointer[Bitmap], x: cython.int, y: cython.int) -> PixelRect:
    """Overwrites what lies under the frame of another bitmap, whose corner is at (x, y)."""
    edit = start_edit(bitmap, True)
    stamp(address(edit), source, x, y, True)
    return finish_edit(address(edit))


def subtract_bitmap(bitmap: pointer[Bitmap], source: pointer[Bitmap], x: cython.int, y: cython.int) -> None:
    """Clears what lies under the solid pixels of another bitmap, whose corner is at (x, y)."""
    edit = start_edit(bitmap, False)
    stamp(address(edit), source, x, y, False)
    finish_edit(address(edit))


def stamp(edit: pointer[Edit], source: pointer[Bitmap], x: cython.int, y: cython.int, is_opaque: bint) -> None:
    """Sets what lies under another bitmap's solid pixels if the edit may add, and otherwise clears it.

    An opaque source also clears what lies under its clear pixels.
    """
    frame = PixelRect(0, 0, edit.bitmap.width, edit.bitmap.height)
    area = rect_intersection(frame, rect_moved(PixelRect(0, 0, source.width, source.height), x, y))
    if is_empty(area):
        return
    first_row: cython.int = area.top >> 3
    last_row: cython.int = (area.bottom - 1) >> 3
    column: cython.int
    row: cython.int
    for column in range(area.left >> 3, (area.right + 7) >> 3):
        strip = start_strip(edit.bitmap, column)
        between: uint64_t = solid_columns(block_part(area, column, first_row)) * EACH_BYTE
        for row in range(first_row, last_row + 1):
            window = window_at(source, 8 * column - x, 8 * row - y)
            part = between if first_row < row < last_row else block_part(area, column, row)
            kept: uint64_t = strip.words[row] & ~(part if is_opaque else window)
            put_word(address(strip), row, kept | (window & part) if edit.may_add else kept)
        finish_strip(edit, address(strip), column)


def draw_rect(bitmap: pointer[Bitmap], area: PixelRect) -> None:
    if is_empty(area):
        return
    first_row: cython.int = area.top >> 3
    last_row: cython.int = (area.bottom - 1) >> 3
    column: cython.int
    row: cython.int
    for column in range(area.left >> 3, (area.right + 7) >> 3):
        words = word_at(bitmap, column, 0)
        first = block_part(area, column, first_row)
        words[first_row] |= first
        words[last_row] |= block_part(area, column, last_row)
        between: uint64_t = solid_columns(first) * EACH_BYTE
        for row in range(first_row + 1, last_row):
            words[row] |= between


def draw_word(bitmap: pointer[Bitmap], word: uint64_t, x: cython.int, y: cython.int) -> None:
    """Puts the word's corner at (x, y). Its solid pixels must fall within the frame."""
    left_part: uint64_t = (255 >> (x & 7)) * EACH_BYTE
    across: cython.int
    for across in range(2):
        side: uint64_t = (word & ~left_part) >> (8 - (x & 7)) if across else (word & left_part) << (x & 7)
        upper: uint64_t = side << (8 * (y & 7))
        lower: uint64_t = (side >> 8) >> (56 - 8 * (y & 7))
        if upper:
            word_at(bitmap, (x >> 3) + across, y >> 3)[0] |= upper
        if lower:
            word_at(bitmap, (x >> 3) + across, (y >> 3) + 1)[0] |= lower


def finish_drawing(bitmap: pointer[Bitmap], count: int64_t) -> None:
    """`count` is the number of pixels that were drawn."""
    frame = PixelRect(0, 0, bitmap.width, bitmap.height)
    bitmap.count = count
    if count:
        refresh_pyramid(bitmap, frame)
    if bitmap.columns == 1 and bitmap.rows == 1:  # for a crumb of one word, the frame's k-DOP is tight enough
        memset(bitmap.kdop, 0, sizeof(bitmap.kdop))
        bitmap.squared_radius = 0
        widen_kdop(bitmap, frame)
    else:
        measure_kdop(bitmap)

"""Making, reading and changing a mask's bits, and keeping the pyramid over them true."""

from __future__ import annotations

import cython
from cython import NULL, address, bint, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import Uint64s
from cython.cimports.abut._kernel.base.simd import choose_vectors, count_bits, highest_bit, lowest_bit, pack_row
from cython.cimports.abut._kernel.bitmap.bitmap import AlphaView, Band, band_word
from cython.cimports.abut._kernel.bitmap.kdop import measure_kdop, widen_kdop
from cython.cimports.abut._kernel.bitmap.layout import (
    Bitmap,
    PixelRect,
    PyramidNode,
    byte_at,
    is_empty,
    is_solid,
    node_rect,
    nodes_across,
    pyramid_node,
    rect_area,
    rect_moved,
    rect_union,
    rect_word,
    solid_columns,
    solid_rows,
    word_at,
    word_rect,
)
from cython.cimports.cpython.mem import PyMem_RawFree, PyMem_RawMalloc
from cython.cimports.libc.stdint import int64_t, uint64_t
from cython.cimports.libc.string import memcpy, memset

choose_vectors()


def bitmap_bytes(bitmap: pointer[Bitmap]) -> cython.Py_ssize_t:
    """The words, then the cells, then room for a vector load to run past the last word."""
    words = cast(cython.Py_ssize_t, bitmap.columns) * bitmap.rows
    return words * sizeof(uint64_t) + (bitmap.level_start[bitmap.top_level] + 1) * sizeof(PyramidNode) + 32


def bitmap_open(bitmap: pointer[Bitmap], width: cython.int, height: cython.int) -> bool:
    """Makes a clear grid. False if memory ran out."""
    bitmap.width, bitmap.height = width, height
    bitmap.columns, bitmap.rows = max(1, (width + 7) >> 3), max(1, (height + 7) >> 3)
    bitmap.count = 0
    bitmap.content = PixelRect(0, 0, 0, 0)
    level: cython.int = 1
    bitmap.level_start[level] = 0
    while (nodes := nodes_across(bitmap.columns, level) * nodes_across(bitmap.rows, level)) > 1:
        bitmap.level_start[level + 1] = bitmap.level_start[level] + nodes
        level += 1
    bitmap.top_level = level
    bitmap.words = cast(Uint64s, PyMem_RawMalloc(bitmap_bytes(bitmap)))
    if bitmap.words == NULL:
        return False
    memset(bitmap.words, 0, bitmap_bytes(bitmap))
    bitmap.nodes = cast(pointer[PyramidNode], word_at(bitmap, bitmap.columns, 0))
    return True


def bitmap_close(bitmap: pointer[Bitmap]) -> None:
    PyMem_RawFree(bitmap.words)
    bitmap.words = NULL


def bitmap_copy(bitmap: pointer[Bitmap], source: pointer[Bitmap]) -> bool:
    if not bitmap_open(bitmap, source.width, source.height):
        return False
    memcpy(bitmap.words, source.words, bitmap_bytes(source))
    bitmap.count = source.count
    bitmap.content = source.content
    bitmap.squared_radius = source.squared_radius
    memcpy(bitmap.kdop, source.kdop, sizeof(bitmap.kdop))
    return True


def bitmap_load(bitmap: pointer[Bitmap], alpha: AlphaView, threshold: cython.int) -> None:
    """Fills a clear grid: solid where a value passes the threshold."""
    for top in range(0, bitmap.height, 8):
        for left in range(0, bitmap.width, 512):
            load_band(
                bitmap,
                alpha,
                threshold,
                PixelRect(left, top, min(left + 512, bitmap.width), min(top + 8, bitmap.height)),
            )
    refresh_pyramid(bitmap, PixelRect(0, 0, bitmap.width, bitmap.height))
    measure_kdop(bitmap)


def load_band(bitmap: pointer[Bitmap], alpha: AlphaView, threshold: cython.int, area: PixelRect) -> None:
    band = declare(Band)
    if area.bottom - area.top < 8:
        memset(address(band), 0, sizeof(Band))
    width = area.right - area.left
    for y in range(area.bottom - area.top):
        values = address(alpha.values[(area.top + y) * alpha.row_stride + area.left * alpha.column_stride])
        pack_row(values, alpha.column_stride, width, threshold, 8 * alpha.row_stride, address(band.bits[64 * y]))
    count: cython.int = 0
    for strip in range((width + 7) >> 3):
        word = band_word(address(band), strip)
        word_at(bitmap, (area.left >> 3) + strip, area.top >> 3)[0] = word
        count += count_bits(word)
    bitmap.count += count


def bitmap_read(bitmap: pointer[Bitmap], area: PixelRect, values: cython.p_uchar) -> None:
    """Writes one byte a pixel, row by row."""
    written: cython.Py_ssize_t = 0
    for y in range(area.top, area.bottom):
        for x in range(area.left, area.right):
            values[written] = is_solid(bitmap, x, y)
            written += 1


def paint_run(bitmap: pointer[Bitmap], run: PixelRect, solid: bint) -> PixelRect:
    """Sets or clears part of one row, and gives what changed. The pyramid is stale until it is refreshed."""
    changed = PixelRect(0, 0, 0, 0)
    for column in range(run.left >> 3, (run.right + 7) >> 3):
        left = 8 * column
        covered = (1 << min(run.right - left, 8)) - (1 << max(run.left - left, 0))
        byte = byte_at(bitmap, column, run.top)
        flipped = covered & (~byte[0] if solid else byte[0])
        if flipped:
            byte[0] ^= flipped
            bitmap.count += count_bits(flipped) if solid else -count_bits(flipped)
            part = PixelRect(left + lowest_bit(flipped), run.top, left + highest_bit(flipped) + 1, run.bottom)
            changed = rect_union(changed, part)
    if solid:
        widen_kdop(bitmap, changed)
    return changed


def refresh_pyramid(bitmap: pointer[Bitmap], changed: PixelRect) -> None:
    if is_empty(changed):
        return
    for level in range(1, bitmap.top_level + 1):
        shift = level + 3
        for column in range(changed.left >> shift, ((changed.right - 1) >> shift) + 1):
            for row in range(changed.top >> shift, ((changed.bottom - 1) >> shift) + 1):
                pyramid_node(bitmap, level, column, row)[0] = merged_node(bitmap, level, column, row)
    bitmap.content = node_rect(pyramid_node(bitmap, bitmap.top_level, 0, 0))


def merged_node(bitmap: pointer[Bitmap], level: cython.int, column: cython.int, row: cython.int) -> PyramidNode:
    """A cell is solid if its solid children cover its whole box."""
    if level == 1 and 2 * column + 1 < bitmap.columns and 2 * row + 1 < bitmap.rows:
        return node_of_four_blocks(bitmap, column, row)
    box = PixelRect(0, 0, 0, 0)
    covered: int64_t = 0
    for child_column in range(2 * column, min(2 * column + 2, nodes_across(bitmap.columns, level - 1))):
        for child_row in range(2 * row, min(2 * row + 2, nodes_across(bitmap.rows, level - 1))):
            child = node_or_block(bitmap, level - 1, child_column, child_row)
            if child.right:
                box = rect_union(box, node_rect(address(child)))
                covered += rect_area(node_rect(address(child))) if child.solid else 0
    return PyramidNode(box.left, box.top, box.right, box.bottom, covered == rect_area(box))


def node_of_four_blocks(bitmap: pointer[Bitmap], column: cython.int, row: cython.int) -> PyramidNode:
    left, right = word_at(bitmap, 2 * column, 2 * row), word_at(bitmap, 2 * column + 1, 2 * row)
    upper: uint64_t = left[0] | right[0]
    lower: uint64_t = left[1] | right[1]
    if upper | lower == 0:
        return PyramidNode(0, 0, 0, 0, False)
    if ~(left[0] & left[1] & right[0] & right[1]) == 0:
        return PyramidNode(16 * column, 16 * row, 16 * column + 16, 16 * row + 16, True)
    columns: uint64_t = solid_columns(left[0] | left[1]) | solid_columns(right[0] | right[1]) << 8
    rows: uint64_t = solid_rows(upper) | solid_rows(lower) << 8
    inner = PixelRect(lowest_bit(columns), lowest_bit(rows), highest_bit(columns) + 1, highest_bit(rows) + 1)
    count: cython.int = count_bits(left[0]) + count_bits(left[1]) + count_bits(right[0]) + count_bits(right[1])
    box = rect_moved(inner, 16 * column, 16 * row)
    return PyramidNode(box.left, box.top, box.right, box.bottom, count == rect_area(box))


def node_or_block(bitmap: pointer[Bitmap], level: cython.int, column: cython.int, row: cython.int) -> PyramidNode:
    """Level 0 is not stored: a word gives its own box in a few instructions."""
    if level > 0:
        return pyramid_node(bitmap, level, column, row)[0]
    word = word_at(bitmap, column, row)[0]
    if word == 0:
        return PyramidNode(0, 0, 0, 0, False)
    if ~word == 0:
        return PyramidNode(8 * column, 8 * row, 8 * column + 8, 8 * row + 8, True)
    inner = word_rect(word)
    box = rect_moved(inner, 8 * column, 8 * row)
    return PyramidNode(box.left, box.top, box.right, box.bottom, word == rect_word(inner))

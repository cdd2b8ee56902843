"""Making, reading and changing a mask's bits, and keeping the pyramid over them true."""

from __future__ import annotations

import cython
from cython import NULL, address, bint, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import Uint64s
from cython.cimports.abut._kernel.base.simd import count_bits, highest_bit, lowest_bit, spread_bits
from cython.cimports.abut._kernel.bitmap.bitmap import (
    BAND_STRIPS,
    BAND_WIDTH,
    MAX_SIDE,
    AlphaView,
    Band,
    band_word,
    node_with,
)
from cython.cimports.abut._kernel.bitmap.cover import STALE, free_cover, outdate_cover
from cython.cimports.abut._kernel.bitmap.cover_layout import CoverLedger
from cython.cimports.abut._kernel.bitmap.edit_log import EditLog, log_edit
from cython.cimports.abut._kernel.bitmap.kdop import center_on, measure_kdop, widen_kdop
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
    rect_intersection,
    rect_moved,
    rect_union,
    row_flags,
    solid_columns,
    solid_rows,
    word_at,
)
from cython.cimports.abut._kernel.bitmap.pack_row import pack_row
from cython.cimports.cpython.mem import PyMem_RawFree, PyMem_RawMalloc
from cython.cimports.libc.stdint import int64_t, uint8_t, uint64_t
from cython.cimports.libc.string import memcpy, memset


def pixel_bytes(bitmap: pointer[Bitmap]) -> cython.Py_ssize_t:
    """The words, then the pyramid, then room for a vector load to run past the last word; a multiple of 8."""
    words = cast(cython.Py_ssize_t, bitmap.columns) * bitmap.rows
    nodes: cython.Py_ssize_t = bitmap.level_start[bitmap.top_level - 1] + 1
    return (words * sizeof(uint64_t) + nodes * sizeof(PyramidNode) + 32 + 7) & ~7


def bitmap_bytes(bitmap: pointer[Bitmap]) -> cython.Py_ssize_t:
    """All that it holds: the pixels, the cover's ledger after them, and as much of the cover as is stored."""
    return pixel_bytes(bitmap) + sizeof(CoverLedger) + bitmap.cover_bytes


def bitmap_open(bitmap: pointer[Bitmap], width: cython.int, height: cython.int) -> bool:
    """Makes a clear bitmap. False if memory ran out."""
    bitmap.width, bitmap.height = width, height
    bitmap.columns, bitmap.rows = nodes_across(width or 1, 3), nodes_across(height or 1, 3)
    bitmap.count, bitmap.kdop_is_measured = 0, False
    bitmap.cover = bitmap.history = NULL
    bitmap.cover_state, bitmap.cover_bytes = STALE, 0
    bitmap.content = PixelRect(0, 0, 0, 0)
    center_on(bitmap, PixelRect(0, 0, width, height))
    level: cython.int = 1
    bitmap.level_start[0] = 0
    while (nodes := nodes_across(bitmap.columns, level) * nodes_across(bitmap.rows, level)) > 1:
        bitmap.level_start[level] = bitmap.level_start[level - 1] + nodes
        level += 1
    bitmap.top_level = level
    bitmap.words = cast(Uint64s, PyMem_RawMalloc(bitmap_bytes(bitmap)))
    if bitmap.words == NULL:
        return False
    memset(bitmap.words, 0, bitmap_bytes(bitmap))
    bitmap.nodes = cast(pointer[PyramidNode], word_at(bitmap, bitmap.columns, 0))
    bitmap.cover = address(bitmap.words[pixel_bytes(bitmap) // sizeof(uint64_t)])
    return True


def bitmap_close(bitmap: pointer[Bitmap]) -> None:
    if bitmap.words != NULL:
        free_cover(bitmap)
    PyMem_RawFree(bitmap.words)
    bitmap.words = NULL


def bitmap_copy(bitmap: pointer[Bitmap], source: pointer[Bitmap]) -> bool:
    if not bitmap_open(bitmap, source.width, source.height):
        return False
    memcpy(bitmap.words, source.words, pixel_bytes(source))
    bitmap.count = source.count
    bitmap.content = source.content
    bitmap.center_x, bitmap.center_y = source.center_x, source.center_y
    bitmap.squared_radius, bitmap.kdop_is_measured = source.squared_radius, source.kdop_is_measured
    memcpy(bitmap.kdop, source.kdop, sizeof(bitmap.kdop))
    return True


def bitmap_load(bitmap: pointer[Bitmap], alpha: AlphaView, threshold: cython.int) -> None:
    """Fills a clear bitmap: solid where a value passes the threshold."""
    frame = PixelRect(0, 0, bitmap.width, bitmap.height)
    band: cython.int
    top: cython.int
    for top in range(0, bitmap.height, 8):
        for band in range((bitmap.width + BAND_WIDTH - 1) // BAND_WIDTH):
            left: cython.int = band * BAND_WIDTH
            area = rect_intersection(frame, PixelRect(left, top, left + BAND_WIDTH, top + 8))
            load_band(bitmap, alpha, threshold, area)
    refresh_pyramid(bitmap, frame)
    measure_kdop(bitmap)


def load_band(bitmap: pointer[Bitmap], alpha: AlphaView, threshold: cython.int, area: PixelRect) -> None:
    band = declare(Band)
    if area.bottom - area.top < 8:
        memset(address(band), 0, sizeof(Band))
    width = area.right - area.left
    for y in range(area.bottom - area.top):
        values = address(alpha.values[(area.top + y) * alpha.row_stride + area.left * alpha.column_stride])
        bits = address(band.bits[BAND_STRIPS * y])
        pack_row(values, alpha.column_stride, width, threshold, 8 * alpha.row_stride, bits)
    count: cython.int = 0
    strip: cython.int
    for strip in range((width + 7) >> 3):
        word = band_word(address(band), strip)
        word_at(bitmap, (area.left >> 3) + strip, area.top >> 3)[0] = word
        count += count_bits(word)
    bitmap.count += count


def bitmap_read(bitmap: pointer[Bitmap], area: PixelRect, values: cython.p_uchar) -> None:
    """Writes one byte a pixel, row by row."""
    width: cython.Py_ssize_t = area.right - area.left
    for y in range(area.top, area.bottom):
        row = address(values[(y - area.top) * width])
        x: cython.int = area.left
        while x < area.right:
            if x & 7 or x + 8 > area.right:
                row[x - area.left] = cast(uint8_t, is_solid(bitmap, x, y))
                x += 1
            else:
                flags: uint64_t = row_flags(spread_bits(byte_at(bitmap, x >> 3, y)[0]))
                memcpy(address(row[x - area.left]), address(flags), 8)
                x += 8


def paint_run(bitmap: pointer[Bitmap], run: PixelRect, solid: bint) -> PixelRect:
    """Sets or clears part of one row, and gives what changed. The pyramid is stale until it is refreshed."""
    changed = PixelRect(0, 0, 0, 0)
    column: cython.int
    for column in range(run.left >> 3, (run.right + 7) >> 3):
        left: cython.int = 8 * column
        covered: cython.int = (1 << min(run.right - left, 8)) - (1 << max(run.left - left, 0))
        byte = byte_at(bitmap, column, run.top)
        flipped: cython.int = covered & (~byte[0] if solid else byte[0])
        if flipped:
            byte[0] ^= cast(uint8_t, flipped)
            bitmap.count += count_bits(flipped) if solid else -count_bits(flipped)
            part = PixelRect(left + lowest_bit(flipped), run.top, left + highest_bit(flipped) + 1, run.bottom)
            changed = rect_union(changed, part)
    if solid:
        widen_kdop(bitmap, changed)
    return changed


def refresh_pyramid(bitmap: pointer[Bitmap], changed: PixelRect) -> None:
    """Every edit ends here, with an area inside the frame that holds all the pixels that it changed."""
    if is_empty(changed):
        return
    if bitmap.history != NULL:
        log_edit(cast(pointer[EditLog], bitmap.history), changed)
    outdate_cover(bitmap, changed)
    bitmap.kdop_is_measured, bitmap.disc_state = False, 0
    level: cython.int = 1
    while level <= bitmap.top_level and refresh_level(bitmap, level, changed):
        level += 1
    bitmap.content = node_rect(pyramid_node(bitmap, bitmap.top_level, 0, 0))


def refresh_level(bitmap: pointer[Bitmap], level: cython.int, changed: PixelRect) -> bool:
    """False if no node came out different. A node depends on its children alone, so then none above would."""
    shift: cython.int = level + 3
    first_row: cython.int = changed.top >> shift
    differences: cython.int = 0
    column: cython.int
    row: cython.int
    for column in range(changed.left >> shift, ((changed.right - 1) >> shift) + 1):
        nodes = pyramid_node(bitmap, level, column, 0)
        for row in range(first_row, ((changed.bottom - 1) >> shift) + 1):
            old, new = address(nodes[row]), merged_node(bitmap, level, column, row)
            differences |= (old.left ^ new.left) | (old.top ^ new.top) | (old.solid ^ new.solid)
            differences |= (old.right ^ new.right) | (old.bottom ^ new.bottom)
            old[0] = new
    return differences != 0


def merged_node(bitmap: pointer[Bitmap], level: cython.int, column: cython.int, row: cython.int) -> PyramidNode:
    """A node is solid if its solid children cover its whole box."""
    columns: cython.int = 1 + (2 * column + 1 < nodes_across(bitmap.columns, level - 1))
    rows: cython.int = 1 + (2 * row + 1 < nodes_across(bitmap.rows, level - 1))
    if level == 1:
        return node_of_blocks(bitmap, column, row, columns, rows)
    box = PixelRect(MAX_SIDE, MAX_SIDE, 0, 0)
    covered: int64_t = 0
    across: cython.int
    down: cython.int
    for across in range(columns):
        children = pyramid_node(bitmap, level - 1, 2 * column + across, 2 * row)
        for down in range(rows):
            child = node_rect(address(children[down]))
            if child.right:
                box.left, box.top = min(box.left, child.left), min(box.top, child.top)
                box.right, box.bottom = max(box.right, child.right), max(box.bottom, child.bottom)
                covered += rect_area(child) * children[down].solid
    return node_with(box, covered == rect_area(box)) if box.right else PyramidNode(0, 0, 0, 0, False)


def node_of_blocks(
    bitmap: pointer[Bitmap], column: cython.int, row: cython.int, columns: cython.int, rows: cython.int
) -> PyramidNode:
    """A node of level 1, which has `columns` x `rows` blocks under it."""
    words = word_at(bitmap, 2 * column, 2 * row)
    upper_left: uint64_t = words[0]
    lower_left: uint64_t = words[1] if rows == 2 else 0
    upper_right: uint64_t = words[bitmap.rows] if columns == 2 else 0
    lower_right: uint64_t = words[bitmap.rows + 1] if columns + rows == 4 else 0
    upper: uint64_t = upper_left | upper_right
    lower: uint64_t = lower_left | lower_right
    if upper | lower == 0:
        return PyramidNode(0, 0, 0, 0, False)
    if ~(upper_left & lower_left & upper_right & lower_right) == 0:
        return node_with(rect_moved(PixelRect(0, 0, 16, 16), 16 * column, 16 * row), True)
    left: uint64_t = solid_columns(upper_left | lower_left)
    right: uint64_t = solid_columns(upper_right | lower_right)
    across: uint64_t = left | right << 8
    down: uint64_t = solid_rows(upper) | solid_rows(lower) << 8
    inner = PixelRect(lowest_bit(across), lowest_bit(down), highest_bit(across) + 1, highest_bit(down) + 1)
    # The box is filled if no row or column in it is clear, and each row has all the columns.
    holes: uint64_t = (row_flags(upper) * left ^ upper_left) | (row_flags(upper) * right ^ upper_right)
    holes |= (row_flags(lower) * left ^ lower_left) | (row_flags(lower) * right ^ lower_right)
    holes |= (across ^ ((1 << inner.right) - (1 << inner.left))) | (down ^ ((1 << inner.bottom) - (1 << inner.top)))
    return node_with(rect_moved(inner, 16 * column, 16 * row), holes == 0)

"""Making, reading and changing a mask's bits, and keeping the pyramid over them true."""

from __future__ import annotations

import cython
from cython import NULL, address, bint, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.blocks import (
    Area,
    Cell,
    Grid,
    area_moved,
    area_size,
    area_union,
    area_word,
    byte_at,
    cell_area,
    cell_at,
    cells_across,
    is_empty,
    is_solid,
    solid_columns,
    solid_rows,
    word_area,
    word_at,
)
from cython.cimports.abut._kernel.buffer import Words
from cython.cimports.abut._kernel.grid import Band, Plane, band_word
from cython.cimports.abut._kernel.hull import measure_hull, widen_hull
from cython.cimports.abut._kernel.simd import choose_vectors, count_bits, highest_bit, lowest_bit, pack_row
from cython.cimports.cpython.mem import PyMem_RawFree, PyMem_RawMalloc
from cython.cimports.libc.stdint import int64_t, uint64_t
from cython.cimports.libc.string import memcpy, memset

choose_vectors()


def grid_bytes(grid: pointer[Grid]) -> cython.Py_ssize_t:
    """The words, then the cells, then room for a vector load to run past the last word."""
    words = cast(cython.Py_ssize_t, grid.columns) * grid.rows
    return words * sizeof(uint64_t) + (grid.level_start[grid.top_level] + 1) * sizeof(Cell) + 32


def grid_open(grid: pointer[Grid], width: cython.int, height: cython.int) -> bool:
    """Makes a clear grid. False if memory ran out."""
    grid.width, grid.height = width, height
    grid.columns, grid.rows = max(1, (width + 7) >> 3), max(1, (height + 7) >> 3)
    grid.count = 0
    grid.content = Area(0, 0, 0, 0)
    level: cython.int = 1
    grid.level_start[level] = 0
    while (cells := cells_across(grid.columns, level) * cells_across(grid.rows, level)) > 1:
        grid.level_start[level + 1] = grid.level_start[level] + cells
        level += 1
    grid.top_level = level
    grid.words = cast(Words, PyMem_RawMalloc(grid_bytes(grid)))
    if grid.words == NULL:
        return False
    memset(grid.words, 0, grid_bytes(grid))
    grid.cells = cast(pointer[Cell], word_at(grid, grid.columns, 0))
    return True


def grid_close(grid: pointer[Grid]) -> None:
    PyMem_RawFree(grid.words)
    grid.words = NULL


def grid_copy(grid: pointer[Grid], source: pointer[Grid]) -> bool:
    if not grid_open(grid, source.width, source.height):
        return False
    memcpy(grid.words, source.words, grid_bytes(source))
    grid.count = source.count
    grid.content = source.content
    grid.squared_radius = source.squared_radius
    memcpy(grid.hull, source.hull, sizeof(grid.hull))
    return True


def grid_load(grid: pointer[Grid], plane: Plane, threshold: cython.int) -> None:
    """Fills a clear grid: solid where a value passes the threshold."""
    for top in range(0, grid.height, 8):
        for left in range(0, grid.width, 512):
            load_band(grid, plane, threshold, Area(left, top, min(left + 512, grid.width), min(top + 8, grid.height)))
    refresh_pyramid(grid, Area(0, 0, grid.width, grid.height))
    measure_hull(grid)


def load_band(grid: pointer[Grid], plane: Plane, threshold: cython.int, area: Area) -> None:
    band = declare(Band)
    if area.bottom - area.top < 8:
        memset(address(band), 0, sizeof(Band))
    width = area.right - area.left
    for y in range(area.bottom - area.top):
        values = address(plane.values[(area.top + y) * plane.row_stride + area.left * plane.column_stride])
        pack_row(values, plane.column_stride, width, threshold, 8 * plane.row_stride, address(band.bits[64 * y]))
    count: cython.int = 0
    for strip in range((width + 7) >> 3):
        word = band_word(address(band), strip)
        word_at(grid, (area.left >> 3) + strip, area.top >> 3)[0] = word
        count += count_bits(word)
    grid.count += count


def grid_read(grid: pointer[Grid], area: Area, values: cython.p_uchar) -> None:
    """Writes one byte a pixel, row by row."""
    written: cython.Py_ssize_t = 0
    for y in range(area.top, area.bottom):
        for x in range(area.left, area.right):
            values[written] = is_solid(grid, x, y)
            written += 1


def paint_run(grid: pointer[Grid], run: Area, solid: bint) -> Area:
    """Sets or clears part of one row, and gives what changed. The pyramid is stale until it is refreshed."""
    changed = Area(0, 0, 0, 0)
    for column in range(run.left >> 3, (run.right + 7) >> 3):
        left = 8 * column
        covered = (1 << min(run.right - left, 8)) - (1 << max(run.left - left, 0))
        byte = byte_at(grid, column, run.top)
        flipped = covered & (~byte[0] if solid else byte[0])
        if flipped:
            byte[0] ^= flipped
            grid.count += count_bits(flipped) if solid else -count_bits(flipped)
            part = Area(left + lowest_bit(flipped), run.top, left + highest_bit(flipped) + 1, run.bottom)
            changed = area_union(changed, part)
    if solid:
        widen_hull(grid, changed)
    return changed


def refresh_pyramid(grid: pointer[Grid], changed: Area) -> None:
    if is_empty(changed):
        return
    for level in range(1, grid.top_level + 1):
        shift = level + 3
        for column in range(changed.left >> shift, ((changed.right - 1) >> shift) + 1):
            for row in range(changed.top >> shift, ((changed.bottom - 1) >> shift) + 1):
                cell_at(grid, level, column, row)[0] = merged_cell(grid, level, column, row)
    grid.content = cell_area(cell_at(grid, grid.top_level, 0, 0))


def merged_cell(grid: pointer[Grid], level: cython.int, column: cython.int, row: cython.int) -> Cell:
    """A cell is solid if its solid children cover its whole box."""
    if level == 1 and 2 * column + 1 < grid.columns and 2 * row + 1 < grid.rows:
        return cell_of_four_blocks(grid, column, row)
    box = Area(0, 0, 0, 0)
    covered: int64_t = 0
    for child_column in range(2 * column, min(2 * column + 2, cells_across(grid.columns, level - 1))):
        for child_row in range(2 * row, min(2 * row + 2, cells_across(grid.rows, level - 1))):
            child = cell_or_block(grid, level - 1, child_column, child_row)
            if child.right:
                box = area_union(box, cell_area(address(child)))
                covered += area_size(cell_area(address(child))) if child.solid else 0
    return Cell(box.left, box.top, box.right, box.bottom, covered == area_size(box))


def cell_of_four_blocks(grid: pointer[Grid], column: cython.int, row: cython.int) -> Cell:
    left, right = word_at(grid, 2 * column, 2 * row), word_at(grid, 2 * column + 1, 2 * row)
    upper: uint64_t = left[0] | right[0]
    lower: uint64_t = left[1] | right[1]
    if upper | lower == 0:
        return Cell(0, 0, 0, 0, False)
    if ~(left[0] & left[1] & right[0] & right[1]) == 0:
        return Cell(16 * column, 16 * row, 16 * column + 16, 16 * row + 16, True)
    columns: uint64_t = solid_columns(left[0] | left[1]) | solid_columns(right[0] | right[1]) << 8
    rows: uint64_t = solid_rows(upper) | solid_rows(lower) << 8
    inner = Area(lowest_bit(columns), lowest_bit(rows), highest_bit(columns) + 1, highest_bit(rows) + 1)
    count: cython.int = count_bits(left[0]) + count_bits(left[1]) + count_bits(right[0]) + count_bits(right[1])
    box = area_moved(inner, 16 * column, 16 * row)
    return Cell(box.left, box.top, box.right, box.bottom, count == area_size(box))


def cell_or_block(grid: pointer[Grid], level: cython.int, column: cython.int, row: cython.int) -> Cell:
    """Level 0 is not stored: a word gives its own box in a few instructions."""
    if level > 0:
        return cell_at(grid, level, column, row)[0]
    word = word_at(grid, column, row)[0]
    if word == 0:
        return Cell(0, 0, 0, 0, False)
    if ~word == 0:
        return Cell(8 * column, 8 * row, 8 * column + 8, 8 * row + 8, True)
    inner = word_area(word)
    box = area_moved(inner, 8 * column, 8 * row)
    return Cell(box.left, box.top, box.right, box.bottom, word == area_word(inner))

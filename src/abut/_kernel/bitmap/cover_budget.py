"""How many rectangles a tile may have, so that a mask with its cover takes at most three bits a pixel.

The limit depends on the pixels alone, since the charges are fixed numbers and a tile's follows from its rectangles.
"""

from __future__ import annotations

import cython
from cython import address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.bitmap.cover_budget import GROUP_CHARGE, OBJECT_CHARGE
from cython.cimports.abut._kernel.bitmap.cover_layout import (
    MAX_TILE_RECTS,
    TILE_SIDE,
    CoverGroup,
    CoverTile,
    TileCosts,
    TileRects,
    all_tiles,
    child_tiles,
    is_one_tile,
)
from cython.cimports.abut._kernel.bitmap.cover_tree import bits_for, charge_tile, open_group
from cython.cimports.abut._kernel.bitmap.layout import (
    Bitmap,
    PixelRect,
    PyramidNode,
    nodes_across,
    rect_area,
)
from cython.cimports.abut._kernel.bitmap.maximal_rects import find_rects
from cython.cimports.libc.stdint import int64_t, uint64_t
from cython.cimports.libc.string import memset


def cover_budget(bitmap: pointer[Bitmap]) -> int64_t:
    """The bytes that three bits a pixel leave for items. A side shorter than a tile's counts as that long."""
    width: cython.int = max(bitmap.width, TILE_SIDE)
    height: cython.int = max(bitmap.height, TILE_SIDE)
    columns: cython.int = nodes_across(width, 3)
    rows: cython.int = nodes_across(height, 3)
    held: int64_t = OBJECT_CHARGE + cast(int64_t, columns) * rows * sizeof(uint64_t)
    level: cython.int
    for level in range(1, bits_for(max(columns, rows)) + 1):
        held += cast(int64_t, nodes_across(columns, level)) * nodes_across(rows, level) * sizeof(PyramidNode)
    held += count_groups(all_tiles(bitmap)) * GROUP_CHARGE + rect_area(all_tiles(bitmap)) * sizeof(CoverTile)
    return cast(int64_t, width) * height * 3 // 8 - held


def count_groups(tiles: PixelRect) -> int64_t:
    if is_one_tile(tiles):
        return 0
    group = declare(CoverGroup)
    count: int64_t = 1
    for lane in range(open_group(address(group), tiles)):
        count += count_groups(child_tiles(address(group), lane))
    return count


def affordable_limit(costs: pointer[TileCosts], budget: int64_t) -> cython.int:
    """The highest under which the tiles fit. The most ragged are the first to be noise."""
    limit: cython.int = 1
    total: int64_t = costs.bytes[0]
    while limit < MAX_TILE_RECTS and (total := total + costs.bytes[bits_for(2 * limit)]) <= budget:
        limit *= 2
    return limit


def measured_limit(bitmap: pointer[Bitmap]) -> cython.int:
    """The limit of a cover that is not stored."""
    costs = declare(TileCosts)
    memset(address(costs), 0, sizeof(TileCosts))
    rects = declare(TileRects)
    for row in range(all_tiles(bitmap).bottom):
        for column in range(all_tiles(bitmap).right):
            find_rects(bitmap, column, row, address(rects))
            charge_tile(address(costs), rects.count, 1)
    return affordable_limit(address(costs), cover_budget(bitmap))

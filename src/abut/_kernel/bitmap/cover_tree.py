"""Building the tree of a cover, in memory of its own or in a caller's room, and weighing it against its budget.

The tree depends on the pixels alone. So does whether it fits: the charges are fixed numbers, and a tile's cost is
known from its count of rectangles, whether or not it is stored.
"""

from __future__ import annotations

import cython
from cython import NULL, address, bint, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.simd import highest_bit, lowest_bit
from cython.cimports.abut._kernel.bitmap.cover_layout import (
    DIRECTIONS,
    LANES,
    MAX_TILE_RECTS,
    NO_REACH,
    TILE_SIDE,
    CoverGroup,
    CoverRoom,
    CoverTile,
    Reach,
    TileRects,
    all_tiles,
    child_tiles,
    cost_at,
    is_one_tile,
    ledger_of,
)
from cython.cimports.abut._kernel.bitmap.cover_tile import build_tile, place_reach, reach_of, tile_bytes
from cython.cimports.abut._kernel.bitmap.cover_tree import EMPTY_TILE, GROUP_CHARGE, OBJECT_CHARGE, OVERFULL_TILE, Slot
from cython.cimports.abut._kernel.bitmap.layout import (
    Bitmap,
    PixelRect,
    PyramidNode,
    nodes_across,
    rect_area,
    rect_intersection,
    rect_moved,
)
from cython.cimports.abut._kernel.bitmap.maximal_rects import find_rects
from cython.cimports.cpython.mem import PyMem_RawFree, PyMem_RawMalloc
from cython.cimports.libc.stdint import int64_t, uint16_t, uint64_t


def cover_budget(bitmap: pointer[Bitmap]) -> int64_t:
    """The bytes left for tiles out of three bits a pixel. A side shorter than a tile's counts as that long."""
    width: cython.int = max(bitmap.width, TILE_SIDE)
    height: cython.int = max(bitmap.height, TILE_SIDE)
    columns: cython.int = nodes_across(width, 3)
    rows: cython.int = nodes_across(height, 3)
    held: int64_t = OBJECT_CHARGE + cast(int64_t, columns) * rows * sizeof(uint64_t)
    level: cython.int
    for level in range(1, bits_for(max(columns, rows)) + 1):
        held += cast(int64_t, nodes_across(columns, level)) * nodes_across(rows, level) * sizeof(PyramidNode)
    held += count_groups(all_tiles(bitmap)) * GROUP_CHARGE + rect_area(all_tiles(bitmap)) * sizeof(uint16_t)
    return cast(int64_t, width) * height * 3 // 8 - held


def cost_of(count: cython.int) -> cython.int:
    if count > MAX_TILE_RECTS:
        return OVERFULL_TILE
    return cast(cython.int, tile_bytes(count)) if count else EMPTY_TILE


def charge_of(cost: cython.int) -> int64_t:
    """One overfull tile breaks any budget."""
    return cast(int64_t, 1) << 40 if cost == OVERFULL_TILE else cost


def set_cost(bitmap: pointer[Bitmap], column: cython.int, row: cython.int, cost: cython.int) -> None:
    entry = cost_at(bitmap, column, row)
    ledger_of(bitmap).total += charge_of(cost) - charge_of(entry[0])
    entry[0] = cast(uint16_t, cost)


def fits_budget(bitmap: pointer[Bitmap], uses_ledger: bint) -> bool:
    """Measures tiles until the budget is broken or none is left. With the ledger, it measures only the unknown ones."""
    budget: int64_t = ledger_of(bitmap).budget if uses_ledger else cover_budget(bitmap)
    total: int64_t = ledger_of(bitmap).total if uses_ledger else 0
    tiles = all_tiles(bitmap)
    rects = declare(TileRects)
    for row in range(tiles.bottom):
        costs = cost_at(bitmap, 0, row)
        for column in range(tiles.right):
            if total > budget:
                return False
            if not (uses_ledger and costs[column]):
                find_rects(bitmap, column, row, address(rects))
                total += charge_of(cost_of(rects.count))
                if uses_ledger:
                    set_cost(bitmap, column, row, cost_of(rects.count))
    return total <= budget


def bits_for(count: cython.int) -> cython.int:
    return highest_bit(2 * count - 1)


def open_group(group: pointer[CoverGroup], tiles: PixelRect) -> cython.int:
    """Gives the number of its children, which are all stale. Only the top of a tree has room to spare."""
    group.tiles = tiles
    group.column_shift, group.row_shift = bits_for(tiles.right - tiles.left), bits_for(tiles.bottom - tiles.top)
    halvings: cython.int = (group.column_shift + group.row_shift - 1) % 3 + 1
    for _ in range(halvings):
        if group.column_shift >= group.row_shift:
            group.column_shift -= 1
        else:
            group.row_shift -= 1
    group.across = nodes_across(tiles.right - tiles.left, group.column_shift)
    count: cython.int = group.across * nodes_across(tiles.bottom - tiles.top, group.row_shift)
    group.used = 0
    group.stale = (1 << count) - 1
    index: cython.int
    for index in range(LANES):
        group.children[index] = NULL
    for index in range(DIRECTIONS * LANES):
        group.reach[index] = NO_REACH
    return count


def count_groups(tiles: PixelRect) -> int64_t:
    if is_one_tile(tiles):
        return 0
    group = declare(CoverGroup)
    count: int64_t = 1
    for lane in range(open_group(address(group), tiles)):
        count += count_groups(child_tiles(address(group), lane))
    return count


def set_cover_lane(group: pointer[CoverGroup], lane: cython.int, reach: pointer[Reach]) -> None:
    direction: cython.int
    for direction in range(DIRECTIONS):
        group.reach[direction * LANES + lane] = cast(cython.float, reach.along[direction])
    group.stale &= ~(1 << lane)
    group.used = group.used & ~(1 << lane) | (reach.along[0] != NO_REACH) << lane


def find_group_reach(group: pointer[CoverGroup], reach: pointer[Reach]) -> None:
    direction: cython.int
    lane: cython.int
    for direction in range(DIRECTIONS):
        farthest = group.reach[direction * LANES]
        for lane in range(1, LANES):
            farthest = max(farthest, group.reach[direction * LANES + lane])
        reach.along[direction] = cast(cython.int, farthest)


def store_tree(
    bitmap: pointer[Bitmap], slot: Slot, tiles: PixelRect, reach: pointer[Reach], rects: pointer[TileRects]
) -> bool:
    """Builds whatever is stale under a slot, and gives its reach. False if the budget or the memory ran out."""
    if is_one_tile(tiles):
        return store_tile(bitmap, slot, tiles, reach, rects)
    if slot[0] == NULL:
        slot[0] = PyMem_RawMalloc(sizeof(CoverGroup))
        if slot[0] == NULL:
            return False
        bitmap.cover_bytes += sizeof(CoverGroup)
        open_group(cast(pointer[CoverGroup], slot[0]), tiles)
    group = cast(pointer[CoverGroup], slot[0])
    while group.stale:
        lane = lowest_bit(group.stale)
        if not store_tree(bitmap, address(group.children[lane]), child_tiles(group, lane), reach, rects):
            return False
        set_cover_lane(group, lane, reach)
    find_group_reach(group, reach)
    return True


def store_tile(
    bitmap: pointer[Bitmap], slot: Slot, tiles: PixelRect, reach: pointer[Reach], rects: pointer[TileRects]
) -> bool:
    find_rects(bitmap, tiles.left, tiles.top, rects)
    set_cost(bitmap, tiles.left, tiles.top, cost_of(rects.count))
    if ledger_of(bitmap).total > ledger_of(bitmap).budget:
        return False
    within = reach_of(rects.items, 0)
    if rects.count:
        slot[0] = PyMem_RawMalloc(tile_bytes(rects.count))
        if slot[0] == NULL:
            return False
        bitmap.cover_bytes += tile_bytes(rects.count)
        within = build_tile(cast(pointer[CoverTile], slot[0]), rects, tiles.left, tiles.top)
    place_reach(within, tiles.left, tiles.top, reach)
    return True


def drop_tree(bitmap: pointer[Bitmap], slot: Slot, tiles: PixelRect) -> None:
    """Frees all that is under a slot."""
    if slot[0] == NULL:
        return
    if is_one_tile(tiles):
        bitmap.cover_bytes -= tile_bytes(cast(pointer[CoverTile], slot[0]).count)
    else:
        group = cast(pointer[CoverGroup], slot[0])
        lane: cython.int
        for lane in range(LANES):
            drop_tree(bitmap, address(group.children[lane]), child_tiles(group, lane))
        bitmap.cover_bytes -= sizeof(CoverGroup)
    PyMem_RawFree(slot[0])
    slot[0] = NULL


def drop_tiles(bitmap: pointer[Bitmap], slot: Slot, tiles: PixelRect, edited: PixelRect) -> None:
    """Frees the edited tiles under a slot, and marks the way down to each as stale."""
    if slot[0] == NULL or is_one_tile(tiles):
        drop_tree(bitmap, slot, tiles)
        return
    group = cast(pointer[CoverGroup], slot[0])
    inside = rect_moved(rect_intersection(edited, tiles), -tiles.left, -tiles.top)
    row: cython.int
    column: cython.int
    for row in range(inside.top >> group.row_shift, nodes_across(inside.bottom, group.row_shift)):
        for column in range(inside.left >> group.column_shift, nodes_across(inside.right, group.column_shift)):
            lane = row * group.across + column
            group.stale |= 1 << lane
            drop_tiles(bitmap, address(group.children[lane]), child_tiles(group, lane), edited)


def build_in_room(
    bitmap: pointer[Bitmap], tiles: PixelRect, room: pointer[CoverRoom], depth: cython.int
) -> cython.p_void:
    """The tile or the group that `store_tree` would make, but with no children stored. It must have pixels and fit."""
    rects = declare(TileRects)
    if is_one_tile(tiles):
        find_rects(bitmap, tiles.left, tiles.top, address(rects))
        build_tile(address(room.largest.tile), address(rects), tiles.left, tiles.top)
        return address(room.largest.tile)
    fill_group(bitmap, address(room.groups[depth]), tiles, address(rects))
    return address(room.groups[depth])


def fill_group(
    bitmap: pointer[Bitmap], group: pointer[CoverGroup], tiles: PixelRect, rects: pointer[TileRects]
) -> None:
    reach = declare(Reach)
    child = declare(CoverGroup)
    for lane in range(open_group(group, tiles)):
        part = child_tiles(group, lane)
        if is_one_tile(part):
            find_rects(bitmap, part.left, part.top, rects)
            place_reach(reach_of(rects.items, rects.count), part.left, part.top, address(reach))
        else:
            fill_group(bitmap, address(child), part, rects)
            find_group_reach(address(child), address(reach))
        set_cover_lane(group, lane, address(reach))

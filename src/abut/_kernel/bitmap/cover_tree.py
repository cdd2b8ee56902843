"""Building the tree of a cover, in memory of its own or in a caller's room. It depends on the pixels alone."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.simd import highest_bit, lowest_bit
from cython.cimports.abut._kernel.bitmap.cover_layout import (
    DIRECTIONS,
    LANES,
    MAX_TILE_RECTS,
    NO_REACH,
    NOISE,
    TILE_STEP,
    CoverGroup,
    CoverRoom,
    CoverTile,
    Reach,
    TileCosts,
    TileRects,
    child_tiles,
    is_one_tile,
    ledger_of,
)
from cython.cimports.abut._kernel.bitmap.cover_tile import TileReach, build_tile, place_reach, reach_of, tile_bytes
from cython.cimports.abut._kernel.bitmap.cover_tree import Slot
from cython.cimports.abut._kernel.bitmap.layout import (
    Bitmap,
    PixelRect,
    nodes_across,
    rect_intersection,
    rect_moved,
)
from cython.cimports.abut._kernel.bitmap.maximal_rects import box_blocks, find_rects
from cython.cimports.cpython.mem import PyMem_RawFree, PyMem_RawMalloc


def charge_tile(costs: pointer[TileCosts], count: cython.int, sign: cython.int) -> None:
    """Adds or takes off a tile of so many rectangles."""
    if 0 < count <= MAX_TILE_RECTS:
        costs.bytes[bits_for(count)] += sign * (tile_bytes(count) - tile_bytes(0))


def stored_bytes(count: cython.int, limit: cython.int) -> cython.Py_ssize_t:
    return tile_bytes(count if count <= limit else 0)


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
    """Builds whatever is stale under a slot, and gives its reach. False if memory ran out."""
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
    ledger = ledger_of(bitmap)
    within = reach_of(rects.items, 0)
    if rects.count:
        slot[0] = PyMem_RawMalloc(stored_bytes(rects.count, ledger.limit))
        if slot[0] == NULL:
            return False
        bitmap.cover_bytes += stored_bytes(rects.count, ledger.limit)
        charge_tile(address(ledger.costs), rects.count, 1)
        within = make_tile(bitmap, cast(pointer[CoverTile], slot[0]), rects, tiles, ledger.limit)
    place_reach(within, tiles.left, tiles.top, reach)
    return True


def make_tile(
    bitmap: pointer[Bitmap], tile: pointer[CoverTile], rects: pointer[TileRects], place: PixelRect, limit: cython.int
) -> TileReach:
    if rects.count <= limit:
        return build_tile(tile, rects, place.left, place.top)
    tile[0] = CoverTile(place.left * TILE_STEP, place.top * TILE_STEP, rects.count, NOISE)
    return noise_reach(bitmap, place, rects)


def noise_reach(bitmap: pointer[Bitmap], place: PixelRect, rects: pointer[TileRects]) -> TileReach:
    """The search for a tile's rectangles may have given up, so they are replaced by the boxes of its blocks."""
    box_blocks(bitmap, place.left, place.top, rects)
    return reach_of(rects.items, rects.count)


def drop_tree(bitmap: pointer[Bitmap], slot: Slot, tiles: PixelRect) -> None:
    """Frees all that is under a slot."""
    if slot[0] == NULL:
        return
    if is_one_tile(tiles):
        count = cast(pointer[CoverTile], slot[0]).count
        bitmap.cover_bytes -= stored_bytes(count, ledger_of(bitmap).limit)
        charge_tile(address(ledger_of(bitmap).costs), count, -1)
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
    """The tile or the group that `store_tree` would make, but with no children stored. It must have pixels."""
    rects = declare(TileRects)
    if is_one_tile(tiles):
        find_rects(bitmap, tiles.left, tiles.top, address(rects))
        make_tile(bitmap, address(room.largest.tile), address(rects), tiles, room.limit)
        return address(room.largest.tile)
    fill_group(bitmap, address(room.groups[depth]), tiles, address(rects), room.limit)
    return address(room.groups[depth])


def fill_group(
    bitmap: pointer[Bitmap], group: pointer[CoverGroup], tiles: PixelRect, rects: pointer[TileRects], limit: cython.int
) -> None:
    reach = declare(Reach)
    child = declare(CoverGroup)
    for lane in range(open_group(group, tiles)):
        part = child_tiles(group, lane)
        if is_one_tile(part):
            find_rects(bitmap, part.left, part.top, rects)
            within = reach_of(rects.items, rects.count) if rects.count <= limit else noise_reach(bitmap, part, rects)
            place_reach(within, part.left, part.top, address(reach))
        else:
            fill_group(bitmap, address(child), part, rects, limit)
            find_group_reach(address(child), address(reach))
        set_cover_lane(group, lane, address(reach))

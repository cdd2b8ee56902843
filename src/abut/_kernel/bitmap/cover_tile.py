"""The tree over one tile's rectangles: a k-d tree that takes each rectangle as a point of four coordinates."""

from __future__ import annotations

import cython
from cython import address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.bitmap.cover_layout import (
    BOTTOM,
    DIRECTIONS,
    LANES,
    LEFT,
    NO_REACH,
    RIGHT,
    TILE_SIDE,
    TILE_STEP,
    TOP,
    CoverLeaf,
    CoverNode,
    CoverTile,
    Reach,
    TileRect,
    TileRects,
    first_child,
    inner_nodes_for,
    is_leaf,
    lanes_in,
    leaves_for,
    tile_leaf,
    tile_node,
)
from cython.cimports.abut._kernel.bitmap.cover_tile import Directions, Shares, Spread, Tally, TileReach, take_in_corner
from cython.cimports.libc.stdint import int16_t
from cython.cimports.libc.string import memcpy, memset

directions = declare(Directions)


def set_directions() -> None:
    """Each quarter of the circle is the one before, turned."""
    directions.x[0], directions.x[1], directions.x[2], directions.x[3] = 1, 2, 1, 1
    directions.y[0], directions.y[1], directions.y[2], directions.y[3] = 0, 1, 1, 2
    index: cython.int
    for index in range(4, DIRECTIONS):
        directions.x[index], directions.y[index] = cast(int16_t, -directions.y[index - 4]), directions.x[index - 4]


set_directions()


def tile_bytes(count: cython.int) -> cython.Py_ssize_t:
    """It is the same on every machine."""
    return sizeof(CoverTile) + inner_nodes_for(count) * sizeof(CoverNode) + leaves_for(count) * sizeof(CoverLeaf)


def build_tile(tile: pointer[CoverTile], rects: pointer[TileRects], column: cython.int, row: cython.int) -> TileReach:
    """Fills `tile_bytes` of memory, reorders the rectangles, and gives their reach."""
    memset(tile, 0, tile_bytes(rects.count))
    tile[0] = CoverTile(column * TILE_STEP, row * TILE_STEP, rects.count, inner_nodes_for(rects.count))
    spare = declare(TileRects)
    return fill_item(tile, 0, rects.items, spare.items)


def rects_under(tile: pointer[CoverTile], item: cython.int) -> cython.int:
    if is_leaf(tile, item):
        return lanes_in(tile, item)
    count: cython.int = 0
    for lane in range(lanes_in(tile, item)):
        count += rects_under(tile, first_child(item) + lane)
    return count


def share_out(rects: pointer[TileRect], starts: cython.p_int, shares: cython.int, spare: pointer[TileRect]) -> None:
    """Puts like rectangles in each share, from `starts[i]` up to `starts[i + 1]`, by splitting near the median."""
    if shares == 1:
        return
    first, count = address(rects[starts[0]]), starts[shares] - starts[0]
    sort_by_side(first, count, most_spread_side(first, count), spare)
    split: cython.int = 1
    while split + 1 < shares and 2 * (starts[split + 1] - starts[0]) <= count:
        split += 1
    share_out(rects, starts, split, spare)
    share_out(rects, address(starts[split]), shares - split, spare)


def most_spread_side(rects: pointer[TileRect], count: cython.int) -> Spread:
    least = greatest = rects[0]
    side: cython.int
    for index in range(count):
        for side in range(4):
            least.sides[side] = min(least.sides[side], rects[index].sides[side])
            greatest.sides[side] = max(greatest.sides[side], rects[index].sides[side])
    best: cython.int = 0
    for side in range(1, 4):
        if greatest.sides[side] - least.sides[side] > greatest.sides[best] - least.sides[best]:
            best = side
    return Spread(best, least.sides[best], greatest.sides[best])


def sort_by_side(rects: pointer[TileRect], count: cython.int, spread: Spread, spare: pointer[TileRect]) -> None:
    """A counting sort, which keeps ties in order."""
    tally = declare(Tally)
    memset(address(tally), 0, sizeof(Tally))
    for index in range(count):
        tally.starts[rects[index].sides[spread.side]] += 1
    before: int16_t = 0
    value: cython.Py_ssize_t
    for value in range(spread.least, spread.greatest + 1):
        tally.starts[value], before = before, cast(int16_t, before + tally.starts[value])
    for index in range(count):
        value = rects[index].sides[spread.side]
        spare[tally.starts[value]] = rects[index]
        tally.starts[value] += 1
    memcpy(rects, spare, count * sizeof(TileRect))


def reach_of(rects: pointer[TileRect], count: cython.int) -> TileReach:
    reach = declare(TileReach)
    direction: cython.int
    for direction in range(DIRECTIONS):
        reach.along[direction] = -4 * TILE_SIDE
    for index in range(count):
        rect = rects[index]
        take_in_corner(address(reach), address(directions), 0, rect.sides[RIGHT], rect.sides[BOTTOM])
        take_in_corner(address(reach), address(directions), 4, rect.sides[LEFT], rect.sides[BOTTOM])
        take_in_corner(address(reach), address(directions), 8, rect.sides[LEFT], rect.sides[TOP])
        take_in_corner(address(reach), address(directions), 12, rect.sides[RIGHT], rect.sides[TOP])
    return reach


def fill_item(
    tile: pointer[CoverTile], item: cython.int, rects: pointer[TileRect], spare: pointer[TileRect]
) -> TileReach:
    """Fills an item and all below it from the rectangles that are to be under it, and gives their reach."""
    count = lanes_in(tile, item)
    side: cython.int
    direction: cython.int
    if is_leaf(tile, item):
        for lane in range(count):
            for side in range(4):
                tile_leaf(tile, item).sides[side * LANES + lane] = rects[lane].sides[side]
        return reach_of(rects, count)
    shares = declare(Shares)
    shares.starts[0] = 0
    for lane in range(count):
        shares.starts[lane + 1] = shares.starts[lane] + rects_under(tile, first_child(item) + lane)
    share_out(rects, shares.starts, count, spare)
    reach = reach_of(rects, 0)
    for lane in range(count):
        child = fill_item(tile, first_child(item) + lane, address(rects[shares.starts[lane]]), spare)
        for direction in range(DIRECTIONS):
            tile_node(tile, item).reach[direction * LANES + lane] = child.along[direction]
            reach.along[direction] = max(reach.along[direction], child.along[direction])
    return reach


def place_reach(within: TileReach, column: cython.int, row: cython.int, reach: pointer[Reach]) -> None:
    """From the corner of a tile to that of the frame."""
    is_empty_tile: cython.bint = within.along[0] < 0
    direction: cython.int
    for direction in range(DIRECTIONS):
        corner: cython.int = (directions.x[direction] * column + directions.y[direction] * row) * TILE_STEP
        reach.along[direction] = NO_REACH if is_empty_tile else corner + within.along[direction]

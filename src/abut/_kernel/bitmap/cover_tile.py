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
    children_of,
    nodes_at,
    tile_leaf,
    tile_node,
)
from cython.cimports.abut._kernel.bitmap.cover_tile import Directions, Tally, TileReach, take_in_corner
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


def root_level_for(count: cython.int) -> cython.int:
    level: cython.int = 0
    while nodes_at(count, level) > 1:
        level += 1
    return level


def tile_bytes(count: cython.int) -> cython.Py_ssize_t:
    """For a count that is not 0. It is the same on every machine."""
    size: cython.Py_ssize_t = sizeof(CoverTile) + nodes_at(count, 0) * sizeof(CoverLeaf)
    for level in range(root_level_for(count)):
        size += nodes_at(count, level + 1) * sizeof(CoverNode)
    return size


def build_tile(tile: pointer[CoverTile], rects: pointer[TileRects], column: cython.int, row: cython.int) -> None:
    """Fills `tile_bytes` of memory, and reorders the rectangles."""
    tile[0] = CoverTile(column * TILE_STEP, row * TILE_STEP, rects.count, root_level_for(rects.count))
    memset(tile_leaf(tile, 0), 0, tile_bytes(rects.count) - sizeof(CoverTile))
    arrange(rects.items, rects.count, cast(pointer[TileRect], tile_leaf(tile, 0)))  # the leaves are free until filled
    fill_node(tile, rects.items, tile.root_level, 0)


def arrange(rects: pointer[TileRect], count: cython.int, spare: pointer[TileRect]) -> None:
    """Splits near the median, at a boundary between two subtrees, until each part fits in a leaf."""
    if count <= LANES:
        return
    child_level: cython.int = root_level_for(count) - 1
    split: cython.int = (nodes_at(count, child_level) >> 1) << (3 * child_level + 3)
    sort_by_side(rects, count, most_spread_side(rects, count), spare)
    arrange(rects, split, spare)
    arrange(address(rects[split]), count - split, spare)


def most_spread_side(rects: pointer[TileRect], count: cython.int) -> cython.int:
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
    return best


def sort_by_side(rects: pointer[TileRect], count: cython.int, side: cython.int, spare: pointer[TileRect]) -> None:
    """A counting sort, which keeps ties in order."""
    tally = declare(Tally)
    memset(address(tally), 0, sizeof(Tally))
    for index in range(count):
        tally.starts[rects[index].sides[side] + 1] += 1
    value: cython.int
    for value in range(TILE_SIDE):
        tally.starts[value + 1] += tally.starts[value]
    for index in range(count):
        value = rects[index].sides[side]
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


def fill_node(tile: pointer[CoverTile], rects: pointer[TileRect], level: cython.int, index: cython.int) -> TileReach:
    """Fills a node and all below it, and gives their reach."""
    count = children_of(tile, level, index)
    side: cython.int
    direction: cython.int
    if level == 0:
        leaf = tile_leaf(tile, index)
        for lane in range(count):
            for side in range(4):
                leaf.sides[side * LANES + lane] = rects[index * LANES + lane].sides[side]
        return reach_of(address(rects[index * LANES]), count)
    node = tile_node(tile, level, index)
    reach = reach_of(rects, 0)
    for lane in range(count):
        child = fill_node(tile, rects, level - 1, index * LANES + lane)
        for direction in range(DIRECTIONS):
            node.reach[direction * LANES + lane] = child.along[direction]
            reach.along[direction] = max(reach.along[direction], child.along[direction])
    return reach


def find_reach(rects: pointer[TileRects], column: cython.int, row: cython.int, reach: pointer[Reach]) -> None:
    """Of a tile's rectangles, from the corner of the frame."""
    within = reach_of(rects.items, rects.count)
    direction: cython.int
    for direction in range(DIRECTIONS):
        corner: cython.int = (directions.x[direction] * column + directions.y[direction] * row) * TILE_STEP
        reach.along[direction] = corner + within.along[direction] if rects.count else NO_REACH

"""Covering the solid pixels of one tile with maximal rectangles.

Each run of pixels that two neighbouring rows share is grown up and down while it stays solid. A run of one row is kept
as it is if those leave out any of it. So every solid pixel, every solid pair of neighbours and every solid 2 x 2 lies
within one rectangle: the cover has no seam that a point could slip into. There are about as many rectangles as steps
in the outline.
"""

from __future__ import annotations

import cython
from cython import address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.bitmap.cover_layout import (
    BOTTOM,
    LEFT,
    MAX_TILE_RECTS,
    RIGHT,
    TILE_SIDE,
    TILE_STEP,
    TOP,
    TileRect,
    TileRects,
)
from cython.cimports.abut._kernel.bitmap.layout import (
    Bitmap,
    PixelRect,
    rect_intersection,
    rect_moved,
    word_at,
    word_rect,
)
from cython.cimports.abut._kernel.bitmap.maximal_rects import (
    BANDS,
    STRIPS,
    RectFinder,
    Row,
    TileStrips,
    add_rect,
    are_equal,
    first_run,
    holds,
    in_both,
    is_clear,
    links_of,
    row_at,
    run_rect,
    tile_rect,
    without,
)
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcpy, memset


def find_rects(bitmap: pointer[Bitmap], column: cython.int, row: cython.int, found: pointer[TileRects]) -> None:
    """The rectangles of one tile. They and their order depend on its pixels alone."""
    blocks = blocks_of_tile(bitmap, column, row)
    left, top = blocks.left, blocks.top
    height: cython.int = 8 * (blocks.bottom - top)
    if is_uniform(bitmap, blocks):
        found.count = word_at(bitmap, left, top)[0] != 0
        found.items[0] = tile_rect(0, 0, 8 * (blocks.right - left), height)
        return
    finder = declare(RectFinder)
    finder.found = found
    found.count = 0
    memset(finder.latest, -1, sizeof(finder.latest))
    read_rows(address(finder), bitmap, blocks)
    find_solid_spans(address(finder))
    for y in range(height):
        pixels = row_at(address(finder), y)
        unlike_above: cython.bint = not are_equal(pixels, row_at(address(finder), y - 1))
        unlike_below: cython.bint = not are_equal(pixels, row_at(address(finder), y + 1))
        if unlike_above or unlike_below:
            grow_shared_runs(address(finder), y)
        if unlike_above and unlike_below:
            add_lone_runs(address(finder), y)
        if found.count > MAX_TILE_RECTS:
            break


def blocks_of_tile(bitmap: pointer[Bitmap], column: cython.int, row: cython.int) -> PixelRect:
    left: cython.int = column * (TILE_STEP // 8)
    top: cython.int = row * (TILE_STEP // 8)
    blocks = PixelRect(left, top, left + TILE_SIDE // 8, top + TILE_SIDE // 8)
    return rect_intersection(blocks, PixelRect(0, 0, bitmap.columns, bitmap.rows))


def box_blocks(bitmap: pointer[Bitmap], column: cython.int, row: cython.int, found: pointer[TileRects]) -> None:
    """The tight box of each block of a tile that has pixels."""
    blocks = blocks_of_tile(bitmap, column, row)
    found.count = 0
    x: cython.int
    y: cython.int
    for x in range(blocks.right - blocks.left):
        for y in range(blocks.bottom - blocks.top):
            if word := word_at(bitmap, blocks.left + x, blocks.top + y)[0]:
                box = rect_moved(word_rect(word), 8 * x, 8 * y)
                found.items[found.count] = tile_rect(box.left, box.top, box.right, box.bottom)
                found.count += 1


def is_uniform(bitmap: pointer[Bitmap], blocks: PixelRect) -> bool:
    """Whether the blocks are all solid or all clear."""
    solid_somewhere: uint64_t = 0
    clear_somewhere: uint64_t = 0
    for column in range(blocks.left, blocks.right):
        words = word_at(bitmap, column, 0)
        for row in range(blocks.top, blocks.bottom):
            solid_somewhere |= words[row]
            clear_somewhere |= ~words[row]
        if solid_somewhere and clear_somewhere:
            return False
    return True


def read_rows(finder: pointer[RectFinder], bitmap: pointer[Bitmap], blocks: PixelRect) -> None:
    """The strips are copied first, since the compiler can transpose an array of fixed size in vectors."""
    strips = declare(TileStrips)
    memset(address(strips), 0, sizeof(TileStrips))
    strip: cython.Py_ssize_t
    y: cython.Py_ssize_t
    for strip in range(blocks.right - blocks.left):
        words = word_at(bitmap, blocks.left + cast(cython.int, strip), blocks.top)
        memcpy(address(strips.rows[strip * TILE_SIDE]), words, 8 * (blocks.bottom - blocks.top))
    finder.padded_rows[0] = finder.padded_rows[TILE_SIDE + 1] = Row(0, 0)
    row_bytes = cast(cython.p_uchar, address(finder.padded_rows[1]))
    for y in range(TILE_SIDE):
        for strip in range(STRIPS):
            row_bytes[y * STRIPS + strip] = strips.rows[strip * TILE_SIDE + y]


def find_solid_spans(finder: pointer[RectFinder]) -> None:
    y: cython.Py_ssize_t
    solid = finder.padded_rows[TILE_SIDE]
    for y in range(TILE_SIDE - 1, -1, -1):
        solid = finder.ground[y] = in_both(solid, finder.padded_rows[y + 1])
    band: cython.Py_ssize_t
    for band in range(BANDS):
        solid = finder.padded_rows[8 * band + 1]
        for y in range(1, 8):
            solid = in_both(solid, finder.padded_rows[8 * band + 1 + y])
        finder.bands[band] = solid


def grow_shared_runs(finder: pointer[RectFinder], y: cython.int) -> None:
    """Grows each run that row `y` shares with the next, unless an earlier one grew into the same rectangle."""
    shared = in_both(row_at(finder, y), row_at(finder, y + 1))
    shared_before = in_both(row_at(finder, y - 1), row_at(finder, y))
    if are_equal(shared, shared_before):
        return
    while not is_clear(shared):
        run = first_run(shared)
        shared = without(shared, run)
        if not is_known(finder, run_rect(run, y, y + 2)):
            add_rect(finder, grown(finder, run, y, y + 2))


def is_known(finder: pointer[RectFinder], seed: TileRect) -> bool:
    """Whether a rectangle from a row above has the seed's columns and reaches down to it."""
    index: cython.int = finder.latest[seed.sides[LEFT]]
    while index >= 0:
        known = finder.found.items[index]
        if known.sides[RIGHT] == seed.sides[RIGHT]:
            return known.sides[BOTTOM] > seed.sides[TOP]
        index = finder.earlier[index]
    return False


def grown(finder: pointer[RectFinder], run: Row, top: cython.int, bottom: cython.int) -> TileRect:
    """Goes a whole band at a step where it can. The clear rows above and below the tile stop it."""
    while holds(row_at(finder, top - 1), run):
        top -= 1
        if top & 7 == 7 and holds(finder.bands[top >> 3], run):
            top -= 7
    if bottom < TILE_SIDE and holds(finder.ground[bottom], run):
        return run_rect(run, top, TILE_SIDE)
    while holds(row_at(finder, bottom), run):
        if bottom & 7 == 0 and holds(finder.bands[bottom >> 3], run):
            bottom += 7
        bottom += 1
    return run_rect(run, top, bottom)


def add_lone_runs(finder: pointer[RectFinder], y: cython.int) -> None:
    """Adds the runs of a row that have a pixel, or a pair of neighbours, that no run shared with another row has."""
    above, row, below = row_at(finder, y - 1), row_at(finder, y), row_at(finder, y + 1)
    lone_pixels = without(without(row, above), below)
    lone_links = without(without(links_of(row), links_of(above)), links_of(below))
    lone = Row(lone_pixels.low | lone_links.low, lone_pixels.high | lone_links.high)
    while not is_clear(in_both(row, lone)):
        run = first_run(row)
        row = without(row, run)
        if not is_clear(in_both(run, lone)):
            add_rect(finder, run_rect(run, y, y + 1))

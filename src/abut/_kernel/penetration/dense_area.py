"""A large area of a ragged mask in which no gap is wide enough for a convex piece, as one pair of rectangles.

Deep in noise, each pair of real pieces rules out about as many shifts as the mover has area, so a search would need
thousands. But a piece holds a square, which meets every pixel within some reach of the one under its centre. Where
the mask, dilated by that reach, is solid, the centre cannot be. That is found a block of 8 x 8 pixels at a time.
"""

from __future__ import annotations

import cython
from cython import address, cast, declare, pointer
from cython.cimports.abut._kernel.base.simd import EACH_BYTE
from cython.cimports.abut._kernel.base.tolerances import INFINITY
from cython.cimports.abut._kernel.base.vec import Aabb, Vec, aabb_grown, add, cross, scaled, sub
from cython.cimports.abut._kernel.bitmap.layout import Bitmap, PixelRect, rect_aabb, rect_area, word_at
from cython.cimports.abut._kernel.midphase.cover_choice import LEAST_COVERED_PIXEL
from cython.cimports.abut._kernel.midphase.cover_side import longer_side
from cython.cimports.abut._kernel.shape.piece import Piece, corner, edge_direction, rect_piece
from cython.cimports.abut._kernel.shape.posed_shape import Pose, to_local
from cython.cimports.libc.math import sqrt
from cython.cimports.libc.stdint import uint64_t

# In pixels. The square counts as twice this much smaller, and the area as this much larger. So the area holds its
# first point well inside, and the piece still sinks into a pixel at its very edge.
DENSE_MARGIN = declare(cython.double, 0.05)
# In pixels. A longer piece of a mask is not a speck, and makes a good outline itself.
LONGEST_SPECK = declare(cython.double, 16)
# In blocks, each way. It bounds the work that is wasted if the push turns out to be short.
MOST_DENSE_GROWTH = declare(cython.int, 32)


def widen_to_dense_area(piece: pointer[Piece], speck: pointer[Piece], bitmap: pointer[Bitmap]) -> None:
    """Two pieces overlap, the second a mask's. If it gains, they become the first's centre and an area round that."""
    scale = speck.pose.scale
    if longer_side(sub(speck.box.high, speck.box.low)) > LONGEST_SPECK:
        return
    center = mean_corner(piece)
    radius, under = clearance_at(piece, center) / longer_side(scale), to_local(address(speck.pose), center)
    reach = cast(cython.int, min(radius * sqrt(0.5) - 2 * DENSE_MARGIN, 8.0))
    is_on_mask: cython.bint = 0 <= under.x < bitmap.width and 0 <= under.y < bitmap.height
    if reach < 1 or not is_on_mask or min(abs(scale.x), abs(scale.y)) < LEAST_COVERED_PIXEL:
        return
    blocks = dense_blocks(bitmap, cast(cython.int, under.x) >> 3, cast(cython.int, under.y) >> 3, reach)
    if 64 * rect_area(blocks) > 8 * radius * radius:
        area = rect_aabb(blocks)
        speck.box = aabb_grown(Aabb(scaled(area.low, 8), scaled(area.high, 8)), DENSE_MARGIN)
        pose = Pose(piece.pose.position, speck.pose.rotation, Vec(1, 1), Vec(0, 0))
        local = to_local(address(pose), center)
        piece[0] = rect_piece(address(pose), Aabb(local, local))


def mean_corner(piece: pointer[Piece]) -> Vec:
    total = Vec(0, 0)
    for index in range(piece.count):
        total = add(total, corner(piece, index))
    return scaled(total, 1.0 / piece.count)


def clearance_at(piece: pointer[Piece], point: Vec) -> float:
    """The radius of a disc inside a piece, about a point within its corners."""
    if piece.count < 3:
        return piece.radius
    least = INFINITY
    for index in range(piece.count):
        least = min(least, cross(edge_direction(piece, index), sub(point, corner(piece, index))))
    return max(least, 0.0) + piece.radius


def dense_blocks(bitmap: pointer[Bitmap], column: cython.int, row: cython.int, reach: cython.int) -> PixelRect:
    """Grows a rectangle of dense blocks from one, a side at a time. It is empty if that one is not dense."""
    area = PixelRect(column, row, column + 1, row + 1)
    if not all_dense(bitmap, area, reach):
        return PixelRect(0, 0, 0, 0)
    left: cython.bint = True
    top: cython.bint = True
    right: cython.bint = True
    bottom: cython.bint = True
    _: cython.int
    for _ in range(MOST_DENSE_GROWTH):
        left = left and all_dense(bitmap, PixelRect(area.left - 1, area.top, area.left, area.bottom), reach)
        right = right and all_dense(bitmap, PixelRect(area.right, area.top, area.right + 1, area.bottom), reach)
        area.left, area.right = area.left - left, area.right + right
        top = top and all_dense(bitmap, PixelRect(area.left, area.top - 1, area.right, area.top), reach)
        bottom = bottom and all_dense(bitmap, PixelRect(area.left, area.bottom, area.right, area.bottom + 1), reach)
        area.top, area.bottom = area.top - top, area.bottom + bottom
    return area


def all_dense(bitmap: pointer[Bitmap], blocks: PixelRect, reach: cython.int) -> bool:
    """Whether each pixel of some blocks has a solid one within `reach` along both axes."""
    for column in range(blocks.left, blocks.right):
        for row in range(blocks.top, blocks.bottom):
            if reach >= 3 and fills_quarters(word_or_clear(bitmap, column, row)):
                continue
            if ~dilated_word(bitmap, column, row, reach):
                return False
    return True


def fills_quarters(word: uint64_t) -> bool:
    """Whether each quarter of a block has a pixel."""
    left, right = word & EACH_BYTE * 15, word & EACH_BYTE * 240
    return (left << 32 != 0) & (left >> 32 != 0) & (right << 32 != 0) & (right >> 32 != 0)


def word_or_clear(bitmap: pointer[Bitmap], column: cython.int, row: cython.int) -> uint64_t:
    return word_at(bitmap, column, row)[0] if 0 <= column < bitmap.columns and 0 <= row < bitmap.rows else 0


def dilated_down(bitmap: pointer[Bitmap], column: cython.int, row: cython.int, reach: cython.int) -> uint64_t:
    """A block of the mask, dilated up and down by at most eight pixels."""
    above, below = word_or_clear(bitmap, column, row - 1), word_or_clear(bitmap, column, row + 1)
    word: uint64_t = word_or_clear(bitmap, column, row)
    lowered, raised = word, word
    _: cython.int
    for _ in range(reach):
        lowered, raised = lowered << 8 | above >> 56, raised >> 8 | below << 56
        above, below = above << 8, below >> 8
        word |= lowered | raised
    return word


def dilated_word(bitmap: pointer[Bitmap], column: cython.int, row: cython.int, reach: cython.int) -> uint64_t:
    """The same, along both axes."""
    before, after = dilated_down(bitmap, column - 1, row, reach), dilated_down(bitmap, column + 1, row, reach)
    middle = dilated_down(bitmap, column, row, reach)
    word: uint64_t = middle
    step: cython.int
    for step in range(1, reach + 1):
        first_columns: uint64_t = EACH_BYTE * cast(uint64_t, (1 << step) - 1)
        last_columns: uint64_t = first_columns << (8 - step)
        word |= (middle << step & ~first_columns) | (before >> (8 - step) & first_columns)
        word |= (middle >> step & ~last_columns) | (after << (8 - step) & last_columns)
    return word

"""A large area of a ragged mask in which no gap is wide enough for a convex piece, as one pair of rectangles.

Deep in noise, each pair of real pieces rules out about as many shifts as the mover has area, so a search would need
thousands. But wherever the piece's centre is within one pixel, each point of its stencil is within one pixel too. So
the centre cannot be where the mask, dilated by the stencil, is solid. That is found 8 x 8 pixels at a time.
"""

from __future__ import annotations

import cython
from cython import address, cast, declare, pointer
from cython.cimports.abut._kernel.base.simd import EACH_BYTE
from cython.cimports.abut._kernel.base.tolerances import INFINITY, TOLERANCE
from cython.cimports.abut._kernel.base.trig import rotation_of
from cython.cimports.abut._kernel.base.vec import (
    Aabb,
    Vec,
    add,
    clamped,
    cross,
    dot,
    inv_rotate,
    manhattan,
    mul_add,
    scaled,
    sub,
)
from cython.cimports.abut._kernel.bitmap.layout import Bitmap, PixelRect, byte_at, rect_aabb, rect_area, rect_union
from cython.cimports.abut._kernel.convex.closed_forms import point_rect_gap
from cython.cimports.abut._kernel.midphase.cover_side import longer_side
from cython.cimports.abut._kernel.penetration.dense_area import (
    LEAST_DENSE_MASK,
    LONGEST_SPECK,
    MOST_DENSE_GROWTH,
    STENCIL_COLUMNS,
    STENCIL_CORNERS,
    STENCIL_REACH,
    Stencil,
    StencilColumn,
)
from cython.cimports.abut._kernel.shape.piece import Piece, corner, edge_direction, rect_piece
from cython.cimports.abut._kernel.shape.posed_shape import Pose, stretched, to_local
from cython.cimports.libc.math import ceil, floor
from cython.cimports.libc.stdint import int64_t, uint64_t
from cython.cimports.libc.string import memcpy

# A stencil is of the piece shrunk by this share, so that each point is a true penetration and not a touch.
STENCIL_INSET = declare(cython.double, 1e-3)


def widen_to_dense_area(piece: pointer[Piece], speck: pointer[Piece], bitmap: pointer[Bitmap], shift: Vec) -> None:
    """Two pieces overlap, the second a mask's. If it gains, they become the first's centre and an area round that.

    `shift` is how far the search has taken the first from the second.
    """
    is_large: cython.bint = cast(int64_t, bitmap.width) * bitmap.height >= LEAST_DENSE_MASK
    if not is_large or longer_side(sub(speck.box.high, speck.box.low)) > LONGEST_SPECK:
        return
    center = mean_corner(piece)
    under = to_local(address(speck.pose), center)
    if clearance_at(piece, center) * STENCIL_INSET < TOLERANCE or not manhattan(under) < 1e6:
        return
    stencil = declare(Stencil)
    draw_stencil(address(stencil), piece, center, address(speck.pose))
    column, row = cast(cython.int, floor(under.x / 8)), cast(cython.int, floor(under.y / 8))
    blocks = dense_blocks(bitmap, address(stencil), column, row, growth_along(address(speck.pose), shift))
    area = Aabb(scaled(rect_aabb(blocks).low, 8), scaled(rect_aabb(blocks).high, 8))
    if 64 * rect_area(blocks) > 2 * stencil.area and point_rect_gap(center, address(speck.pose), area) < -TOLERANCE:
        pose = Pose(piece.pose.position, speck.pose.rotation, Vec(1, 1), Vec(0, 0))
        local = to_local(address(pose), center)
        piece[0], speck.box = rect_piece(address(pose), Aabb(local, local)), area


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


def stencil_corner(piece: pointer[Piece], center: Vec, grid: pointer[Pose], index: cython.int) -> Vec:
    """The piece's farthest point in one of some directions, inset, and in a mask's pixels from the centre."""
    direction, farthest = rotation_of(index * 360.0 / STENCIL_CORNERS), corner(piece, 0)
    other: cython.int
    for other in range(1, piece.count):
        if dot(sub(corner(piece, other), farthest), direction) > 0:
            farthest = corner(piece, other)
    from_center = Pose(center, grid.rotation, grid.scale, Vec(0, 0))
    return scaled(to_local(address(from_center), mul_add(farthest, direction, piece.radius)), 1 - STENCIL_INSET)


def draw_stencil(stencil: pointer[Stencil], piece: pointer[Piece], center: Vec, grid: pointer[Pose]) -> None:
    """Scan-converts a polygon inside the piece, and keeps the columns that have points, from the middle outward."""
    drawn = declare(Stencil)
    index: cython.int
    for index in range(STENCIL_COLUMNS):
        drawn.columns[index] = StencilColumn(index - STENCIL_REACH, STENCIL_REACH + 1, -STENCIL_REACH - 1)
    start = stencil_corner(piece, center, grid, STENCIL_CORNERS - 1)
    for index in range(STENCIL_CORNERS):
        end = stencil_corner(piece, center, grid, index)
        if start.x != end.x:
            draw_stencil_side(address(drawn), start, end)
        start = end
    stencil.count = stencil.area = 0
    for index in range(STENCIL_COLUMNS):
        column = drawn.columns[STENCIL_REACH + (index // 2 if index % 2 == 0 else -(index + 1) // 2)]
        stencil.columns[stencil.count] = column
        if column.top <= column.bottom:
            stencil.count += 1
            stencil.area += column.bottom - column.top + 1


def draw_stencil_side(stencil: pointer[Stencil], start: Vec, end: Vec) -> None:
    first = cast(cython.int, ceil(clamped(min(start.x, end.x), -STENCIL_REACH, STENCIL_REACH + 1)))
    last = cast(cython.int, floor(clamped(max(start.x, end.x), -STENCIL_REACH - 1, STENCIL_REACH)))
    x: cython.int
    for x in range(first, last + 1):
        column = address(stencil.columns[x + STENCIL_REACH])
        y = start.y + (x - start.x) / (end.x - start.x) * (end.y - start.y)
        column.top = min(column.top, cast(cython.int, ceil(clamped(y, -STENCIL_REACH, STENCIL_REACH + 1))))
        column.bottom = max(column.bottom, cast(cython.int, floor(clamped(y, -STENCIL_REACH - 1, STENCIL_REACH))))


def growth_along(grid: pointer[Pose], shift: Vec) -> PixelRect:
    """How many blocks each side may move out. The way back has been searched already."""
    way = stretched(grid, inv_rotate(shift, grid.rotation))
    return PixelRect(
        1 if way.x > abs(way.y) else MOST_DENSE_GROWTH,
        1 if way.y > abs(way.x) else MOST_DENSE_GROWTH,
        1 if -way.x > abs(way.y) else MOST_DENSE_GROWTH,
        1 if -way.y > abs(way.x) else MOST_DENSE_GROWTH,
    )


def dense_blocks(
    bitmap: pointer[Bitmap], stencil: pointer[Stencil], column: cython.int, row: cython.int, growth: PixelRect
) -> PixelRect:
    """Grows a rectangle of dense blocks from one, a side at a time. It is empty if that one is not dense."""
    if not is_dense(bitmap, stencil, column, row):
        return PixelRect(0, 0, 0, 0)
    area = PixelRect(column, row, column + 1, row + 1)
    while growth.left | growth.top | growth.right | growth.bottom:
        side = PixelRect(area.left - 1, area.top, area.left, area.bottom)
        growth.left = grow_over(bitmap, stencil, address(area), side, growth.left)
        side = PixelRect(area.right, area.top, area.right + 1, area.bottom)
        growth.right = grow_over(bitmap, stencil, address(area), side, growth.right)
        side = PixelRect(area.left, area.top - 1, area.right, area.top)
        growth.top = grow_over(bitmap, stencil, address(area), side, growth.top)
        side = PixelRect(area.left, area.bottom, area.right, area.bottom + 1)
        growth.bottom = grow_over(bitmap, stencil, address(area), side, growth.bottom)
    return area


def grow_over(
    bitmap: pointer[Bitmap], stencil: pointer[Stencil], area: pointer[PixelRect], side: PixelRect, steps: cython.int
) -> cython.int:
    """Takes in the blocks along one side if they are all dense, and gives how many more steps that side has."""
    if steps == 0:
        return 0
    for column in range(side.left, side.right):
        for row in range(side.top, side.bottom):
            if not is_dense(bitmap, stencil, column, row):
                return 0
    area[0] = rect_union(area[0], side)
    return steps - 1


def is_dense(bitmap: pointer[Bitmap], stencil: pointer[Stencil], column: cython.int, row: cython.int) -> bool:
    """Whether the stencil has a solid pixel under it, on whichever pixel of a block it is centred."""
    blocked: uint64_t = 0
    for index in range(stencil.count):
        points = stencil.columns[index]
        strip: cython.int = column + (points.x >> 3)
        shift: cython.int = points.x & 7
        own_columns: uint64_t = EACH_BYTE * cast(uint64_t, 255 >> shift)
        top: cython.int = 8 * row + points.top
        bottom: cython.int = 8 * row + points.bottom
        blocked |= merged_rows(bitmap, strip, top, bottom) >> shift & own_columns
        if shift:
            blocked |= merged_rows(bitmap, strip + 1, top, bottom) << (8 - shift) & ~own_columns
        if ~blocked == 0:
            return True
    return False


def merged_rows(bitmap: pointer[Bitmap], strip: cython.int, top: cython.int, bottom: cython.int) -> uint64_t:
    """The union of a strip's words that start on each row from `top` to `bottom`, but for those that pass its ends."""
    merged: uint64_t = 0
    word: uint64_t = 0
    y: cython.Py_ssize_t
    if 0 <= strip < bitmap.columns:
        rows = byte_at(bitmap, strip, 0)
        for y in range(max(top, 0), min(bottom, 8 * bitmap.rows - 8) + 1):
            memcpy(address(word), address(rows[y]), 8)
            merged |= word
            if ~merged == 0:
                break
    return merged

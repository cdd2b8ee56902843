"""Which pixel of a mask was hit."""

from __future__ import annotations

import cython
from cython import address, cast, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import INFINITY, TOLERANCE
from cython.cimports.abut._kernel.base.vec import Vec, clamped, inv_rotate, mul_add, norm, sub
from cython.cimports.abut._kernel.bitmap.layout import is_solid
from cython.cimports.abut._kernel.cast.pixel_walk import Pixel
from cython.cimports.abut._kernel.convex.separation import piece_gap
from cython.cimports.abut._kernel.midphase.lower_bounds import gap_bound
from cython.cimports.abut._kernel.midphase.traversal import Traversal, start_traversal, traverse
from cython.cimports.abut._kernel.shape.piece import PiecePair
from cython.cimports.abut._kernel.shape.posed_shape import (
    PIXELS,
    Geometry,
    PosedShape,
    point_shape,
    stretched,
    to_local,
)


def pixel_behind(shape: pointer[PosedShape], point: Vec, normal: Vec) -> Pixel:
    """The solid pixel nearest to a place just under a hit. Its column is -1 if the shape has none."""
    if shape.geometry.shape_type != PIXELS:
        return Pixel(-1, -1)
    under = mul_add(point, normal, -TOLERANCE)
    place = to_local(address(shape.pose), under)
    pixel = pixel_round_corner(shape, place, normal)
    if pixel.column >= 0:
        return pixel
    geometry = declare(Geometry)
    probe = point_shape(address(geometry), under)
    traversal = declare(Traversal)
    start_traversal(address(traversal), address(probe), shape, gap_bound, visit_block, address(pixel), INFINITY)
    traverse(address(traversal))
    return pixel


def pixel_round_corner(shape: pointer[PosedShape], place: Vec, normal: Vec) -> Pixel:
    """The one that holds a place, or the nearest of the four round it. In a tie, the one whose side is surface."""
    bitmap, pose = shape.geometry.bitmap, address(shape.pose)
    outward = stretched(pose, inv_rotate(normal, pose.rotation))
    step = Pixel(1 if outward.x > 0 else -1, 0)
    if abs(outward.y * pose.scale.x) > abs(outward.x * pose.scale.y):
        step = Pixel(0, 1 if outward.y > 0 else -1)
    own = Pixel(
        cast(cython.int, clamped(place.x, 0, bitmap.width)), cast(cython.int, clamped(place.y, 0, bitmap.height))
    )
    if is_solid(bitmap, own.column, own.row) and not is_solid(bitmap, own.column + step.column, own.row + step.row):
        return own
    right = cast(cython.int, clamped(place.x + 0.5, 0, bitmap.width))
    bottom = cast(cython.int, clamped(place.y + 0.5, 0, bitmap.height))
    best, least = Pixel(-1, -1), INFINITY
    index: cython.int
    for index in range(4):
        x: cython.int = right - (index & 1)
        y: cython.int = bottom - (index >> 1)
        if is_solid(bitmap, x, y):
            gap = norm(stretched(pose, sub(place, Vec(clamped(place.x, x, x + 1), clamped(place.y, y, y + 1)))))
            if is_solid(bitmap, x + step.column, y + step.row):
                gap += TOLERANCE / 2
            if gap < least:
                best, least = Pixel(x, y), gap
    return best


def visit_block(traversal: pointer[Traversal], pair: pointer[PiecePair]) -> bool:
    gap = max(piece_gap(address(pair.a), address(pair.b), traversal.limit), 0.0)
    if gap < traversal.limit:
        place, box = to_local(address(pair.b.pose), Vec(0, 0)), pair.b.box
        x, y = clamped(place.x, box.low.x, box.high.x - 1), clamped(place.y, box.low.y, box.high.y - 1)
        cast(pointer[Pixel], traversal.query)[0] = Pixel(cast(cython.int, x), cast(cython.int, y))
        traversal.limit = gap
    return gap == 0

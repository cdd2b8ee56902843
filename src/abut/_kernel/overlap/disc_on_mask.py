"""A quick test of a point or a disc on a mask, by reading the pixels under it. It answers only when sure."""

from __future__ import annotations

import cython
from cython import address, cast, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import OVERLAPPING, SEPARATED, TOLERANCE
from cython.cimports.abut._kernel.base.vec import Vec, add, clamped, sub
from cython.cimports.abut._kernel.bitmap.layout import (
    Bitmap,
    PixelRect,
    block_part,
    is_empty,
    is_solid,
    rect_intersection,
    word_at,
)
from cython.cimports.abut._kernel.overlap.disc_on_mask import MOST_READ_REACH
from cython.cimports.abut._kernel.overlap.early_out import UNSURE
from cython.cimports.abut._kernel.shape.posed_shape import PosedShape, offset_to, to_local, world_radius
from cython.cimports.libc.stdint import uint64_t

# Pixels. A coordinate is held to this, which is far beyond any frame, so that it can be cast.
FARTHEST_PIXEL = declare(cython.double, 1e6)


def disc_kind(disc: pointer[PosedShape], mask: pointer[PosedShape]) -> cython.int:
    """SEPARATED, OVERLAPPING or UNSURE, for a mask whose pixels are far larger than TOLERANCE."""
    pose, radius = mask.pose, world_radius(disc)
    pose.position = sub(mask.pose.position, disc.pose.position)
    center = to_local(address(pose), offset_to(address(disc.pose), disc.geometry.local_aabb.low))
    if radius > 4 * TOLERANCE and is_solid(mask.geometry.bitmap, pixel_at(center.x), pixel_at(center.y)):
        return OVERLAPPING
    reach = Vec((radius + 4 * TOLERANCE) / abs(pose.scale.x), (radius + 4 * TOLERANCE) / abs(pose.scale.y))
    return kind_around(mask.geometry.bitmap, center, reach) if max(reach.x, reach.y) <= MOST_READ_REACH else UNSURE


def pixel_at(coordinate: float) -> cython.int:
    """Rounded down, but all that is before the frame gives -1."""
    return cast(cython.int, clamped(coordinate + 1, 0, FARTHEST_PIXEL)) - 1


def kind_around(bitmap: pointer[Bitmap], center: Vec, reach: Vec) -> cython.int:
    """SEPARATED if all the pixels within reach of a point are clear, OVERLAPPING if all are solid, or else UNSURE."""
    low, high = sub(center, reach), add(center, reach)
    area = PixelRect(pixel_at(low.x), pixel_at(low.y), pixel_at(high.x) + 1, pixel_at(high.y) + 1)
    inside = rect_intersection(area, PixelRect(0, 0, bitmap.width, bitmap.height))
    if is_empty(inside):
        return SEPARATED
    solid: uint64_t = 0
    clear: uint64_t = min(area.left, area.top) < 0 or area.right > bitmap.width or area.bottom > bitmap.height
    column: cython.int
    row: cython.int
    for column in range(inside.left >> 3, (inside.right + 7) >> 3):
        for row in range(inside.top >> 3, (inside.bottom + 7) >> 3):
            part = block_part(inside, column, row)
            solid |= part & word_at(bitmap, column, row)[0]
            clear |= part & ~word_at(bitmap, column, row)[0]
    return SEPARATED if solid == 0 else OVERLAPPING if clear == 0 else UNSURE

"""The pixels of a mask that lie under a box of the world. Reading them costs far less than a walk of its tree."""

from __future__ import annotations

import cython
from cython import address, cast, pointer
from cython.cimports.abut._kernel.base.vec import Aabb, Vec, aabb_center, aabb_half, clamped
from cython.cimports.abut._kernel.bitmap.layout import (
    PixelRect,
    is_empty,
    rect_intersection,
    rect_moved,
    rect_word,
    word_at,
)
from cython.cimports.abut._kernel.overlap.near_pixels import MOST_BLOCKS_READ
from cython.cimports.abut._kernel.shape.posed_shape import Pose, PosedShape, to_local


def pixel_index(coordinate: float) -> cython.int:
    """Of the pixel that holds a coordinate. One that is far outside any mask gives a pixel that is outside too."""
    inside = clamped(coordinate, -1e6, 1e6)
    whole = cast(cython.int, inside)
    return whole - (inside < whole)


def pixels_under(pose: pointer[Pose], area: Aabb) -> PixelRect:
    """At least those that an area reaches into."""
    center, half = to_local(pose, aabb_center(area)), aabb_half(area)
    cosine, sine = abs(pose.rotation.x), abs(pose.rotation.y)
    reach = Vec(
        (cosine * half.x + sine * half.y) / abs(pose.scale.x), (sine * half.x + cosine * half.y) / abs(pose.scale.y)
    )
    return PixelRect(
        pixel_index(center.x - reach.x),
        pixel_index(center.y - reach.y),
        pixel_index(center.x + reach.x) + 1,
        pixel_index(center.y + reach.y) + 1,
    )


def may_hold_pixels(mask: pointer[PosedShape], area: Aabb) -> bool:
    """False is sure: the area reaches into no solid pixel."""
    bitmap = mask.geometry.bitmap
    under = rect_intersection(pixels_under(address(mask.pose), area), bitmap.content)
    if is_empty(under):
        return False
    blocks = PixelRect(under.left >> 3, under.top >> 3, (under.right + 7) >> 3, (under.bottom + 7) >> 3)
    if (blocks.right - blocks.left) * (blocks.bottom - blocks.top) > MOST_BLOCKS_READ:
        return True
    column: cython.int
    row: cython.int
    for column in range(blocks.left, blocks.right):
        for row in range(blocks.top, blocks.bottom):
            word = word_at(bitmap, column, row)[0]
            if word and word & rect_word(
                rect_intersection(rect_moved(under, -8 * column, -8 * row), PixelRect(0, 0, 8, 8))
            ):
                return True
    return False

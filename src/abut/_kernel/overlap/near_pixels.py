"""The pixels of a mask that lie under a box of the world. Reading them costs far less than a walk of its tree."""

from __future__ import annotations

import cython
from cython import address, cast, pointer
from cython.cimports.abut._kernel.base.vec import Aabb, Vec, aabb_center, aabb_half, clamped, inv_rotate, sub
from cython.cimports.abut._kernel.bitmap.layout import (
    Bitmap,
    PixelRect,
    block_part,
    is_empty,
    pyramid_node,
    rect_intersection,
    word_at,
)
from cython.cimports.abut._kernel.overlap.near_pixels import MOST_BLOCKS_READ
from cython.cimports.abut._kernel.shape.posed_shape import Pose, PosedShape


def pixel_index(coordinate: float) -> cython.int:
    """Of the pixel that holds a coordinate. One that is far outside any mask gives a pixel that is outside too."""
    inside = clamped(coordinate, -1e6, 1e6)
    whole = cast(cython.int, inside)
    return whole - (inside < whole)


def pixels_under(pose: pointer[Pose], area: Aabb) -> PixelRect:
    """At least those that an area reaches into."""
    per_unit, half = Vec(1 / pose.scale.x, 1 / pose.scale.y), aabb_half(area)
    half = Vec(max(half.x, 0.0), max(half.y, 0.0))  # A flat area that has been shrunk is still its middle line.
    offset = inv_rotate(sub(aabb_center(area), pose.position), pose.rotation)
    center = Vec(pose.origin.x + offset.x * per_unit.x, pose.origin.y + offset.y * per_unit.y)
    cosine, sine = abs(pose.rotation.x), abs(pose.rotation.y)
    reach = Vec(
        (cosine * half.x + sine * half.y) * abs(per_unit.x), (sine * half.x + cosine * half.y) * abs(per_unit.y)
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
    if is_empty(under) or is_in_empty_nodes(bitmap, under):
        return False
    blocks = PixelRect(under.left >> 3, under.top >> 3, (under.right + 7) >> 3, (under.bottom + 7) >> 3)
    if (blocks.right - blocks.left) * (blocks.bottom - blocks.top) > MOST_BLOCKS_READ:
        return True
    column: cython.int
    row: cython.int
    for column in range(blocks.left, blocks.right):
        for row in range(blocks.top, blocks.bottom):
            word = word_at(bitmap, column, row)[0]
            if word and word & block_part(under, column, row):
                return True
    return False


def is_in_empty_nodes(bitmap: pointer[Bitmap], area: PixelRect) -> bool:
    """A small area lies in at most four of the pyramid's lowest nodes, which are read with no branch to mispredict."""
    nodes = PixelRect(area.left >> 4, area.top >> 4, (area.right - 1) >> 4, (area.bottom - 1) >> 4)
    if max(nodes.right - nodes.left, nodes.bottom - nodes.top) > 1:
        return False
    left, right = pyramid_node(bitmap, 1, nodes.left, 0), pyramid_node(bitmap, 1, nodes.right, 0)
    return left[nodes.top].right | left[nodes.bottom].right | right[nodes.top].right | right[nodes.bottom].right == 0

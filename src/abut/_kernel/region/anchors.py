"""The shapes that hold up the islands of a mask which they are Touching or Overlapping."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import buffer_append
from cython.cimports.abut._kernel.base.simd import lowest_bit
from cython.cimports.abut._kernel.base.tolerances import TOLERANCE
from cython.cimports.abut._kernel.base.vec import aabb_grown
from cython.cimports.abut._kernel.bitmap.layout import PixelRect, is_empty, rect_aabb, rect_intersection, rect_moved
from cython.cimports.abut._kernel.overlap.classify import shapes_intersect
from cython.cimports.abut._kernel.overlap.near_pixels import pixels_under
from cython.cimports.abut._kernel.region.anchors import Anchor, Anchors
from cython.cimports.abut._kernel.shape.posed_shape import BOX, Geometry, PosedShape, frame_aabb
from cython.cimports.libc.stdint import uint64_t


def add_anchor(anchors: pointer[Anchors], shape: pointer[PosedShape]) -> None:
    anchor = Anchor(shape[0], pixels_under(address(anchors.pose), aabb_grown(frame_aabb(shape), 2 * TOLERANCE)))
    buffer_append(address(anchors.items), address(anchor), sizeof(Anchor))


def meets_anchor(anchors: pointer[Anchors], box: PixelRect, bits: uint64_t) -> bool:
    """For the bits of the block with that box or, if there are none, for the whole box."""
    for index in range(anchors.items.count):
        anchor = address(cast(pointer[Anchor], anchors.items.items)[index])
        if is_empty(rect_intersection(box, anchor.bounds)) or not meets_pixels(anchors, anchor, box):
            continue
        left: uint64_t = bits
        while left:
            bit: cython.int = lowest_bit(left)
            if meets_pixels(
                anchors, anchor, rect_moved(PixelRect(0, 0, 1, 1), box.left + (bit & 7), box.top + (bit >> 3))
            ):
                return True
            left &= left - 1
        if bits == 0:
            return True
    return False


def meets_pixels(anchors: pointer[Anchors], anchor: pointer[Anchor], box: PixelRect) -> bool:
    geometry = Geometry(BOX, 0, rect_aabb(box), 0, NULL, NULL, NULL)
    pixels = PosedShape(address(geometry), anchors.pose)
    return shapes_intersect(address(pixels), address(anchor.shape))

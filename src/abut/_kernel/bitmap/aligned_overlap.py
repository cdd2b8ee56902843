"""Two masks on one pixel grid: shifts and ANDs."""

from __future__ import annotations

import cython
from cython import address, cast, declare, pointer
from cython.cimports.abut._kernel.base.simd import highest_bit
from cython.cimports.abut._kernel.bitmap.aligned_overlap import LARGEST_OVERLAY, Alignment
from cython.cimports.abut._kernel.bitmap.layout import (
    Bitmap,
    PixelRect,
    byte_at,
    is_empty,
    is_solid,
    node_rect,
    pyramid_node,
    rect_area,
    rect_intersection,
    rect_moved,
    rect_union,
)
from cython.cimports.abut._kernel.bitmap.overlay import Overlay, overlay_overlaps


def share_a_pixel(a: pointer[Bitmap], b: pointer[Bitmap], x: cython.int, y: cython.int) -> bool:
    pair = Alignment(a, b, x, y)
    return overlap_in(address(pair), rect_intersection(a.content, rect_moved(b.content, x, y)))


def overlap_in(pair: pointer[Alignment], area: PixelRect) -> bool:
    """A large area is trimmed by both pyramids and halved, so the cost follows the outlines, not the area."""
    if is_empty(area):
        return False
    middle_x: cython.int = (area.left + area.right) >> 1
    middle_y: cython.int = (area.top + area.bottom) >> 1
    if is_solid(pair.a, middle_x, middle_y) and is_solid(pair.b, middle_x - pair.x, middle_y - pair.y):
        return True
    if rect_area(area) <= LARGEST_OVERLAY:
        overlay = overlay_of(pair, area)
        return overlay_overlaps(address(overlay))
    area = trimmed(pair.a, area)
    area = rect_moved(trimmed(pair.b, rect_moved(area, -pair.x, -pair.y)), pair.x, pair.y)
    first = second = area
    if area.right - area.left > area.bottom - area.top:
        first.right = second.left = cast(cython.int, (area.left + area.right) >> 1)
    else:
        first.bottom = second.top = cast(cython.int, (area.top + area.bottom) >> 1)
    return overlap_in(pair, first) or overlap_in(pair, second)


def overlay_of(pair: pointer[Alignment], area: PixelRect) -> Overlay:
    """Takes a's strips whole, so it also holds the pixels beside the area."""
    first_strip: cython.int = area.left >> 3
    left_in_b: cython.int = 8 * first_strip - pair.x + 8  # one strip on, so that it is not negative
    overlay = declare(Overlay)
    overlay.own = byte_at(pair.a, first_strip, area.top)
    overlay.other = byte_at(pair.b, 0, area.top - pair.y)
    overlay.own_stride = 8 * pair.a.rows
    overlay.other_stride = 8 * pair.b.rows
    overlay.strips = ((area.right + 7) >> 3) - first_strip
    overlay.rows = area.bottom - area.top
    overlay.first = (left_in_b >> 3) - 1
    overlay.other_strips = pair.b.columns
    overlay.shift = left_in_b & 7
    return overlay


def trimmed(bitmap: pointer[Bitmap], area: PixelRect) -> PixelRect:
    """A part of the area that holds all its solid pixels, from at most 3 x 3 nodes."""
    if is_empty(area):
        return area
    longest = max(area.right - area.left, area.bottom - area.top)
    level: cython.int = cast(cython.int, min(max(highest_bit(longest) - 3, 1), bitmap.top_level))
    shift: cython.int = level + 3
    content = PixelRect(0, 0, 0, 0)
    column: cython.int
    row: cython.int
    for column in range(area.left >> shift, ((area.right - 1) >> shift) + 1):
        for row in range(area.top >> shift, ((area.bottom - 1) >> shift) + 1):
            part = rect_intersection(area, node_rect(pyramid_node(bitmap, level, column, row)))
            if not is_empty(part):
                content = rect_union(content, part)
    return content

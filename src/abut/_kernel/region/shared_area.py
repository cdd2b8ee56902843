"""The area that two shapes share: the sum over their pairs of pieces, since no shape's pieces overlap each other."""

from __future__ import annotations

import cython
from cython import address, cast, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import TOLERANCE
from cython.cimports.abut._kernel.base.vec import Vec
from cython.cimports.abut._kernel.bitmap.aligned_overlap import Alignment, overlay_of
from cython.cimports.abut._kernel.bitmap.layout import Bitmap, is_empty, rect_intersection, rect_moved
from cython.cimports.abut._kernel.midphase.lower_bounds import gap_bound
from cython.cimports.abut._kernel.midphase.traversal import Traversal, start_overlap_traversal, traverse
from cython.cimports.abut._kernel.overlap.classify import comes_first, shapes_overlap
from cython.cimports.abut._kernel.region.convex_area import pieces_shared_area
from cython.cimports.abut._kernel.region.parallel_masks import are_parallel_masks, pixel_offset
from cython.cimports.abut._kernel.region.shared_area import overlay_count
from cython.cimports.abut._kernel.shape.piece import PiecePair
from cython.cimports.abut._kernel.shape.posed_shape import PosedShape
from cython.cimports.libc.stdint import int64_t


def shapes_shared_area(a: pointer[PosedShape], b: pointer[PosedShape]) -> float:
    """0 unless they are Overlapping."""
    if are_parallel_masks(a, b):
        return parallel_masks_area(a, b)
    if not shapes_overlap(a, b):
        return 0
    if comes_first(b, a):
        a, b = b, a
    area: float = 0.0
    traversal = declare(Traversal)
    start_overlap_traversal(address(traversal), a, b, gap_bound, visit_area, address(area), 0)
    traverse(address(traversal))
    return area


def visit_area(traversal: pointer[Traversal], pair: pointer[PiecePair]) -> bool:
    cast(cython.p_double, traversal.query)[0] += pieces_shared_area(address(pair.a), address(pair.b))
    return False


def parallel_masks_area(a: pointer[PosedShape], b: pointer[PosedShape]) -> float:
    """Each of b's pixels lies over four of a's, so the area is a bilinear blend of the counts at four offsets."""
    if comes_first(b, a):
        a, b = b, a
    scale, offset = a.pose.scale, pixel_offset(a, b)
    x, y = cast(cython.int, offset.x), cast(cython.int, offset.y)
    own, other = a.geometry.bitmap, b.geometry.bitmap
    pixels = cast(cython.double, shared_pixels(own, other, x, y))
    if x == offset.x and y == offset.y and min(abs(scale.x), abs(scale.y)) > 4 * TOLERANCE:
        return pixels * abs(scale.x * scale.y)
    next_x: cython.int = x - 1 + 2 * (offset.x > x)
    next_y: cython.int = y - 1 + 2 * (offset.y > y)
    share = Vec(abs(offset.x - x), abs(offset.y - y))
    beside = cast(cython.double, shared_pixels(own, other, next_x, y))
    below = cast(cython.double, shared_pixels(own, other, x, next_y))
    across = cast(cython.double, shared_pixels(own, other, next_x, next_y))
    pixels = (pixels * (1 - share.x) + beside * share.x) * (1 - share.y)
    pixels += (below * (1 - share.x) + across * share.x) * share.y
    return pixels * abs(scale.x * scale.y) if pixels > 0 and shapes_overlap(a, b) else 0


def shared_pixels(a: pointer[Bitmap], b: pointer[Bitmap], x: cython.int, y: cython.int) -> int64_t:
    """With b's corner on a's pixel (x, y)."""
    area = rect_intersection(a.content, rect_moved(b.content, x, y))
    if is_empty(area):
        return 0
    pair = Alignment(a, b, x, y)
    overlay = overlay_of(address(pair), area)
    return overlay_count(address(overlay))

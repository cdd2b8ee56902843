"""Erasing and filling the pixels whose centres a brush contains.

The runs are all found before any is painted, since the brush may use the same mask.
"""

from __future__ import annotations

import cython
from cython import NULL, address, bint, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import Buffer, buffer_append
from cython.cimports.abut._kernel.base.tolerances import TOLERANCE
from cython.cimports.abut._kernel.base.vec import Aabb, Vec, clamped, negated, perpendicular, scaled
from cython.cimports.abut._kernel.bitmap.bitmap import paint_run, refresh_pyramid
from cython.cimports.abut._kernel.bitmap.layout import Bitmap, PixelRect, is_empty, rect_union
from cython.cimports.abut._kernel.convex.convex_cast import cast_interval
from cython.cimports.abut._kernel.midphase.lower_bounds import gap_bound
from cython.cimports.abut._kernel.midphase.traversal import Traversal, start_overlap_traversal, traverse
from cython.cimports.abut._kernel.shape.piece import Piece, PiecePair, support
from cython.cimports.abut._kernel.shape.posed_shape import BOX, Geometry, PosedShape, plain_shape
from cython.cimports.libc.math import ceil


def find_runs(mask: pointer[PosedShape], brush: pointer[PosedShape], runs: pointer[Buffer]) -> None:
    """Lists an `PixelRect` one pixel high for each row that each piece of the brush covers."""
    geometry = declare(Geometry)
    frame = plain_shape(address(geometry), BOX, mask.geometry.local_aabb, mask.pose.position)
    frame.pose = mask.pose
    traversal = declare(Traversal)
    start_overlap_traversal(address(traversal), address(frame), brush, gap_bound, visit_runs, runs, TOLERANCE)
    traverse(address(traversal))


def visit_runs(traversal: pointer[Traversal], pair: pointer[PiecePair]) -> bool:
    runs = cast(pointer[Buffer], traversal.query)
    pose = pair.a.pose
    brush = address(pair.b)
    width = cast(cython.int, pair.a.box.high.x)
    height = cast(cython.int, pair.a.box.high.y)
    across = scaled(pose.rotation, 1 if pose.scale.x > 0 else -1)
    down = scaled(perpendicular(pose.rotation), 1 if pose.scale.y > 0 else -1)
    top = pose.origin.y - (support(brush, negated(down)) + 2 * TOLERANCE) / abs(pose.scale.y)
    bottom = pose.origin.y + (support(brush, down) + 2 * TOLERANCE) / abs(pose.scale.y)
    for y in range(centers_before(top, height), centers_before(bottom + 1, height)):
        row_start = Vec(0, y + 0.5)
        scanner = Piece(pose, NULL, Aabb(row_start, row_start), 1, 0)
        interval = cast_interval(address(scanner), brush, across, TOLERANCE)
        left = centers_before(interval.enter / abs(pose.scale.x), width)
        run = PixelRect(left, y, centers_before(interval.leave / abs(pose.scale.x), width), y + 1)
        if not is_empty(run):
            buffer_append(runs, address(run), sizeof(PixelRect))
    return runs.failed


def centers_before(coordinate: float, size: cython.int) -> cython.int:
    return cast(cython.int, ceil(clamped(coordinate - 0.5, 0, size)))


def paint_runs(bitmap: pointer[Bitmap], runs: pointer[Buffer], solid: bint) -> PixelRect:
    """Gives the box round what changed. The pyramid is refreshed band by band, so a long thin stroke stays cheap."""
    changed = stale = PixelRect(0, 0, 0, 0)
    for index in range(runs.count):
        painted = paint_run(bitmap, cast(pointer[PixelRect], runs.items)[index], solid)
        if is_empty(painted):
            continue
        if painted.top >> 4 != stale.top >> 4 or painted.left > stale.right + 64 or painted.right < stale.left - 64:
            refresh_pyramid(bitmap, stale)
            stale = painted
        stale = rect_union(stale, painted)
        changed = rect_union(changed, painted)
    refresh_pyramid(bitmap, stale)
    return changed
